"""Checks that alsoread and a peer gave the same answer. Each raises an error if not, and may print figures for the table."""

import csv
import filecmp
import re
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


def entries(lists: Path) -> str:
    """A query of lists in a file or a folder of parts, with headers, whose first columns are the owner, the rank and the book."""
    return f"(select #1 as owner, #3 as book from read_csv('{lists / 'part*' if lists.is_dir() else lists}', header=true, all_varchar=true))"


def same_owners(ours: Path, theirs: Path) -> None:
    """Different methods have made lists for the same users or books."""
    sums = [duckdb.sql(f"select count(*), sum(hash(owner)) from (select distinct owner from {entries(lists)})").fetchone() for lists in (ours, theirs)]
    if sums[0] != sums[1]:
        raise AssertionError(f"{ours} and {theirs} have lists for different owners: {sums}")
    print(f"the same {sums[0][0]:,} have lists")


def overlapping(ours: Path, theirs: Path) -> None:
    """Two versions of one method, which must share a third of their entries."""
    same_owners(ours, theirs)
    (share,) = duckdb.sql(f"select count(theirs.book) / count(*) from {entries(ours)} ours left join {entries(theirs)} theirs using (owner, book)").fetchone()
    print(f"{share:.0%} of the entries are shared")
    if share < 1 / 3:
        raise AssertionError(f"{ours} and {theirs} share too few entries")


def as_accurate(ours: Path, theirs: Path) -> None:
    """Auto's recall is not below that on the peer's last line."""
    auto = next(row for row in csv.DictReader(ours.read_text().splitlines()) if row["model"] == "auto")
    recall, ndcg = re.findall(r"recall ([\d.]+), ndcg ([\d.]+)", theirs.read_text())[-1]
    print(f"recall {float(auto['recall']):.4f} and nDCG {float(auto['ndcg']):.4f}, beside {recall} and {ndcg}")
    if float(auto["recall"]) < float(recall):
        raise AssertionError(f"the recall of {ours} is below that of {theirs}")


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
