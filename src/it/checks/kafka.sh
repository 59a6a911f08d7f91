# shellcheck shell=bash disable=SC2154,SC2034 # Variables are shared with the other files.
# A Kafka broker, whose topics have three partitions and are made when they are first named.

start_kafka() {
  local controller jvm=(java -Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$root/src/it/kafka/target/dependency/*")
  maven -Dunchecked -f src/it/kafka dependency:copy-dependencies -DincludeScope=runtime >logs/kafka-jars 2>&1 ||
    die "cannot fetch Kafka. See $work/logs/kafka-jars"
  reserve_port kafka_port
  reserve_port controller
  broker=127.0.0.1:$kafka_port
  cat >kafka.properties <<PROPERTIES
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@127.0.0.1:$controller
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://$broker,CONTROLLER://127.0.0.1:$controller
log.dirs=$work/kafka
num.partitions=3
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
broker.session.timeout.ms=120000
PROPERTIES
  "${jvm[@]}" kafka.tools.StorageTool format -t alsoreadAlsoreadAlsore -c kafka.properties >logs/kafka-format 2>&1 ||
    die "cannot format Kafka's folder. See $work/logs/kafka-format"
  serve kafka "${jvm[@]}" kafka.Kafka kafka.properties
  kafka=$!
  await 120 kcat -b "$broker" -L >/dev/null 2>&1 || die "Kafka did not start. See $work/logs/kafka"
}

# send TOPIC: each line of standard input, to any partition.
send() { kcat -b "$broker" -P -t "$1" -X sticky.partitioning.linger.ms=0; }

# messages TOPIC FORMAT
messages() { kcat -b "$broker" -C -t "$1" -e -q -f "$2"; }
