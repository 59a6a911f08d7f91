# Each book's "readers also read" list, with the titles of the books in it.
pipeline:
  transforms:
    - type: ReadFromCsv
      name: Loans
      config: {path: src/examples/library/loans.csv, dtype: str}
    - type: ReadFromCsv
      name: Titles
      config: {path: src/examples/library/books.csv, dtype: str, usecols: [book_id, title]}
    - type: SimilarBooks
      input: Loans
      config: {user_column: reader_id, book_column: book_id, top: 3}
    - type: TaggedJoin
      input: {input: SimilarBooks, lookup: Titles}
      config: {key: similar_book, lookup_key: book_id}
    - type: WriteToJson
      input: TaggedJoin
      config: {path: out/also-read.jsonl}

providers:
  - type: remote
    config: {address: "127.0.0.1:8097"}
    transforms:
      CoReaders: "beam:schematransform:dev.alsoread:co_readers:v1"
      SimilarBooks: "beam:schematransform:dev.alsoread:similar_books:v1"
      Recommend: "beam:schematransform:dev.alsoread:recommend:v1"
      TaggedJoin: "beam:schematransform:dev.alsoread:join:v1"
