#!/usr/bin/env bash
# Runs alsoread on real Flink, Spark, HDFS, Kafka, database and S3 servers on 127.0.0.1, and as others receive it.
#
#   src/it/clusters.sh [hdfs] [flink] [spark] [spark4] [places] [live] [languages] [package] [clone] [consumer] [release]    (default: all)
#
# FLINK_HOME, SPARK_HOME and SPARK4_HOME name the distributions; without them, they are installed in .cache/.
# QUICK=1 runs fewer jobs on Flink and Spark, and none on HDFS.
# SKIP_BUILD=1 uses the jars that are already built. Logs and results stay in target/it/.
# shellcheck source-path=SCRIPTDIR
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
work=$root/target/it
parts=" ${*:-hdfs flink spark spark4 places live languages package clone consumer release} "

source "$root/src/it/checks/harness.sh"
source "$root/src/it/checks/setup.sh"
source "$root/src/it/checks/hdfs.sh"
source "$root/src/it/checks/servers.sh"
source "$root/src/it/checks/databases.sh"
source "$root/src/it/checks/places.sh"
source "$root/src/it/checks/cluster.sh"
source "$root/src/it/checks/flink.sh"
source "$root/src/it/checks/spark.sh"
source "$root/src/it/checks/kafka.sh"
source "$root/src/it/checks/live.sh"
source "$root/src/it/checks/languages.sh"
source "$root/src/it/checks/delivery.sh"
source "$root/src/it/checks/serve_process.sh"
source "$root/src/it/checks/release.sh"

thorough() { [[ -z ${QUICK:-} ]]; }
thorough || compared=(broadcast_join)
wanted() { [[ $parts == *" $1 "* ]]; }

for part in $parts; do
  declare -F "check_$part" >/dev/null || die "'$part' is not a part. Choose from hdfs, flink, spark, spark4, places, live, languages, package, clone, consumer and release."
done
require java mvn git curl jq ss pgrep timeout
if wanted live; then require kcat; fi
if wanted flink || wanted live; then find_flink; fi
if wanted spark || wanted live; then find_spark SPARK_HOME 3.5.5; fi
if wanted spark4; then find_spark SPARK4_HOME 4.0.1; fi

rm -rf "$work"
mkdir -p "$work"/{logs,out,tmp}
cd "$work"
export TMPDIR=$work/tmp
unset HADOOP_CONF_DIR YARN_CONF_DIR HADOOP_CLASSPATH

[[ ${SKIP_BUILD:-} ]] || build_jars
tar -xzf "$root/runner-profiles/direct/target/alsoread-direct.tar.gz"
if wanted hdfs || wanted flink || wanted spark || wanted spark4 || wanted places; then
  require psql mariadbd mariadb socat
  make_references
  if thorough || wanted hdfs; then
    build -f src/it/hdfs package dependency:copy-dependencies -DincludeScope=runtime
    start_hdfs
  fi
  start_servers
fi
for part in $parts; do
  "check_$part"
done

echo "$passed passed, $failed failed"
((failed == 0))
