#!/usr/bin/env bash
# kafka.sh FOLDER: starts a broker, prints its address, and stops it when standard input ends.
# shellcheck source-path=SCRIPTDIR/../it/checks
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$1
rm -rf "$work"
mkdir -p "$work/logs"
cd "$work"
source "$root/src/it/checks/harness.sh"
source "$root/src/it/checks/setup.sh"
source "$root/src/it/checks/kafka.sh"
start_kafka >&2
echo "$broker"
cat >/dev/null
