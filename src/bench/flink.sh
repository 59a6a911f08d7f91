#!/usr/bin/env bash
# Runs the command on a Flink cluster of one TaskManager, and prints each step's subtasks: flink.sh FOLDER SLOTS ARGUMENT...
# shellcheck source-path=SCRIPTDIR/../it/checks
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$1 slots=$2
mkdir -p "$work"/{logs,out,tmp}
cd "$work"
export TMPDIR=$work/tmp
source "$root/src/it/checks/harness.sh"
source "$root/src/it/checks/setup.sh"
source "$root/src/it/checks/flink.sh"
find_flink >&2
configure_flink fixed-delay
serve jobmanager "$FLINK_HOME/bin/jobmanager.sh" start-foreground
serve taskmanager "$FLINK_HOME/bin/taskmanager.sh" start-foreground "-Dtaskmanager.numberOfTaskSlots=$slots" \
  -Dtaskmanager.memory.process.size=18g "-Dtaskmanager.memory.managed.size=$((80 * slots))m" -Dtaskmanager.memory.task.off-heap.size=1g
await 180 holds "$flink_rest/overview" '.taskmanagers == 1' || die "Flink did not start. See $work/logs"
"$FLINK_HOME/bin/flink" run -p "$slots" "$flink_jar" "${@:3}" "--output=$work/out/result/" --quiet >&2
job=$flink_rest/jobs/$(flink_job)
get "$job" | jq -r '.vertices[].id' | while read -r vertex; do get "$job/vertices/$vertex" && echo; done
