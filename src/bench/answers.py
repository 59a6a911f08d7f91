"""Checks that alsoread and a peer gave the same answer. Each raises an error if not."""

import filecmp
from pathlib import Path

import duckdb

duckdb.execute("set enable_progress_bar = false")  # it would be drawn into the table of results


def same_bytes(ours: Path, theirs: Path) -> None:
    if not filecmp.cmp(ours, theirs, shallow=False):
        raise AssertionError(f"{ours} and {theirs} differ")


def same_rows(ours: Path, theirs: Path) -> None:
    """Two folders of parts, without headers, in any order."""
    query = "select count(*), sum(hash(column0, column1, column2)) from read_csv(?, header=false, all_varchar=true)"
    sums = [duckdb.execute(query, [f"{folder}/part*"]).fetchone() for folder in (ours, theirs)]
    if sums[0] != sums[1]:
        raise AssertionError(f"the rows of {ours} and {theirs} differ: {sums}")


def same_lists(parts: Path, file: Path) -> None:
    """A folder of parts without headers, and one file of similar-books."""
    columns = {"book": "text", "rank": "int", "similar_book": "text", "score": "float", "shared_readers": "int"}
    query = "select count(*), sum(hash(book, rank, similar_book, score, shared_readers)) from read_csv(?, header=?, columns=?)"
    sums = [duckdb.execute(query, [path, header, columns]).fetchone() for path, header in ((f"{parts}/part*", False), (str(file), True))]
    if sums[0] != sums[1]:
        raise AssertionError(f"the rows of {parts} and {file} differ: {sums}")


def as_accurate(ours: Path, theirs: Path) -> None:
    """Our recall is not below the peer's."""
    recalls = [float(file.read_text().splitlines()[-1].replace("recall ", ",,,,").split(",")[4]) for file in (ours, theirs)]
    if recalls[0] < recalls[1]:
        raise AssertionError(f"the recall of {ours} is below that of {theirs}: {recalls}")


def same_scores(ours: Path, theirs: Path) -> None:
    """Each book's scores, rank by rank. The peer breaks ties in its own way, so ids may differ."""
    query = """
        select count(*) from read_csv(?) ours
        full join (select column0 book, column2 score, row_number() over (partition by column0 order by column2 desc) rank
                   from read_csv(?, header=false)) theirs using (book, rank)
        where coalesce(abs(ours.score / theirs.score - 1) > 1e-6, true)"""
    (wrong,) = duckdb.execute(query, [str(ours), str(theirs)]).fetchone()
    if wrong:
        raise AssertionError(f"{wrong} scores of {ours} and {theirs} differ")
