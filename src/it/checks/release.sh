# shellcheck shell=bash disable=SC2154 # The other files' variables.
# What was written against the last release, or by it, must keep working.

released=328f535

unpack_release() {
  mkdir release && git -C "$root" archive "$released" | tar -x -C release &&
    release/alsoread --help >/dev/null
}

# Leaves today's library installed.
api_is_compatible() {
  maven -Dunchecked -Dmaven.test.skip -pl transforms -am install \
    "-Dreleased.jar=$(echo "$work"/release/.cache/launcher/direct-*/lib/dev.alsoread.alsoread-transforms-*.jar)" &&
    grep 'UNCHANGED CLASS.* dev.alsoread.transforms.Measure' "$root/transforms/target/japicmp/japicmp.diff"
}

# both ARGUMENT...: today's command prints what the release does.
both() {
  release/alsoread "$@" >out/released && alsoread/bin/alsoread "$@" >out/today &&
    (($(wc -l <out/released) > 1)) && cmp out/released out/today
}

opens_saved() {
  release/alsoread --pipeline=similar-books --top=200 --minShared=1 "--input=$library/loans.csv" "--output=out/$1" &&
    both --pipeline=recommend "--input=$library/loans.csv" "--similar=out/$1"
}

replaces_saved_folder() {
  alsoread/bin/alsoread --pipeline=shelves "--input=$library/loans.csv" --output=out/saved/ --overwrite &&
    ! grep -r similar_book out/saved
}

check_release() {
  local library=$work/release/src/examples/library saved call
  check "release: commit $released builds" unpack_release
  check "release: the public API is compatible with it" api_is_compatible
  # One of its tests asserts that windows are refused, and they are taken.
  check "release: its consumer passes unchanged" maven -f "$work/release/src/it/consumer" verify '-Dtest=*Test,!LendingTest#windowedInputIsRefused'
  for saved in saved.csv saved.jsonl saved.parquet saved/; do
    check "release: its $saved opens" opens_saved "$saved"
  done
  check "release: its folder of parts is replaced" replaces_saved_folder
  for call in shelves fan-out co-readers "similar-books --lookup=books.csv" "recommend --lookup=books.csv --where=rating>3" \
    "evaluate --where=rating>2" "evaluate --timeColumn=date --where=rating>2" \
    "join --lookup=books.csv --key=book_id --join=full" "cogroup --lookup=books.csv --key=book_id"; do
    read -r -a words <<<"--pipeline=$call"
    check "release: $call gives its bytes" both "--input=$library/loans.csv" "${words[@]/=books/=$library/books}"
  done
}
