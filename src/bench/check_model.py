"""Prints the cost model's predictions beside measured runs, and then its figures for ten billion readings."""

import os
import re
import subprocess
from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from bench import WORK, Program, log, measure, prepare, similar
from logs import Shape
from model import BLOCK_SIZE, Counts, counts_of, predict
from slots import spark_events

SLOTS = os.cpu_count() or 1
ENGINE_HEAP = 80e6
RUNS = [
    ("dense-6m", BLOCK_SIZE),
    ("dense-6m", 2**21),
    ("dense-60m", BLOCK_SIZE),
    ("dense-60m", 2**24),
    ("sparse-5m", BLOCK_SIZE),
    ("sparse-5m", 2**22),
    ("sparse-50m", BLOCK_SIZE),
    ("sparse-5m+crawler", BLOCK_SIZE),
]


def program(name: str, block_size: int, runner: str, java_options: str = "") -> Program:
    plain = similar(name, runner, "4g")
    return replace(plain, words=(*plain.words, f"--blockSize={block_size}"), java_options=f"{plain.java_options} {java_options}")


def shuffle_bytes(name: str, block_size: int) -> int:
    """From Spark's event log, with compression off."""
    records = spark_events(program(name, block_size, "Spark"))
    return sum(record["Task Metrics"]["Shuffle Write Metrics"]["Shuffle Bytes Written"] for record in records if "Task Metrics" in record)


def heap_bytes(name: str, block_size: int) -> int:
    """The most that is left on Flink after a full collection, forced as often as jcmd can."""
    collections = WORK / "collections.txt"
    process = prepare(program(name, block_size, "Flink", f"-Xlog:gc:file={collections}::filecount=0"))()
    while True:
        try:
            if process.wait(0.3):
                raise subprocess.CalledProcessError(process.returncode, process.args)
            break
        except subprocess.TimeoutExpired:
            subprocess.run(["jcmd", str(process.pid), "GC.run"], capture_output=True)
    return max(map(int, re.findall(r"Pause Full.*->(\d+)M", collections.read_text()))) * 2**20


def expected_counts(shape: Shape) -> Counts:
    """Those of a log too large to make."""
    sizes = np.random.default_rng(1).lognormal(np.log(shape.mean_shelf) - shape.shelf_spread**2 / 2, shape.shelf_spread, 10**7)
    sizes, users = np.unique(np.maximum(1, sizes.astype(int)), return_counts=True)
    users = users * (shape.users / users.sum())
    shares = (np.arange(shape.books) + 10.0) ** -shape.zipf
    shares /= shares.sum()
    return Counts(sizes, users, shares * (users @ sizes), shares * (users @ sizes**2), len(str(shape.users - 1)), len(str(shape.books - 1)))


def main(runs: int) -> None:
    seconds = np.array([np.median([measure(program(name, size, "Flink")).seconds for _ in range(runs)]) for name, size in RUNS])
    costs = [predict(counts_of(log(name)), SLOTS, size) for name, size in RUNS]
    relative = np.array([cost.terms for cost in costs]) / seconds[:, None]

    def fit(rows: np.ndarray) -> np.ndarray:
        scale = rows.max(axis=0)
        return nnls(rows / scale, np.ones(len(rows)))[0] / scale

    print("| Log | Block size | Blocks | Slices | Shuffle MB | Measured | Heap MB | Measured | Seconds | Measured |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
    for run, ((name, size), cost) in enumerate(zip(RUNS, costs)):
        shuffle = f"{cost.shuffle_bytes / 1e6:,.0f} | {shuffle_bytes(name, size) / 1e6:,.0f}"
        heap = f"{(ENGINE_HEAP + SLOTS * cost.heap_bytes) / 1e6:,.0f} | {heap_bytes(name, size) / 1e6:,.0f}"
        time = f"{fit(np.delete(relative, run, axis=0)) @ cost.terms:.1f} | {seconds[run]:.1f}"
        print(f"| {name} | 2^{size.bit_length() - 1} | {cost.blocks} | {cost.slices} | {shuffle} | {heap} | {time} |", flush=True)
    rates = fit(relative)
    print(f"\nStart {rates[0]:.1f} s; ns for a reading, an addition, a pair, a copied reading and a book: {(rates[1:] * 1e9).round(1)}")

    huge = expected_counts(Shape(10**9, 10**7, 10.5, 1.1, 0.9))
    plan = predict(huge, 400)
    print(f"{huge.readings:.2g} readings on 400 slots: {plan}; seconds by term: {(rates * plan.terms).round()}")
