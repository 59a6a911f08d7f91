#!/usr/bin/env bash
# servers.sh FOLDER LOG: serves a log of two numbers from PostgreSQL and from S3, prints how to reach
# them as JSON, and stops them when its standard input ends.
# shellcheck source-path=SCRIPTDIR/../it/checks
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$1
rm -rf "$work"
mkdir -p "$work/logs"
cd "$work"
source "$root/src/it/checks/harness.sh"
source "$root/src/it/checks/setup.sh"
source "$root/src/it/checks/servers.sh"

start_s3 >&2
start_postgresql >&2
pg -c 'CREATE TABLE readings (user_id int, book_id int)' -c 'COPY readings FROM STDIN CSV' -c 'VACUUM FREEZE readings' <"$2"
s3_start_with "$2"
jq -cn --arg postgresql "$pg_url" --arg s3 "$s3_option" \
  '{$postgresql, $s3, environment: env | with_entries(select(.key | test("^(AWS|ALSOREAD_DB)_")))}'
cat >/dev/null
