"""Co-readers, lists with titles, and suggestions, as JSON Lines.

python also_read.py SERVICE LOANS BOOKS FOLDER [Beam's options]
"""
import csv
import json
import sys

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions

service, loans_file, books_file, folder, *options = sys.argv[1:]


def alsoread(name, **settings):
    return name >> beam.SchemaAwareExternalTransform(
        f"beam:schematransform:dev.alsoread:{name}:v1", service, rearrange_based_on_discovery=True, **settings)


def read(pipeline, path, first, second):
    with open(path, encoding="utf-8", newline="") as file:
        cells = [(row[first], row[second]) for row in csv.DictReader(file)]
    return pipeline | path >> beam.Create(cells)


with beam.Pipeline(options=PipelineOptions(options)) as pipeline:
    loans = read(pipeline, loans_file, "reader_id", "book_id") | beam.Map(
        lambda cells: beam.Row(user=str(cells[0]), book=str(cells[1])))
    titles = read(pipeline, books_file, "book_id", "title") | beam.Map(
        lambda cells: beam.Row(book=str(cells[0]), title=str(cells[1])))

    similar = loans | alsoread("similar_books", top=3)
    results = {
        "co-readers": loans | alsoread("co_readers", max_listed=3),
        "similar-books": {"input": similar, "lookup": titles} | alsoread("join", key="book", join="left"),
        "recommend": loans | alsoread("recommend", top=3),
    }
    for name, rows in results.items():
        (rows
         | f"{name} as JSON" >> beam.Map(lambda row: json.dumps(row._asdict()))
         | f"Write {name}" >> beam.io.WriteToText(f"{folder}/{name}.jsonl", shard_name_template=""))
