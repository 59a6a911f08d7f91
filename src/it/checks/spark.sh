# shellcheck shell=bash disable=SC2154,SC2034 # Variables are shared with the other files.
# A standalone Spark cluster: a Master and two Workers of one core each.

# start_spark [SCALA_VERSION]: the one in SPARK_HOME, for the jar of $engine.
start_spark() {
  local port name
  spark_jar=$root/runner-profiles/$engine/target/alsoread-$engine.jar
  reserve_port port
  reserve_port spark_web
  reserve_port spark_ui
  export SPARK_CONF_DIR=$work/spark SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
  export SPARK_LOCAL_DIRS=$TMPDIR SPARK_SCALA_VERSION=${1:-2.12}
  mkdir -p spark/events
  cat >spark/spark-defaults.conf <<CONF
spark.master spark://127.0.0.1:$port
spark.cores.max 2
spark.scheduler.minRegisteredResourcesRatio 1
spark.scheduler.maxRegisteredResourcesWaitingTime 3min
spark.locality.wait 0
spark.shuffle.io.retryWait 1s
spark.worker.timeout 180
spark.ui.port $spark_ui
spark.ui.liveUpdate.period 0
spark.eventLog.enabled true
spark.eventLog.compress false
spark.eventLog.rolling.enabled false
spark.eventLog.dir file://$work/spark/events
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$TMPDIR
spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$TMPDIR
CONF
  serve "$engine-master" "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master \
    --host 127.0.0.1 --port "$port" --webui-port "$spark_web"
  master=$!
  await 180 holds "$spark_web/json/" '.status == "ALIVE"' || die "Spark did not start. See $work/logs/$engine-master"
  workers=()
  for name in worker-1 worker-2; do
    serve "$engine-$name" "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker \
      --host 127.0.0.1 --webui-port 0 --cores 1 --memory 2g --work-dir "$work/spark/$name" "spark://127.0.0.1:$port"
    workers+=($!)
  done
  await 180 holds "$spark_web/json/" '.aliveworkers == 2' || die "Spark did not start. See $work/logs/$engine-worker-*"
}

submit_spark() {
  rm -rf spark/events/* spark/worker-*/app-* # Each executor leaves a copy of the jar.
  begin "$1" "$SPARK_HOME/bin/spark-submit" "$spark_jar" "${@:2}"
}

spark_tasks() { jq -s 'map(select(.Event == "SparkListenerTaskEnd"))' spark/events/*; }

# A Worker has one core, and so one executor.
spark_used_both_workers() {
  spark_tasks | jq -e 'group_by(."Task Info"."Executor ID")
    | map(map(."Task Metrics"."Shuffle Write Metrics"."Shuffle Bytes Written") | add) | debug
    | length == 2 and min > 500000'
}

spark_choose_victim() {
  victim=$(pgrep -P "${workers[0]}" -f -- --executor-id) &&
    victim_id=$(ps -ww -o args= -p "$victim" | sed -n 's/.*--executor-id \([0-9]*\).*/\1/p') && [[ $victim_id ]]
}

spark_has_task_on_victim() {
  local application
  application=$(get "$spark_ui/api/v1/applications" | jq -r '.[0].id')
  holds "$spark_ui/api/v1/applications/$application/executors" "any(.id == \"$victim_id\" and .activeTasks > 0)"
}

# Its Worker starts another executor. Only now is the driver there to be looked at.
spark_after_kill() {
  [[ $1 != broadcast_join ]] ||
    check "spark: listens on 127.0.0.1 only" listens_on_loopback_only "$master" "${workers[@]}" "$run_pid"
}

spark_repeated_tasks() {
  spark_tasks | jq -e --arg id "$victim_id" 'any(."Task Info"."Executor ID" == $id
    and (."Task End Reason".Reason | . == "ExecutorLostFailure" or . == "Resubmitted"))'
}

# NAME ARGUMENT...: the driver takes one Worker's core, and spark-submit waits for it.
submit_spark_driver() {
  local java_options="-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$TMPDIR ${driver_options:-}"
  rm -rf spark/worker-*/driver-*
  begin "$1" "$SPARK_HOME/bin/spark-submit" --deploy-mode cluster --total-executor-cores 1 \
    --driver-java-options "$java_options" --conf spark.standalone.submit.waitAppCompletion=true "$spark_jar" "${@:2}"
}

# spark-submit exits with 0 however the driver has ended.
spark_driver_is() { holds "$spark_web/json/" ".completeddrivers | max_by(.id).state == \"$1\""; }

spark_driver_runs() {
  submit_job spark_driver "$engine-driver" co_readers
  ends_as co_readers && spark_driver_is FINISHED && return
  cat spark/worker-*/driver-*/stderr
  return 1
}

# spark_driver_fails TEXT ARGUMENT...
spark_driver_fails() {
  submit_spark_driver "$engine-driver-failed" "${co_readers[@]}" "${@:2}"
  wait "$run_pid"
  spark_driver_is FAILED && grep -F -e "$1" spark/worker-*/driver-*/stderr
}

check_spark_driver() {
  driver_options=--add-opens=java.base/sun.nio.ch=ALL-UNNAMED \
    check "spark: in cluster mode, co-readers has Direct's bytes and counts" spark_driver_runs
  thorough || return 0
  check "spark: in cluster mode, a result on standard output is refused" \
    spark_driver_fails 'nobody would see' "--tempLocation=$work/out"
  check "spark: in cluster mode, the Java option that Spark 3 leaves out is named" \
    spark_driver_fails --driver-java-options "--output=$work/out/unopened.csv"
}

check_spark() {
  engine=spark
  start_spark
  check_results
  if thorough; then check_staging; fi

  check_lost_workers

  check_spark_driver
  check "spark: no staging folder is left" no_staging_left
  stop "$master" "${workers[@]}"
}

submit_spark4() { submit_spark "$@"; }

# The engine's code is Spark 3's, so this looks at what differs: the jar among the cluster's libraries.
check_spark4() {
  local -x SPARK_HOME=${SPARK4_HOME:?}
  engine=spark4
  start_spark 2.13
  check "spark4: listens on 127.0.0.1 only" listens_on_loopback_only "$master" "${workers[@]}"
  check "spark4: in cluster mode, co-readers has Direct's bytes and counts" spark_driver_runs
  check "spark4: it reads a workbook and a zip, and writes a workbook" reads_and_writes_a_workbook
  check "spark4: Delta Lake joined with Iceberg, on S3, goes into MariaDB" lakes_to_mariadb
  check "spark4: it showed no engine log" is_quiet
  check "spark4: no staging folder is left" no_staging_left
  stop "$master" "${workers[@]}"
}
