# shellcheck shell=bash disable=SC2154 # The other files' variables.
# The ways in which alsoread reaches others: the package, a clone and the library.

# runs_main_job NAME HOME COMMAND...: on the example that is shipped in HOME.
runs_main_job() {
  begin "$1" "${@:3}" --pipeline=co-readers "--input=$2/src/examples/co-readers/readings.txt"
  ends 0 && cmp "$root/pipelines/src/test/resources/cases/co-readers/co-readers.csv" "out/$1.stdout"
}

# A runtime without the compiler, and an environment that knows nothing of the checkout.
package_runs() {
  local home="$elsewhere/un packed"
  mkdir "$home" && tar -xzf "$root/runner-profiles/direct/target/alsoread-direct.tar.gz" -C "$home" &&
    jlink --add-modules java.se,jdk.unsupported --output "$elsewhere/jre" &&
    runs_main_job package "$home/alsoread" \
      env -i -C "$elsewhere" PATH=/usr/bin:/bin "JAVA_HOME=$elsewhere/jre" "$home/alsoread/bin/alsoread"
}

package_archives_classes() {
  alsoread/bin/alsoread --archiveClasses &&
    runs_main_job archive alsoread env "JAVA_OPTS=-Xlog:class+load:file=logs/classes" alsoread/bin/alsoread &&
    grep -q 'dev.alsoread.pipelines.Main source: shared objects file' logs/classes
}

package_obeys_the_environment() {
  runs_main_job environment alsoread env "JAVA_TOOL_OPTIONS=-XX:+UseG1GC -XX:MaxRAMPercentage=10" \
    JAVA_OPTS=-XX:+PrintFlagsFinal bash -c 'exec "$@" --verbose' bash alsoread/bin/alsoread &&
    grep -E 'MaxRAMPercentage += 10\.' logs/environment && grep -E 'UseG1GC += true' logs/environment || return
  begin no-such-heap env JAVA_TOOL_OPTIONS=-Xmx1k alsoread/bin/alsoread --help
  ends 2 'cannot start with -Xmx1k'
}

check_package() {
  require jlink
  elsewhere=$(mktemp -d -p /tmp)
  check "package: unpacked elsewhere, runs co-readers with only a JRE" package_runs
  check "package: starts from its class archive" package_archives_classes
  check "package: keeps the JVM options of the environment, and explains wrong ones" package_obeys_the_environment
  rm -rf "$elsewhere"
}

clone_runs() {
  git clone -q "file://$root" clone && runs_main_job clone clone clone/alsoread
}

check_clone() {
  check "clone: builds itself and runs co-readers" clone_runs
}

consumer_passes() {
  maven -q -Dunchecked -Dmaven.test.skip -pl transforms -am install && maven -f src/it/consumer verify
}

check_consumer() {
  check "consumer: builds against the installed library, and its tests pass" consumer_passes
}
