"""Seeded synthetic logs of user,book lines, in random order. Each is made once and kept."""

from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np


class Shape(NamedTuple):
    users: int
    books: int
    mean_shelf: float
    shelf_spread: float  # of the logarithm of a shelf's size
    zipf: float


SHAPES = {
    "dense-6m": Shape(53_000, 10_000, 120, 0.25, 0.85),
    "dense-12m": Shape(125_000, 2_000, 120, 0.25, 0.85),
    "dense-60m": Shape(530_000, 10_000, 120, 0.25, 0.85),
    "dense-300m": Shape(2_650_000, 10_000, 120, 0.25, 0.85),
    "sparse-5m": Shape(500_000, 200_000, 11, 1.1, 0.9),
    "sparse-12m": Shape(1_200_000, 200_000, 11, 1.1, 0.9),
    "sparse-50m": Shape(5_000_000, 2_000_000, 11, 1.1, 0.9),
}


def readings(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(1)
    sizes = random.lognormal(np.log(shape.mean_shelf) - shape.shelf_spread**2 / 2, shape.shelf_spread, shape.users)
    users = np.repeat(np.arange(shape.users), np.maximum(1, sizes.astype(int)))
    weights = (np.arange(shape.books) + 10.0) ** -shape.zipf
    pairs = np.unique(users * shape.books + random.choice(shape.books, len(users), p=weights / weights.sum()))
    random.shuffle(pairs)
    return pairs // shape.books, pairs % shape.books


def columns(name: str) -> tuple[np.ndarray, np.ndarray]:
    if name == "titles":
        books = np.arange(SHAPES["sparse-5m"].books)
        return books, np.char.add("Title of book ", books.astype(str)).astype(object)
    if name == "best-seller":  # one more book for 30% of sparse-50m's users
        shape = SHAPES["sparse-50m"]
        users = np.flatnonzero(np.arange(shape.users) % 10 < 3)
        return users, np.full(len(users), shape.books)
    if name == "crawler":  # one more user for sparse-5m, with every other book
        shape = SHAPES["sparse-5m"]
        books = np.arange(0, shape.books, 2)
        return np.full(len(books), shape.users), books
    return readings(SHAPES[name])


def log(name: str, folder: Path) -> Path:
    """A name such as sparse-50m+best-seller gives the rows of both."""
    path = folder / f"{name}.csv"
    if not path.exists():
        draft = path.with_suffix(".draft")
        if "+" in name:
            draft.write_bytes(b"".join(log(part, folder).read_bytes() for part in name.split("+")))
        else:
            database = duckdb.connect()
            database.execute("set enable_progress_bar = false")
            database.register("log", dict(zip("ab", columns(name))))
            database.sql("from log").write_csv(str(draft), header=False)
        draft.rename(path)
    return path
