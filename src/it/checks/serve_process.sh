# shellcheck shell=bash disable=SC2154 # The other files' variables.
# What only the server's real process and the built jars can show.

has_announced_port() { serve_port=$(sed -n 's|^Serving on http://127.0.0.1:\([0-9]*\)/$|\1|p' logs/serve-process) && [[ $serve_port ]]; }

refuses_connections() { [[ -z $(ss -Hltn "sport = :$serve_port") ]]; }

# "100 Continue" shows that the server has the request in hand. The body follows once it has stopped listening.
finishes_request_on_sigterm() (
  body='{"book":["B01"]}'
  exec 3<>"/dev/tcp/127.0.0.1/$serve_port" &&
    printf '%s\r\n' 'POST /v1/recommend HTTP/1.1' 'Host: 127.0.0.1' 'Content-Type: application/json' \
      "Content-Length: ${#body}" 'Expect: 100-continue' 'Connection: close' '' >&3 &&
    read -r -t 10 line <&3 && [[ $line == 'HTTP/1.1 100 '* ]] && printf %s "${body:0:5}" >&3 &&
    kill -TERM "$1" && await 10 refuses_connections && printf %s "${body:5}" >&3 &&
    reply=$(timeout 10 cat <&3) && echo "$reply" && [[ $reply == *'HTTP/1.1 200 '*'{"items":[{'* ]]
)

has_ended() { ! kill -0 "$1" 2>/dev/null; }

exits_with_0() { await 20 has_ended "$1" && wait "$1"; }

lacks_server() {
  jar -tf "$1" >out/classes && grep -q '^dev/alsoread/pipelines/Main' out/classes &&
    ! grep -E '^(dev/alsoread/server|org/eclipse/jetty/server)/' out/classes
}

serve_process_checks() {
  local pid serve_port engine
  serve serve-process alsoread/bin/alsoread --pipeline=serve --port=0 "--input=$root/src/examples/library/loans.csv"
  pid=$!
  check "serve: starts" await 120 has_announced_port
  check "serve: listens on loopback only" listens_on_loopback_only "$pid"
  check "serve: finishes a request in hand after SIGTERM" finishes_request_on_sigterm "$pid"
  check "serve: then exits with 0" exits_with_0 "$pid"
  for engine in flink spark; do
    check "serve: the jar for $engine does not carry the server" lacks_server "$root/runner-profiles/$engine/target/alsoread-$engine.jar"
  done
}
