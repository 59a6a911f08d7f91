"""Runs alsoread and each peer in turn as whole processes, checks that their answers agree, and prints
the median times, their ratio and the peak memory as a Markdown table."""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / ".cache/bench"
MESSAGES = WORK / "messages.txt"
EXAMPLE = ROOT / "src/examples/co-readers/readings.txt"
CONSUMER = "org.example.lending.AlsoRead"
LISTS = "--pipeline=similar-books --minShared=1 --top=20"
RELEASE = "2fa7754"
DISAGREE = "**the check failed**"

written: set[Path] = set()  # the outputs of this run


@dataclass(frozen=True)
class Program:
    """In the words, {out} stands for the output, {log:NAME} for a log, {server:NAME} for a server, {commit:ID} for its checkout,
    and {jars:RUNNER} or {library:COMMIT} for a class path."""

    name: str
    words: tuple[str, ...]
    java_options: str = ""
    needs_warming: bool = False
    java_home: str = ""
    after: "Program | None" = None  # whose output it reads
    own_time: str = ""  # a pattern for the time that it prints, which counts in place of the process's

    @property
    def output(self) -> Path:
        call = " ".join(self.words).replace(str(ROOT), "")
        return WORK / "out" / (re.sub(r"\W+", "-", call)[:150] + f"{zlib.crc32((call + self.java_home).encode()):08x}")


class Case(NamedTuple):
    work: str
    ours: Program
    peer: Program
    check: str | None  # a function of answers.py; none where the two do different work


class Measurement(NamedTuple):
    seconds: float
    peak_bytes: int


def ours(options: str, runner: str = "Direct", heap: str = "", name: str = "alsoread") -> Program:
    output = "{out}/" if re.search("pipeline=(join|fit)", options) else "{out}"
    words = (str(ROOT / "alsoread"), *options.split(), f"--runner={runner}Runner", f"--output={output}")
    return Program(name, words, heap and f"-Xmx{heap}")


def similar(log: str, runner: str = "Direct", heap: str = "", measure: str = "cosine") -> Program:
    return ours(f"{LISTS} --measure={measure} --input={{log:{log}}}", runner, heap, f"our cosine on {log}" + (f", {runner}" if runner != "Direct" else ""))


def python(name: str, script: str, *arguments: str) -> Program:
    return Program(name, (sys.executable, str(HERE / "peers" / script), *arguments, "{out}"))


def java(name: str, runner: str, *words: str) -> Program:
    return Program(name, ("java", "-cp", f"{{jars:{runner}}}", *words))


def default_cases() -> list[Case]:
    """The calls with no option."""

    def default(pipeline: str, log: str, runner: str = "Direct", heap: str = "") -> Program:
        return ours(f"--pipeline={pipeline} --input={{log:{log}}}", runner, heap, f"our {pipeline} on {log}")

    def from_model(pipeline: str, fit: Program, *place: str) -> Program:
        return replace(default(f"{pipeline} --model={fit.output}/", *place), after=fit)

    def answers(name: str, commit: str, fit: Program) -> Program:
        words = ("java", "-cp", f"{{library:{commit}}}", str(HERE / "java/dev/alsoread/bench/Answers.java"), str(fit.output), "{log:dense-6m}", "{out}")
        return Program(name, words, after=fit, own_time=r"The median is ([\d.]+) ms")

    recommend, pages, fit = (default(pipeline, "dense-6m") for pipeline in ("recommend", "similar-books", "fit"))
    large = ("sparse-50m", "Flink", "6g")
    large_fit = default("fit", *large)
    return [
        *(Case(f"default recommend, {log}", default("recommend", log), at_commit(RELEASE, default("recommend --measure=auto", log)), "overlapping") for log in ("dense-6m", "sparse-5m")),
        Case("default similar-books, dense-6m", pages, at_commit(RELEASE, pages), "same_owners"),
        Case("default fit with an old model, dense-6m", from_model("fit", fit, "dense-6m"), fit, None),
        Case("Recommender, milliseconds for a shelf of 100", answers("", "", fit), answers(f"commit {RELEASE}", RELEASE, at_commit(RELEASE, fit)), "overlapping"),
        Case("default recommend, dense-60m", default("recommend", "dense-60m"), recommend, None),
        Case("default recommend, dense-6m", recommend, python("Spark ALS", "recommend_als.py", "{log:dense-6m}"), "same_owners"),
        Case("scale: default fit, sparse-50m on Flink, 6 GB heap", large_fit, similar("sparse-5m", "Flink", "4g"), None),
        Case("scale: recommend by that model, sparse-50m on Flink, 6 GB heap", from_model("recommend", large_fit, *large), large_fit, None),
    ]


def cases(goodbooks: Path | None, gowalla: Path | None, jdk25: Path | None) -> list[Case]:
    def scipy(log: str) -> Program:
        return python("SciPy", "similar_scipy.py", f"{{log:{log}}}")

    def native(log: str) -> Program:
        return replace(python("Polars and Numba", "similar_numba.py", f"{{log:{log}}}"), needs_warming=True)

    files = ("{log:sparse-5m}", "{log:titles}")
    join = "--pipeline=join --input={log:sparse-5m} --key=2 --lookup={log:titles} --lookupKey=1"
    # Without the last option, join-library fails at 10,001 rows of a key.
    flink = ("--runner=FlinkRunner", f"--flinkConfDir={HERE / 'peers'}", "--fasterCopy", "--reIterableGroupByKeyResult")
    library = java("Beam's join-library", "flink-1.20", f"@{ROOT}/runner-profiles/engine.options", "dev.alsoread.bench.LibraryJoin", *files, "{out}", *flink)
    bare = java("a bare Beam copy", "direct-java", "dev.alsoread.bench.BareCopy", str(EXAMPLE), "{out}")
    lists = (CONSUMER, "{log:dense-6m}", "{out}")
    small = similar("sparse-5m", "Flink", "4g")
    cosine = f"{LISTS} --measure=cosine"
    eleven = ours(f"--pipeline=co-readers --input={EXAMPLE}")
    found = [
        *(Case(f"similar-books, {log}", similar(log), peer(log), "same_scores") for peer in (native, scipy) for log in ("dense-6m", "sparse-5m", "dense-60m")),
        *(Case(f"dense-60m on {runner}, 4 GB heap", similar("dense-60m", runner, "4g"), similar("dense-60m"), "same_bytes") for runner in ("Flink", "Spark")),
        Case("similar-books by llr, dense-6m", similar("dense-6m", measure="llr"), similar("dense-6m"), None),
        Case("dense-6m from PostgreSQL", ours(cosine + " --input={server:postgresql} --table=readings"), similar("dense-6m"), "same_bytes"),
        Case("dense-6m from S3", ours(cosine + " --input=s3://shop/readings.csv {server:s3}"), similar("dense-6m"), "same_bytes"),
        Case("recommend by llr, dense-6m", ours("--pipeline=recommend --measure=llr --input={log:dense-6m}"), similar("dense-6m"), None),
        Case("join, sparse-5m and titles", ours(join), python("Spark SQL", "join_spark.py", *files), "same_rows"),
        Case("join, sparse-5m and titles", ours(join), python("DuckDB", "join_duckdb.py", *files), "same_rows"),
        Case("join by shuffle on Flink", ours(join + " --joinStrategy=shuffle", "Flink"), library, "same_rows"),
        Case("co-readers, 11 rows", eleven, bare, None),
        Case("co-readers, 11 rows", eleven, at_commit(RELEASE, eleven), "same_bytes"),
        Case("the library alone, dense-6m", java("", "consumer", "@{launcher_options}", *lists), similar("dense-6m"), "same_lists"),
        Case("the library alone, in a JVM with no options", java("", "consumer", *lists), similar("dense-6m"), "same_lists"),
        Case("scale: dense-300m on Flink, 6 GB heap", similar("dense-300m", "Flink", "6g"), similar("dense-60m", "Flink", "4g"), None),
        Case("scale: dense-60m in slices", ours(f"{cosine} --input={{log:dense-60m}} --blockSize={2**24}", "Flink", "4g"), similar("dense-60m", "Flink", "4g"), "same_bytes"),
        Case("scale: sparse-50m on Flink, 4 GB heap", similar("sparse-50m", "Flink", "4g"), small, None),
        Case("scale: the same and a book read by 30%", similar("sparse-50m+best-seller", "Flink", "4g"), small, None),
        Case("scale: sparse-5m and a user of 100,000 books", similar("sparse-5m+crawler", "Flink", "4g"), small, None),
        *default_cases(),
    ]
    if jdk25:
        found.append(Case("co-readers, 11 rows, on JDK 25", replace(eleven, java_home=str(jdk25)), at_commit(RELEASE, eleven), "same_bytes"))
    if gowalla:
        train, test = (str(gowalla / f"{part}.csv.gz") for part in ("train", "test"))
        evaluate = f"--pipeline=evaluate --top=20 --input={train} --test={test}"
        found.append(Case("evaluate with --minShared=1, Gowalla", ours(f"{evaluate} --minShared=1"), python("SciPy and Numba", "auto_numba.py", "--split=random", train, test), "as_accurate"))
        found.append(Case("default evaluate, Gowalla", ours(evaluate), python("Spark ALS, with its search", "recommend_als.py", train, test), "as_accurate"))
    if goodbooks:
        co_readers = ours(f"--pipeline=co-readers --maxListed=20 --input={goodbooks}", heap="2g")
        found.append(Case("co-readers, 20 listed, goodbooks", co_readers, python("DuckDB", "co_readers_duckdb.py", str(goodbooks)), "same_bytes"))
        pages = f"--pipeline=similar-books --measure=llr --input={goodbooks} --lookup={goodbooks.with_name('books.csv')}"
        rules = "--maxPer=authors:2 --wordsAt=, --seriesInTitle --offerWhere=language_code>=en --offerWhere=language_code<eo"
        found.append(Case("similar-books under rules, goodbooks", ours(f"{pages} {rules}"), ours(pages, name="the same with no rules"), None))
    return found


def at_commit(commit: str, program: Program) -> Program:
    return replace(program, name=f"commit {commit}", words=(f"{{commit:{commit}}}/alsoread", *program.words[1:]))


def checkout(commit: str) -> str:
    folder = WORK / commit
    if not folder.exists():
        tree = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
        folder.mkdir()
        subprocess.run(["tar", "-x"], input=tree, cwd=folder, check=True)
    return str(folder)


def against(commit: str, chosen: list[Case]) -> list[Case]:
    """Each call of the command, beside the same call of another commit."""
    found: dict[Program, Case] = {}
    for case in chosen:
        call = " ".join(case.ours.words)
        if case.ours.words[0].endswith("alsoread") and not case.ours.after:
            is_auto = re.search("pipeline=(similar-books|recommend|evaluate|fit)", call) and "--measure=" not in call
            check = None if is_auto else "same_rows" if call.endswith("/") else "same_bytes"
            found[case.ours] = Case(case.work, case.ours, at_commit(commit, case.ours), check)
    return list(found.values())


def in_own_process(module: str, call: str, stdout: int | None = None) -> str:
    """A child inherits this process's peak memory, so whatever needs much runs apart."""
    words = [sys.executable, "-c", f"from pathlib import PosixPath; import {module}; {module}.{call}"]
    return subprocess.run(words, cwd=HERE, stdout=stdout, text=True, check=True).stdout


@cache
def log(name: str) -> str:
    in_own_process("logs", f"log({name!r}, {WORK!r})")
    return str(WORK / f"{name}.csv")


@cache
def servers() -> tuple[subprocess.Popen[str], dict[str, str]]:
    """They stop when this process ends, and with it their input."""
    process = subprocess.Popen([HERE / "servers.sh", WORK / "servers", log("dense-6m")], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout
    addresses = json.loads(process.stdout.readline() or sys.exit("The servers did not start."))
    os.environ.update(addresses.pop("environment"))
    return process, addresses


@cache
def jars(runner: str) -> str:
    if runner == "consumer":
        for build in ("-Dunchecked -pl transforms -am install", "-f src/it/consumer package dependency:copy-dependencies -DincludeScope=runtime"):
            subprocess.run(["mvn", "-q", "-B", "-Dmaven.test.skip", *build.split()], cwd=ROOT, stdout=sys.stderr, check=True)
        return ":".join(sorted(map(str, (ROOT / "src/it/consumer/target").rglob("*.jar"))))
    build = f"mvn -q -B -Pbench -pl src/bench -am -Dunchecked -Dmaven.test.skip -Dpeer.runner=beam-runners-{runner} -Dbuild.folder=target/{runner}"
    subprocess.run([*build.split(), "package", "dependency:copy-dependencies", "-DincludeScope=runtime"], cwd=ROOT, stdout=sys.stderr, check=True)
    return f"{HERE}/target/{runner}/classes:{HERE}/target/{runner}/dependency/*"


def library(commit: str) -> str:
    """The jars that a launcher has built: that commit's, or with none, this checkout's."""
    return f"{next(Path(checkout(commit) if commit else ROOT).glob('.cache/launcher/direct-*/lib'))}/*"


@cache
def launcher_options(_: str) -> str:
    """A file of the JVM options that the command's launcher gives, with a class archive of the consumer."""
    archive, file = WORK / "consumer.jsa", WORK / "consumer.options"
    training = ["java", "-XX:+UseParallelGC", f"-XX:ArchiveClassesAtExit={archive}", "-cp", jars("consumer"), CONSUMER, EXAMPLE, WORK / "out/training"]
    subprocess.run(training, capture_output=True, check=True)
    file.write_text(f"""-XX:+UseParallelGC -XX:+UseTransparentHugePages "-XX:SharedArchiveFile={archive}"
        -XX:+UnlockDiagnosticVMOptions "-XX:CompilerDirectivesFile={ROOT}/src/bin/compiler.json"
        """)
    return str(file)


def filled(program: Program) -> list[str]:
    """The words, with all that they name built."""
    fillers: dict[str, Callable[[str], str]] = {"out": lambda _: str(program.output), "log": log, "server": lambda name: servers()[1][name], "commit": checkout, "jars": jars, "library": library, "launcher_options": launcher_options}
    return [re.sub(r"\{(\w+):?([^}]*)}", lambda slot: fillers[slot[1]](slot[2]), word) for word in program.words]


def prepare(program: Program) -> Callable[[], subprocess.Popen[bytes]]:
    """Builds what the program needs, and gives the call that starts it."""
    if program.after and program.after.output not in written:
        measure(program.after)
    words = filled(program)
    environment = os.environ | {"JAVA_OPTS": program.java_options, "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    if program.java_home:
        environment["JAVA_HOME"] = program.java_home
    if words[0].endswith("alsoread"):
        subprocess.run([*words, "--help"], env=environment, stdout=subprocess.DEVNULL, check=True)
    shutil.rmtree(program.output, ignore_errors=True)
    program.output.unlink(missing_ok=True)

    def start() -> subprocess.Popen[bytes]:
        with open(MESSAGES, "w") as messages:
            return subprocess.Popen(words, env=environment, stdout=messages, stderr=messages)

    return start


def measure(program: Program) -> Measurement:
    start = prepare(program)
    started = time.perf_counter()
    _, status, usage = os.wait4((process := start()).pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{process.args} failed; see {MESSAGES}")
    print(f"{seconds:6.1f} s  {program.output.name[:110]}", file=sys.stderr)
    written.add(program.output)
    if program.own_time:
        seconds = float(re.findall(program.own_time, MESSAGES.read_text())[-1])
    return Measurement(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def compared(case: Case) -> str:
    """A check that fails must not lose the other rows' times."""
    try:
        said = case.check and in_own_process("answers", f"{case.check}({case.ours.output!r}, {case.peer.output!r})", subprocess.PIPE)
    except subprocess.CalledProcessError as error:
        return "; ".join([DISAGREE, *error.stdout.splitlines()])
    return "" if said is None else "; ".join(said.splitlines()) or "the same"


def report(chosen: list[Case], runs: int) -> None:
    programs = sorted(dict.fromkeys(program for case in chosen for program in (case.ours, case.peer)), key=lambda program: bool(program.after))
    for program in [program for program in programs if program.needs_warming][:1]:
        measure(program)
    rounds = [{program: measure(program) for program in programs} for _ in range(runs)]
    answers = [compared(case) for case in chosen]
    print("| Work | Seconds | Peak GB | Peer | Seconds | Peak GB | Ratio | Answers |\n|---|--:|--:|---|--:|--:|--:|---|")
    for case, answer in zip(chosen, answers):
        seconds = [statistics.median(each[program].seconds for each in rounds) for program in (case.ours, case.peer)]
        peaks = [max(each[program].peak_bytes for each in rounds) / 2**30 for program in (case.ours, case.peer)]

        # PySpark's JVM outlives the Python that is measured, so its memory is not seen.
        peer_peak = "" if case.peer.name.startswith("Spark") else f"{peaks[1]:.2f}"
        print(f"| {case.work} | {seconds[0]:.2f} | {peaks[0]:.2f} | {case.peer.name} | {seconds[1]:.2f} | {peer_peak} | {seconds[0] / seconds[1]:.2f} | {answer} |")
    if any(answer.startswith(DISAGREE) for answer in answers):
        sys.exit("Some answers do not agree.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="rounds of all programs (3)")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows whose 'WORK | PEER' matches")
    parser.add_argument("--goodbooks", type=Path, metavar="FILE", help="ratings of goodbooks-10k, with books.csv beside them, for two more rows")
    parser.add_argument("--gowalla", type=Path, metavar="FOLDER", help="with train.csv.gz and test.csv.gz, for the evaluate rows")
    parser.add_argument("--jdk25", type=Path, metavar="FOLDER", help="a JDK 25 or later, for one more row of 11 readings")
    parser.add_argument("--serve", type=Path, nargs=2, metavar=("LOG", "LOOKUP"), help="load the server with wrk, on a model of these, instead")
    parser.add_argument("--live", action="store_true", help="time the stream on a model of --goodbooks instead")
    parser.add_argument("--against", metavar="COMMIT", help="take that commit's command as every row's peer")
    parser.add_argument("--kernels", action="store_true", help="run the JMH benchmarks instead")
    parser.add_argument("--model", action="store_true", help="check the cost model instead")
    parser.add_argument("--slots", action="store_true", help="measure each slot's share of the work instead")
    options = parser.parse_args()
    (WORK / "out").mkdir(parents=True, exist_ok=True)
    if options.kernels:
        subprocess.run(["java", "-cp", jars("direct-java"), "org.openjdk.jmh.Main", "-jvmArgs", "-XX:+UseParallelGC"], check=True)
    elif options.serve:
        shutil.which("wrk") or parser.error("--serve needs wrk on the PATH")
        in_own_process("serve", f"main(*{[path.resolve() for path in options.serve]!r})")
    elif options.live:
        in_own_process("live", f"main({(options.goodbooks or parser.error('--live needs --goodbooks')).resolve()!r})")
    elif options.slots:
        in_own_process("slots", "main()")
    elif options.model:
        in_own_process("check_model", f"main({options.runs})")
    else:
        chosen = [case for case in cases(*(path and path.resolve() for path in (options.goodbooks, options.gowalla, options.jdk25))) if re.search(options.only, f"{case.work} | {case.peer.name}")]
        report(against(options.against, chosen) if options.against else chosen, options.runs)


if __name__ == "__main__":
    main()
