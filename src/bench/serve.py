"""Loads --pipeline=serve with wrk on the same cores: its rates and waits, its heap, reloads and overload."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, build_opener

from bench import HERE, ROOT, WORK, library, measure, ours

FOLDER = WORK / "serve"
SERVED = FOLDER / "model"
SECONDS, RELOADS, REQUESTS = 5, 20, 1_000_000
CONNECTIONS, OVERLOAD_CONNECTIONS = 64, 800


class Load(NamedTuple):
    """What requests.lua prints."""

    requests: int
    seconds: float
    p99_ms: float
    longest_ms: float
    failed: int
    busy: int
    first: int
    second: int
    neither: int

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


def finish(wrk: subprocess.Popen[str]) -> Load:
    return Load(**json.loads(wrk.communicate()[0].splitlines()[-1]))


def publish(model: Path) -> None:
    """Each file is renamed into place whole."""
    SERVED.mkdir(exist_ok=True)
    for file in model.iterdir():
        shutil.copyfile(file, FOLDER / "draft")
        os.replace(FOLDER / "draft", SERVED / file.name)


class Server(NamedTuple):
    pid: int
    url: str

    def get(self, path: str) -> str:
        with build_opener(ProxyHandler({})).open(self.url + path, timeout=30) as reply:
            return re.sub("[\t\n]", "", reply.read().decode())

    def start_load(self, lines: Iterable[str], seconds: int, rate: float = 0, check: str = "none", connections: int = CONNECTIONS) -> subprocess.Popen[str]:
        (file := FOLDER / "requests.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        threads = connections if check == "replies" else 1
        words = ["wrk", f"-t{threads}", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", "-s", HERE / "requests.lua", self.url]
        return subprocess.Popen([*words, "--", file, str(rate / threads), check], stdout=subprocess.PIPE, text=True)

    def load(self, paths: Iterable[str], seconds: int, rate: float = 0) -> Load:
        return finish(self.start_load(paths, seconds, rate))

    def live_megabytes(self) -> float:
        """A histogram forces a full collection. GC.run would only start a concurrent one here."""
        histogram = subprocess.run(["jcmd", str(self.pid), "GC.class_histogram"], capture_output=True, text=True, check=True).stdout
        return int(histogram.split()[-1]) / 2**20

    def reload(self, model: Path) -> None:
        before = json.loads(self.get("/health"))["reload"]
        publish(model)
        deadline = time.monotonic() + 60
        while (after := json.loads(self.get("/health"))["reload"]) == before and time.monotonic() < deadline:
            time.sleep(0.05)
        if after == before or after["outcome"] != "loaded":
            raise AssertionError(f"{model} was not loaded; see {FOLDER}/messages.txt")


@contextmanager
def serving(lookup: Path) -> Iterator[Server]:
    messages = FOLDER / "messages.txt"
    with open(messages, "w") as file:
        words = [ROOT / "alsoread", "--pipeline=serve", f"--model={SERVED}", f"--lookup={lookup}", "--port=0"]
        process = subprocess.Popen(words, stdout=file, stderr=file)
    try:
        while not (found := re.search(r"Serving on (http://127\.0\.0\.1:\d+)/", messages.read_text())):
            assert process.poll() is None, f"the server has ended; see {messages}"
            time.sleep(0.1)
        yield Server(process.pid, found[1])
    finally:
        process.terminate()
        process.wait()


def rates(server: Server, kinds: dict[str, list[str]], in_loop: float) -> None:
    print("| Requests | A second | Beside | Ratio | Half of that load | Its 99th percentile, ms | Failed |\n|---|--:|---|--:|--:|--:|--:|")
    # Warms the compiler and fills the cache of pages. It takes two rounds, since each new kind undoes some compiled code.
    for paths in [*kinds.values()] * 2:
        server.load(paths, 2 * SECONDS)
    health = 0.0
    for name, paths in kinds.items():
        full = server.load(paths, SECONDS)
        half = server.load(paths, SECONDS, full.rate / 2)
        health = health or full.rate
        peer, beside = (f"`Recommender` in a loop, {in_loop:,.0f}", in_loop) if "shelves" in name else ("`/health`", health)
        print(f"| {name} | {full.rate:,.0f} | {peer} | {full.rate / beside:.2f} | {half.rate:,.0f} | {half.p99_ms:.1f} | {full.failed + half.failed} |", flush=True)


def heap(server: Server, paths: list[str]) -> str:
    before, requests, failed = server.live_megabytes(), 0, 0
    while requests < REQUESTS:
        load = server.load(paths, SECONDS)
        requests, failed = requests + load.requests, failed + load.failed
    return f"| The live heap over {requests:,} requests | {before:.1f} MB before, {server.live_megabytes():.1f} MB after; {failed} failed |"


def reloads(server: Server, paths: list[str], models: list[Path]) -> str:
    """The first model is being served. Only requests that the two answer differently are sent."""
    firsts = [server.get(path) for path in paths]
    server.reload(models[1])
    lines = [f"{path}\t{first}\t{second}" for path, first in zip(paths, firsts) if first != (second := server.get(path))]
    assert lines, "the two models give the same replies"
    wrk = server.start_load(lines, 3600, check="replies", connections=4)
    try:
        for model in islice(cycle(models), RELOADS):
            server.reload(model)
    finally:
        wrk.send_signal(signal.SIGINT)
    load = finish(wrk)
    replies = f"{load.first:,} replies were one model's, {load.second:,} the other's, and {load.neither} neither's"
    return f"| {RELOADS} reloads in {load.seconds:.0f} s, under {load.rate:,.0f} requests a second | {load.failed} failed; {replies} |"


def overload(server: Server, shelves: list[str]) -> str:
    # Each asks for the longest list, for as many books as fit in an address.
    paths = ["/v1/recommend?top=1000&" + "&".join(shelves[start : start + 40])[:7000].rpartition("&")[0] for start in range(0, 4000, 40)]
    load = finish(server.start_load(paths, SECONDS, check="busy", connections=OVERLOAD_CONNECTIONS))
    outcome = f"{load.busy / load.requests:.0%} of {load.requests:,} got 503, and {load.failed - load.busy} failed otherwise"
    return f"| Heavy requests on {OVERLOAD_CONNECTIONS} connections | {outcome}; the longest wait was {load.longest_ms / 1000:.2f} s |"


def main(log: Path, lookup: Path) -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    fits = [ours(f"--pipeline=fit --input={log} --lookup={lookup} {option}") for option in ("", "--minShared=4")]
    for fit in fits:
        measure(fit)
    models, queries = [fit.output for fit in fits], FOLDER / "shelves.txt"
    loop = ["java", "-XX:+UseG1GC", "-XX:+UseTransparentHugePages", "-Xlog:disable", "-cp", library(""), HERE / "java/dev/alsoread/bench/ShelfLoop.java"]
    in_loop = float(subprocess.run([*loop, models[0], queries, str(2 * SECONDS)], stdout=subprocess.PIPE, check=True).stdout)
    shelves = queries.read_text().split()
    books = list(dict.fromkeys(book for shelf in shelves for book in shelf.split("&")))
    pages = [f"/v1/similar?{book}" for book in books]
    uncached = [f"{page}&{book.replace('book=', 'exclude=', 1)}" for page, book in zip(pages, reversed(books))]
    lists = [f"/v1/recommend?{shelf}" for shelf in shelves]
    publish(models[0])
    with serving(lookup) as server:
        rates(server, {"`/health`": ["/health"], "Pages": pages, "Pages past the cache": uncached, "Lists for shelves of 20": lists}, in_loop)
        print("\n| Trial | Outcome |\n|---|---|")
        few = len(pages) // 40 + 1
        print(heap(server, pages + uncached[:few] + lists[:few]), flush=True)
        print(reloads(server, pages[:300] + lists[:100], models), flush=True)
        print(overload(server, shelves), flush=True)
