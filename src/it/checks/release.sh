# shellcheck shell=bash disable=SC2154 # The other files' variables.
# What was written against the last release, or by it, must keep working.

released=2fa7754

rules="--lookup=books.csv --workColumn=title,author --seriesColumn=series --volumeColumn=volume --maxPer=author:2"
released_calls=(
  shelves fan-out co-readers
  "join --lookup=books.csv --key=book_id --join=full"
  "cogroup --lookup=books.csv --key=book_id"
  "similar-books --measure=llr --lookup=books.csv"
  "similar-books --measure=rp3beta --describeBy=author,subjects $rules"
  "recommend --measure=llr --minShared=2 --lookup=books.csv --where=rating>3"
  "recommend --measure=cosine --minShared=1 $rules"
  "evaluate --measure=llr --minShared=2 --where=rating>2"
)
# A repeat now counts towards what is popular lately, so these get a log with none.
calls_without_repeats=(
  "popular --minShared=2 --timeColumn=date $rules"
  "evaluate --measure=llr,lately --minShared=2 --timeColumn=date --where=rating>2"
  "evaluate --measure=auto --timeColumn=date --kindColumn=rating --target=4,5 --minShared=2"
)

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
  release/alsoread --pipeline=similar-books --measure=llr --top=200 "--input=$library/loans.csv" "--output=out/$1" &&
    both --pipeline=recommend "--input=$library/loans.csv" "--similar=out/$1"
}

opens_model() {
  release/alsoread --pipeline=fit "--input=$library/loans.csv" --timeColumn=date --output=out/model/ &&
    both --pipeline=recommend "--input=$library/loans.csv" --model=out/model/ &&
    both --pipeline=live "--input=$library/loans.csv" --model=out/model/
}

replaces_saved_folder() {
  alsoread/bin/alsoread --pipeline=shelves "--input=$library/loans.csv" --output=out/saved/ --overwrite &&
    ! grep -r similar_book out/saved
}

check_release() {
  local library=$work/release/src/examples/library saved call
  check "release: commit $released builds" unpack_release
  check "release: the public API is compatible with it" api_is_compatible
  check "release: its consumer passes unchanged" maven -f "$work/release/src/it/consumer" verify
  for saved in saved.csv saved.jsonl saved.parquet saved/; do
    check "release: its $saved opens" opens_saved "$saved"
  done
  check "release: its folder of parts is replaced" replaces_saved_folder
  check "release: its model opens" opens_model
  for call in "${released_calls[@]}"; do
    read -r -a words <<<"--pipeline=$call"
    check "release: $call gives its bytes" both "--input=$library/loans.csv" "${words[@]/=books/=$library/books}"
  done
  awk -F, '!seen[$1,$2]++' "$library/loans.csv" >out/once.csv
  for call in "${calls_without_repeats[@]}"; do
    read -r -a words <<<"--pipeline=$call"
    check "release: $call gives its bytes" both --input=out/once.csv "${words[@]/=books/=$library/books}"
  done
  serve_process_checks
}
