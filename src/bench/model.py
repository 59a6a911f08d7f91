"""The cost model of docs/performance.md for similar-books: what a log's counts predict."""

from dataclasses import dataclass
from math import ceil

import duckdb
import numpy as np

BLOCK_SIZE = 2**26
ENTRY_BYTES = 2.1  # of a partial row, in which nearly every book and count takes one


@dataclass(frozen=True)
class Counts:
    sizes: np.ndarray  # of shelves
    users: np.ndarray  # how many have a shelf of each size
    readers: np.ndarray  # of each book, most read first
    work: np.ndarray  # of each book: the summed sizes of its readers' shelves
    user_bytes: float
    book_bytes: float

    @property
    def readings(self) -> float:
        return float(self.readers.sum())


@dataclass(frozen=True)
class Costs:
    blocks: int
    slices: int
    shuffle_bytes: float
    heap_bytes: float
    terms: tuple[float, ...]  # time is linear in these: a start, readings, additions, scored pairs, copied readings, books


def counts_of(log: str) -> Counts:
    database = duckdb.connect()
    database.execute("set enable_progress_bar = false")
    database.read_csv(log, header=False, names=["reader", "book"]).to_table("log")
    database.execute("create table shelves as select reader, count(*) size from log group by all")
    shelves = database.sql("select size, count(*) users from shelves group by all").fetchnumpy()
    books = database.sql("select count(*) readers, sum(size) total from log join shelves using (reader) group by book order by 1 desc").fetchnumpy()
    ((user_bytes, book_bytes),) = database.sql("select avg(length(reader::text)), avg(length(book::text)) from log").fetchall()
    return Counts(shelves["size"], shelves["users"], books["readers"], books["total"], user_bytes, book_bytes)



def predict(counts: Counts, slots: int, block_size: int = BLOCK_SIZE) -> Costs:
    def pieces(size: float) -> int:
        return ceil(size / block_size / slots) * slots

    books, readings = len(counts.work), counts.readings
    # As BlockPlan chooses them.
    split = (readings > block_size) & (counts.work > min(block_size, pieces(readings) * 2 * books))
    blocks = slots if readings <= block_size else pieces(counts.work[~split].sum())
    slices = pieces(min(counts.work[split].sum(), readings))
    split_share = counts.readers[split].sum() / readings

    # Each book of a shelf is taken to fall into a block, or among the best-sellers, at random.
    in_block = counts.users * (1 - (1 - (1 - split_share) / max(1, blocks)) ** counts.sizes)
    in_slice = counts.users * (1 - (1 - split_share) ** counts.sizes)
    copies = blocks * in_block + in_slice
    copied = copies @ counts.sizes

    code = 2 if books <= 2**16 else 4
    grouping = readings * (counts.user_bytes + counts.book_bytes + 2)
    census = (slots + 1) * books * (counts.book_bytes + 16)
    fan_out = code * copied + copies.sum() * (counts.user_bytes + 2)
    entries = slices * pairs(counts, counts.work[split] / max(1, slices))

    held, own = max((in_block @ counts.sizes, readings * (1 - split_share) / max(1, blocks)), (in_slice @ counts.sizes / max(1, slices), readings * split_share / max(1, slices)))
    slot_bytes = 100 * books + code * held + max(code * held, 4 * own)
    terms = (1.0, *(amount / slots for amount in (readings, counts.work.sum(), pairs(counts, counts.work) + entries, copied, books)))
    return Costs(blocks, slices, grouping + census + fan_out + ENTRY_BYTES * entries, slot_bytes, terms)


def pairs(counts: Counts, work: np.ndarray) -> float:
    """The entries of rows with this much work, if additions fall on books in proportion to their work."""
    if not len(work):
        return 0.0
    shares, how_many = np.unique(np.exp(np.log(counts.work / counts.work.sum()).round(1)), return_counts=True)
    grid = np.geomspace(1, max(2, work.max()), 200)
    return float(np.interp(work, grid, -np.expm1(-np.outer(grid, shares)) @ how_many).sum())
