# shellcheck shell=bash disable=SC2154,SC2034 # Variables are shared with the other files.
# --pipeline=live between the topics of a real broker.

loans=$root/src/examples/library/loans.csv
scoring=("--model=$root/pipelines/src/test/resources/stored/1/model" "--lookup=$root/src/examples/library/books.csv"
  --top=3 '--where=rating>1' --seriesColumn=series --volumeColumn=volume --maxPer=author:1 '--offerWhere=stock>0')

# The history is the first 800 loans. The stream has the rest and a hundred of those, the latest first, in three
# parts. Each part repeats some of its messages, and has three bad ones.
make_stream() {
  local part
  head -n 801 "$loans" >history.csv
  tail -n +702 "$loans" | tac | split -l 180 -d -a 1 - part
  for part in 0 1 2; do
    {
      head -n 20 "part$part"
      cat "part$part"
    } | jq -Rc 'split(",") | {reader_id: .[0], book_id: .[1], date: .[2], rating: .[3] | tonumber}' |
      sed -e '7i not JSON' -e '70i {"reader_id":"R001","date":"2025-01-01","rating":5}' \
        -e '90i {"reader_id":"R001","book_id":"B01","date":"soon","rating":5}' >"messages$part"
  done
  alsoread/bin/alsoread --pipeline=recommend --nest "--input=$loans" "${scoring[@]}" >batch.jsonl || return
  jq -r '"\(.user) "' batch.jsonl | paste -d '' - batch.jsonl | join - <(cut -d, -f1 part? | sort -u) >expected-lists
  (($(wc -l <expected-lists) > 150))
}

# start_live ENGINE TOPIC ARGUMENT...
start_live() {
  topic=$2
  "submit_$1" "live-$2-$((++starts))" --pipeline=live "${scoring[@]}" "--history=$work/history.csv" \
    "--input=kafka://$broker/$2" "--output=kafka://$broker/$2-lists" "--rejects=$2-bad" "${@:3}"
}

count() { messages "$1" '.\n' | wc -l; }
has_at_least() { (($(count "$1") >= $2)); }
has_ended_or() { ! is_running || "$@"; }
await_while_running() {
  await 240 has_ended_or "$@" && is_running && return
  cat "logs/$run_name"
  false
}

last_lists() { messages "$topic-lists" '%k %s\n' | awk '{ last[$1] = $0 } END { for (user in last) print last[user] }' | sort; }

is_as_batch() { last_lists | cmp -s expected-lists -; }

all_are_answered() {
  await_while_running has_at_least "$topic-lists" "$(($(cat messages? | wc -l) - 9))" &&
    await 60 is_as_batch && await 60 has_at_least "$topic-bad" 9 &&
    diff <(messages "$topic-bad" '%s\n' | sort -u) <(grep -v 'book_id.*"2025-' messages0 | sort) &&
    messages "$topic-bad" '%h\n' | grep "reason=not one JSON object.*,source=$topic/"
}

stops_on_sigterm() {
  kill -TERM "$run_pid"
  ends 0 Stopped. && ! find out tmp -name 'alsoread-live-*' | grep . && no_staging_left
}

# A part is there before the run starts, and the others come while it runs.
live_equals_batch() {
  send "$1" <messages0
  start_live "$1" "$1"
  await_while_running has_at_least "$topic-lists" 200 && cat messages[12] | send "$topic" && all_are_answered
}

submit_spark_local() {
  SPARK_LOCAL_IP=127.0.0.1 begin "$1" "$SPARK_HOME/bin/spark-submit" --master 'local[2]' \
    --driver-java-options "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$TMPDIR" "$root/runner-profiles/spark/target/alsoread-spark.jar" "${@:2}"
}

submit_flink_stream() {
  begin "$1" "$FLINK_HOME/bin/flink" run -p 2 ${savepoint:+-s "$savepoint"} "$flink_jar" "${@:2}" \
    "--tempLocation=$work/out" --checkpointingInterval=2000
}

flink_checkpoints() { get "$flink_rest/jobs/$(flink_job)/checkpoints" | jq ".counts.$1"; }
flink_counts_over() { (($(flink_checkpoints "$1") > $2)); }

flink_goes_on_after_kill() {
  send flink <messages0
  start_live flink_stream flink
  await_while_running has_at_least flink-lists 200 &&
    await 60 flink_counts_over completed "$(flink_checkpoints completed)" || return
  stop "${workers[0]}"
  send flink <messages1
  flink_after_kill live
  await_while_running has_at_least flink-lists 400 && flink_counts_over restored 0 &&
    await 60 flink_counts_over completed "$(flink_checkpoints completed)"
}

# The topic is not read again, so the lists can be right only if the state came back.
flink_goes_on_from_savepoint() {
  local savepoint before
  savepoint=$("$FLINK_HOME/bin/flink" stop --savepointPath "$work/savepoints" "$(flink_job)" | grep -o 'file:.*') &&
    ends 0 Stopped. || return
  before=$(count flink-lists)
  send flink <messages2
  start_live flink_stream flink
  all_are_answered && (($(count flink-lists) - before == $(wc -l <messages2) - 3))
}

flink_job_is_cancelled() { holds "$flink_rest/jobs/$(flink_job)" '.state == "CANCELED"'; }

refuses_a_missing_topic() {
  start_live direct missing
  ends 2 'there is no such topic'
}

check_live() {
  local starts=0
  start_kafka
  check "live: the batch has lists to compare with" make_stream
  check "live: the broker listens on 127.0.0.1 only" listens_on_loopback_only "$kafka"
  check "live: a topic that is not there is refused" refuses_a_missing_topic
  for engine in direct spark_local; do
    check "live on $engine: each user's last message is the batch's, and bad ones are set aside" live_equals_batch "$engine"
    check "live on $engine: SIGTERM stops it cleanly" stops_on_sigterm
  done
  start_flink fixed-delay
  check "live on flink: it goes on from a checkpoint when a TaskManager is killed" flink_goes_on_after_kill
  check "live on flink: after that and a savepoint, each user's last message is the batch's" flink_goes_on_from_savepoint
  check "live on flink: SIGTERM stops it cleanly" stops_on_sigterm
  check "live on flink: the job is then cancelled" flink_job_is_cancelled
  stop "$jobmanager" "${workers[@]}" "$kafka"
}
