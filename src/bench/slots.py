"""Prints how evenly Flink and Spark share out each heavy step, by the bytes that each slot takes in and gives out."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bench import WORK, Program, measure, ours

RECORDS = WORK / "records"
HEAVY = 0.1  # of the bytes of the job's largest step
JOBS = {
    "similar-books": "--pipeline=similar-books --input={log:sparse-12m}",
    "the same in slices": "--pipeline=similar-books --input={log:dense-12m} --blockSize=4000000",
    "join by shuffle": "--pipeline=join --input={log:sparse-12m} --key=1 --lookup={log:sparse-12m} --lookupKey=1 --join=semi --joinStrategy=shuffle",
}

Steps = Iterator[tuple[str, list[int]]]


def run(program: Program, *options: str) -> None:
    measure(replace(program, words=(*program.words, *options)))


def fresh() -> Path:
    shutil.rmtree(RECORDS, ignore_errors=True)
    RECORDS.mkdir()
    return RECORDS


def on_flink(job: str, slots: int) -> Steps:
    (fresh() / "config.yaml").write_text(f"""
jobmanager.bind-host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
rest.bind-address: 127.0.0.1
jobmanager.archive.fs.dir: file://{RECORDS}/jobs
taskmanager.memory.managed.size: {96 * slots}m
taskmanager.memory.network.min: 2g
taskmanager.memory.network.max: 2g
taskmanager.network.sort-shuffle.min-buffers: 16
heartbeat.timeout: 1 h
pekko.ask.timeout: 5 min
""")
    run(ours(job, "Flink", "10g"), f"--parallelism={slots}", f"--flinkConfDir={RECORDS}")
    (archive,) = (RECORDS / "jobs").iterdir()
    for page in json.loads(archive.read_text())["archive"]:
        if re.fullmatch(r"/jobs/\w+/vertices/\w+", page["path"]):
            vertex = json.loads(page["json"])
            yield vertex["name"], [task["metrics"]["read-bytes"] + task["metrics"]["write-bytes"] for task in vertex["subtasks"]]


def spark_events(program: Program, *options: str) -> list[dict]:
    logging = f" -Dspark.eventLog.enabled=true -Dspark.eventLog.dir={fresh()}"
    run(replace(program, java_options=program.java_options + logging), *options)
    return [json.loads(line) for file in RECORDS.iterdir() for line in file.read_text().splitlines()]


def on_spark(job: str, slots: int) -> Steps:
    stages: dict[int, list[int]] = defaultdict(list)
    for event in spark_events(ours(job, "Spark", "16g"), f"--sparkMaster=local[{slots}]"):
        if metrics := event.get("Task Metrics"):
            moved = metrics["Input Metrics"]["Bytes Read"] + metrics["Shuffle Read Metrics"]["Local Bytes Read"] + metrics["Shuffle Write Metrics"]["Shuffle Bytes Written"]
            stages[event["Stage ID"]].append(moved)
    for stage, tasks in stages.items():
        # A free slot takes the next task.
        loads = [0] * slots
        for task in tasks:
            loads[loads.index(min(loads))] += task
        yield f"stage {stage}", loads


def main() -> None:
    rows = []
    for name, job in JOBS.items():
        for engine, measured in (("Flink", on_flink), ("Spark", on_spark)):
            for slots in (8, 64):
                steps = list(measured(job, slots))
                largest = max(sum(loads) for _, loads in steps)
                heavy = [(max(loads) * slots / sum(loads), step) for step, loads in steps if sum(loads) >= HEAVY * largest]
                for ratio, step in heavy:
                    print(f"{ratio:6.2f}  {step[:120]}", flush=True)
                rows.append(f"| {name} | {engine} | {slots} | {len(heavy)} | {max(heavy)[0]:.2f} |")
    print("| Work | Engine | Slots | Heavy steps | Busiest ÷ mean, in the worst |\n|---|---|--:|--:|--:|", *rows, sep="\n")
