# shellcheck shell=bash
# Checks, runs and the processes behind them. Paths are relative to the work folder.

passed=0
failed=0

die() {
  echo "clusters.sh: $*" >&2
  exit 1
}

require() {
  local program
  for program; do
    command -v "$program" >/dev/null || die "needs $program on the PATH."
  done
}

# check DESCRIPTION COMMAND...
check() {
  local description=$1
  shift
  if "$@" >logs/check 2>&1; then
    passed=$((passed + 1))
    echo "ok    ${SECONDS}s  $description"
  else
    failed=$((failed + 1))
    echo "FAIL  ${SECONDS}s  $description"
    tail -n 30 logs/check | cut -c 1-400 | sed 's/^/        /'
  fi
}

# await SECONDS COMMAND...: polls until the command succeeds.
await() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.2
  done
}

# serve NAME COMMAND...: starts a server, and leaves its process id in $!.
serve() {
  "${@:2}" >"logs/$1" 2>&1 </dev/null &
}

# begin NAME COMMAND...: starts a run, whose streams go to out/NAME.stdout and logs/NAME.
begin() {
  run_name=$1
  timeout --foreground -k 10 300 "${@:2}" >"out/$1.stdout" 2>"logs/$1" </dev/null &
  run_pid=$!
}

# ends CODE [TEXT]: waits for the run, which must exit so and have said the text.
ends() {
  local code=0
  wait "$run_pid" || code=$?
  cat "logs/$run_name"
  echo "exit code $code"
  ((code == $1)) && [[ $(<"logs/$run_name") == *"${2:-}"* ]]
}

is_running() { kill -0 "$run_pid" 2>/dev/null; }

# Parents come first.
family() {
  local pid child
  for pid; do
    echo "$pid"
    for child in $(pgrep -P "$pid"); do family "$child"; done
  done
}

# Freezes the processes first, so that none starts a child while its family is listed.
stop() {
  local pids
  (($#)) || return 0
  kill -STOP "$@" 2>/dev/null || true
  mapfile -t pids < <(family "$@")
  { kill -KILL "${pids[@]}"; wait "$@"; } 2>/dev/null || true
}

leftovers=() # Folders outside the work folder.
stop_all() {
  local pids
  mapfile -t pids <<<"$(jobs -p)"
  [[ -z ${pids[0]} ]] || stop "${pids[@]}"
  rm -rf "${leftovers[@]}"
}
trap stop_all EXIT
trap 'exit 1' HUP INT TERM

# Below the range that the system hands out, so that no client socket takes it meanwhile.
next_port=$((20000 + RANDOM % 10000))
reserve_port() {
  while next_port=$((next_port + 1)) && [[ $(ss -Htan "sport = :$next_port") ]]; do :; done
  printf -v "$1" %d "$next_port"
}

get() { curl -fsS --noproxy '*' --max-time 20 "http://127.0.0.1:$1" 2>/dev/null; }

# holds PORT/PATH FILTER: whether a server's JSON passes a jq filter.
holds() { [[ $(get "$1" | jq "$2") == true ]]; }

listens_on_loopback_only() {
  local sockets
  sockets=$(ss -Hltnp | grep -E "pid=($(family "$@" | paste -sd '|')),") &&
    ! awk '{ print $4 }' <<<"$sockets" | grep -vE '^(127\.0\.0\.1|\[::ffff:127\.0\.0\.1\]):'
}
