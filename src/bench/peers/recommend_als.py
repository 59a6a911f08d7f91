"""Spark MLlib's ALS for implicit feedback, on every core. Ids must be whole numbers.

recommend_als.py LOG FOLDER writes lists of ten, at rank 64. They keep a user's own books, which spares it work.
recommend_als.py TRAIN TEST FILE searches for settings on a tenth of TRAIN, fits all of it, and writes recall and nDCG at 20."""

import os
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pyspark
from pyspark.ml.recommendation import ALS, ALSModel
from pyspark.sql import DataFrame, SparkSession, functions
from scipy.sparse import csr_array

CORES = os.cpu_count() or 1
TOP = 20


class Settings(NamedTuple):
    rank: int
    regParam: float
    alpha: float


def read(log: str) -> DataFrame:
    os.environ["SPARK_HOME"] = str(Path(pyspark.__file__).parent)
    options = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false", "spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}
    options |= {"spark.driver.memory": "6g", "spark.sql.shuffle.partitions": str(CORES)}
    spark = SparkSession.builder.master("local[*]").config(map=options).getOrCreate()
    return spark.read.csv(log, schema="user int, item int").withColumn("rating", functions.lit(1.0))


def fit(log: str, settings: Settings) -> ALSModel:
    readings = read(log)
    return ALS(implicitPrefs=True, seed=0, numUserBlocks=CORES, numItemBlocks=CORES, **settings._asdict()).fit(readings)


def recommend(log: str, folder: str) -> None:
    lists = fit(log, Settings(64, 0.1, 1)).recommendForAllUsers(10).select("user", functions.posexplode("recommendations"))
    lists.selectExpr("user", "pos + 1 as rank", "col.item").write.csv(folder, header=True)


def dense(factors: DataFrame, rows: int, rank: int) -> np.ndarray:
    matrix = np.zeros((rows, rank), np.float32)
    for row in factors.toLocalIterator():
        matrix[row.id] = row.features
    return matrix


def accuracy(train: np.ndarray, test: np.ndarray, settings: Settings) -> tuple[float, float]:
    """Recall and nDCG over all books but a user's own. NumPy ranks them, since Spark cannot leave those out."""
    shape = tuple(np.vstack([train, test]).max(axis=0) + 1)
    own, wanted = (csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape) for pairs in (train, test))
    with TemporaryDirectory() as folder:
        np.savetxt(log := f"{folder}/train.csv", train, "%d", ",")
        model = fit(log, settings)
        users, books = (dense(factors, rows, settings.rank) for factors, rows in zip((model.userFactors, model.itemFactors), shape))
    discounts = 1 / np.log2(np.arange(TOP) + 2)
    tested, figures = np.unique(test[:, 0]), []
    for batch in np.array_split(tested, len(tested) // 1000 + 1):
        costs = -users[batch] @ books.T
        costs[own[batch].nonzero()] = np.inf
        best = np.argpartition(costs, TOP)[:, :TOP]
        best = np.take_along_axis(best, np.take_along_axis(costs, best, 1).argsort(), 1)
        truth = wanted[batch].toarray()
        hits, sizes = np.take_along_axis(truth, best, 1), truth.sum(axis=1)
        figures.append([hits.sum(axis=1) / sizes, hits @ discounts / discounts.cumsum()[np.minimum(sizes, TOP) - 1]])
    return tuple(np.hstack(figures).mean(axis=1))


def evaluate(train_file: str, test_file: str, output: str) -> None:
    train, test = (np.loadtxt(file, int, delimiter=",", skiprows=1) for file in (train_file, test_file))
    is_held = np.random.default_rng(1).random(len(train)) < 0.1
    with open(output, "w") as out:

        @cache
        def recall(settings: Settings) -> float:
            found, _ = accuracy(train[~is_held], train[is_held], settings)
            print(f"held out, {settings}: recall {found:.4f}", file=out, flush=True)
            return found

        # One setting at a time. The rank comes last, since a fit's cost grows with its square or more.
        best = Settings(rank=32, regParam=0.1, alpha=40)
        for name, values in {"alpha": (10, 160), "regParam": (0.01, 1), "rank": (128,)}.items():
            best = max([best, *(best._replace(**{name: value}) for value in values)], key=recall)
        print("{}: recall {:.4f}, ndcg {:.4f}".format(best, *accuracy(train, test, best)), file=out)


if __name__ == "__main__":
    (recommend if len(sys.argv) == 3 else evaluate)(*sys.argv[1:])
