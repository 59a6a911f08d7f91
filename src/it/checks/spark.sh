# shellcheck shell=bash disable=SC2154,SC2034 # Variables are shared with the other files.
# A standalone Spark cluster: a Master and two Workers of one core each.

spark_jar=$root/runner-profiles/spark/target/alsoread-spark.jar

start_spark() {
  local port name
  reserve_port port
  reserve_port spark_web
  reserve_port spark_ui
  export SPARK_CONF_DIR=$work/spark SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
  export SPARK_LOCAL_DIRS=$TMPDIR SPARK_SCALA_VERSION=2.12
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
spark.eventLog.dir file://$work/spark/events
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$TMPDIR
spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$TMPDIR
CONF
  serve spark-master "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master \
    --host 127.0.0.1 --port "$port" --webui-port "$spark_web"
  master=$!
  await 180 holds "$spark_web/json/" '.status == "ALIVE"' || die "Spark did not start. See $work/logs/spark-master"
  workers=()
  for name in worker-1 worker-2; do
    serve "spark-$name" "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker \
      --host 127.0.0.1 --webui-port 0 --cores 1 --memory 2g --work-dir "$work/spark/$name" "spark://127.0.0.1:$port"
    workers+=($!)
  done
  await 180 holds "$spark_web/json/" '.aliveworkers == 2' || die "Spark did not start. See $work/logs/spark-worker-*"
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
  [[ $1 != co_readers ]] ||
    check "spark: listens on 127.0.0.1 only" listens_on_loopback_only "$master" "${workers[@]}" "$run_pid"
}

spark_repeated_tasks() {
  spark_tasks | jq -e --arg id "$victim_id" 'any(."Task Info"."Executor ID" == $id
    and (."Task End Reason".Reason | . == "ExecutorLostFailure" or . == "Resubmitted"))'
}

spark_driver_failed() {
  holds "$spark_web/json/" '.completeddrivers | any(.state == "FAILED")'
}

# The driver runs on a Worker, so the refusal is in its log there.
spark_refuses_detached() {
  begin spark-detached "$SPARK_HOME/bin/spark-submit" --deploy-mode cluster --class dev.alsoread.pipelines.Main \
    "$spark_jar" "${co_readers[@]}" "--output=$work/out/detached.csv"
  wait "$run_pid"
  await 120 spark_driver_failed && grep -F -e '--deploy-mode client' spark/worker-*/driver-*/stderr && [[ ! -e out/detached.csv ]]
}

check_spark() {
  engine=spark
  start_spark
  check_results
  check_staging

  check_lost_workers

  check "spark: a detached job is refused" spark_refuses_detached
  check "spark: no staging folder is left" no_staging_left
  stop "$master" "${workers[@]}"
}
