"""Times --pipeline=live on embedded Flink, beside the broker alone, and watches its heap."""

import csv
import gzip
import json
import random
import re
import subprocess
import threading
import time
from collections import defaultdict, deque
from pathlib import Path

from confluent_kafka import Consumer, Producer, TopicPartition

from bench import HERE, WORK, measure, ours

DISTINCT, PASSES = 200_000, 5
RATE, PACED = 500, 20_000


def readings(log: Path) -> list[tuple[str, str]]:
    """The first users' readings, shuffled."""
    with (gzip.open if log.suffix == ".gz" else open)(log, "rt", newline="") as file:
        rows = sorted({(row["user_id"], row["book_id"]) for row in csv.DictReader(file)})[:DISTINCT]
    random.Random(1).shuffle(rows)
    return rows


def heap_megabytes(process: int) -> float:
    subprocess.run(["jcmd", str(process), "GC.run"], capture_output=True, check=True)
    report = subprocess.run(["jcmd", str(process), "GC.heap_info"], capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"ParOldGen.*used (\d+)K", report)[0]) / 1024


class Broker:
    def __init__(self, address: str) -> None:
        self.producer = Producer({"bootstrap.servers": address, "linger.ms": 5, "queue.buffering.max.messages": 0})
        self.consumer = Consumer({"bootstrap.servers": address, "group.id": "unused", "enable.auto.commit": False})

    def send(self, topic: str, user: str, book: str) -> None:
        self.producer.produce(topic, json.dumps({"user": user, "book": book}), user)

    def ends(self, topic: str) -> list[TopicPartition]:
        parts = [TopicPartition(topic, number) for number in range(3)]
        return [TopicPartition(topic, part.partition, self.consumer.get_watermark_offsets(part, 60)[1]) for part in parts]

    def waits(self, rows: list[tuple[str, str]], into: str, out_of: str) -> str:
        """Sends at a steady rate, and times each message from when it was due until its answer is read."""
        self.consumer.assign(self.ends(out_of))
        due: dict[bytes, deque[float]] = defaultdict(deque)
        start = time.monotonic() + 2
        for number, (user, _) in enumerate(rows):
            due[user.encode()].append(start + number / RATE)

        def pace() -> None:
            for number, row in enumerate(rows):
                time.sleep(max(0.0, start + number / RATE - time.monotonic()))
                self.send(into, *row)

        threading.Thread(target=pace, daemon=True).start()
        waits = []
        for _ in rows:
            key = self.consumer.poll(120).key()
            waits.append(time.monotonic() - due[key].popleft())
        self.consumer.unassign()
        waits.sort()
        return f"median {waits[len(waits) // 2]:.3f} s, 99% within {waits[len(waits) * 99 // 100]:.3f} s"


def main(log: Path) -> None:
    measure(fit := ours(f"--pipeline=fit --input={log}"))
    rows = readings(log)
    with subprocess.Popen([HERE / "kafka.sh", WORK / "kafka"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().strip()
        broker = Broker(address)
        for topic in ("readings", "lists", "echo"):
            broker.producer.list_topics(topic, 60)
        words = ours(f"--pipeline=live --model={fit.output} --input=kafka://{address}/readings", "Flink").words[:-1]
        job = subprocess.Popen([*words, f"--output=kafka://{address}/lists"])
        try:
            print("| Readings | A second | Heap MB |\n|--:|--:|--:|")
            for done in range(0, PASSES * len(rows), len(rows)):
                for row in rows:
                    broker.send("readings", *row)
                broker.producer.flush()
                marks = []
                while (count := sum(end.offset for end in broker.ends("lists"))) < done + len(rows):
                    assert job.poll() is None, "the job has ended"
                    marks += [(time.monotonic(), count)] if count > done else []
                    time.sleep(0.2)
                rate = (count - marks[0][1]) / (time.monotonic() - marks[0][0])
                print(f"| {count:,} | {rate:,.0f} | {heap_megabytes(job.pid):.0f} |", flush=True)
            print(f"At {RATE} a second, lists: {broker.waits(rows[:PACED], 'readings', 'lists')}")
            print(f"The broker alone: {broker.waits(rows[:PACED // 4], 'echo', 'echo')}")
        finally:
            job.terminate()
            job.wait()
