"""Each book's 20 best by cosine, compiled and on every core: similar_numba.py LOG OUTPUT.

It takes integer ids only and checks nothing. The first run fills Numba's cache, and is not to be timed.
"""

import sys

import numba
import numpy as np
import polars as pl

TOP = 20
compiled = numba.njit(cache=True)


@compiled
def offsets(keys, key_count):
    ends = np.zeros(key_count + 1, np.int64)
    for key in keys:
        ends[key + 1] += 1
    return np.cumsum(ends)


@compiled
def shelve(users, books, user_count, book_count):
    """Each user's distinct books."""
    bounds = offsets(users, user_count)
    free, shelves = bounds.copy(), np.empty_like(books)
    for row in range(len(users)):
        shelves[free[users[row]]] = books[row]
        free[users[row]] += 1
    owner, size, start = np.zeros(book_count, np.int32), 0, 0
    for user in range(1, user_count + 1):
        for book in shelves[start : bounds[user]]:
            if owner[book] != user:
                owner[book] = user
                shelves[size] = book
                size += 1
        start, bounds[user] = bounds[user], size
    return bounds, shelves[:size]


@compiled
def invert(bounds, shelves, book_count):
    """Each book's readers."""
    reader_bounds = offsets(shelves, book_count)
    free, readers = reader_bounds.copy(), np.empty_like(shelves)
    for user in range(len(bounds) - 1):
        for book in shelves[bounds[user] : bounds[user + 1]]:
            readers[free[book]] = user
            free[book] += 1
    return reader_bounds, readers


@numba.njit(cache=True, parallel=True)
def rank(bounds, shelves, reader_bounds, readers, threads):
    book_count = len(reader_bounds) - 1
    norm = (np.maximum(np.diff(reader_bounds), 1) ** -0.5).astype(np.float32)
    best = np.zeros((book_count, TOP), np.uint32)
    both = np.zeros((book_count, TOP), np.uint32)
    cosine = np.zeros((book_count, TOP), np.float32)
    for thread in numba.prange(threads):
        tally, met = np.zeros(book_count, np.uint32), np.empty(book_count + 1, np.uint32)
        for book in range(np.int64(thread), book_count, threads):
            met_count = np.uint32(0)
            for reader in readers[reader_bounds[book] : reader_bounds[book + 1]]:
                for other in shelves[bounds[reader] : bounds[reader + 1]]:
                    met[met_count] = other
                    met_count += np.uint32(tally[other] == 0)
                    tally[other] += np.uint32(1)
            tally[book] = 0
            for other in met[:met_count]:
                score = tally[other] * norm[other] * norm[book]
                place = TOP
                while place > 0 and score > cosine[book, place - 1]:
                    place -= 1
                    if place < TOP - 1:
                        best[book, place + 1] = best[book, place]
                        both[book, place + 1] = both[book, place]
                        cosine[book, place + 1] = cosine[book, place]
                if place < TOP:
                    best[book, place], both[book, place], cosine[book, place] = other, tally[other], score
                tally[other] = 0
    return best.ravel(), cosine.ravel(), both.ravel()


log, output = sys.argv[1:]
users, books = (column.to_numpy() for column in pl.read_csv(log, has_header=False, schema=dict.fromkeys("ub", pl.UInt32)))
book_count = int(books.max()) + 1
shelves = shelve(users, books, int(users.max()) + 1, book_count)
columns = rank(*shelves, *invert(*shelves, book_count), numba.get_num_threads())
table = pl.DataFrame([np.arange(book_count).repeat(TOP), *columns], ["book", "other", "score", "shared"], orient="col")
table.filter(pl.col("shared") > 0).write_csv(output, include_header=False)
