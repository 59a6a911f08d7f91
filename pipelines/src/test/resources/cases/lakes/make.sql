-- Makes the tables in this folder, and beside each, as NAME-rows, what its own writer reads from it.
-- Run by Spark 3.5.5 with delta-spark 3.3.2 and iceberg-spark-runtime 1.12.0, both extensions,
-- spark_catalog as Delta's, and "ice" as an Iceberg catalog of type hadoop at /tmp/lakes.
-- Checksum files (*.crc) are then deleted.

CREATE TEMPORARY VIEW loans AS
SELECT /*+ COALESCE(1) */ *, named_struct('room', book, 'floor', patron) AS place, array(book, 'all') AS tags,
  CAST(patron / 4 AS DECIMAL(5, 2)) AS fine
FROM VALUES
  (1, 'A', 'South 1/2', TIMESTAMP '2025-10-01 09:30:00Z'), (9, 'A', 'South 1/2', TIMESTAMP '2025-10-01 09:30:00Z'),
  (1, 'B', 'South 1/2', TIMESTAMP '2025-10-01 09:30:00Z'), (1, 'C', '007', TIMESTAMP '2025-10-02 00:00:00Z'),
  (2, 'A', '007', TIMESTAMP '2025-10-02 00:00:00Z'), (9, 'B', '007', TIMESTAMP '2025-10-02 00:00:00Z'),
  (2, 'X', '007', TIMESTAMP '2025-10-02 00:00:00Z'), (3, 'B', NULL, NULL), (3, 'C', NULL, NULL),
  (4, 'A', '007', TIMESTAMP '2025-10-02 00:00:00Z'), (4, 'E', '007', TIMESTAMP '2025-10-02 00:00:00Z')
  AS loans(patron, book, branch, lent);
CREATE TEMPORARY VIEW later AS
SELECT /*+ COALESCE(1) */ 5 AS user, explode(array('C', 'E')) AS book, '007' AS branch,
  TIMESTAMP '2025-10-02 00:00:00Z' AS lent, named_struct('hall', 'H', 'floor', 0) AS place, array('new') AS tags,
  'kiosk' AS fine;

-- Deletion vectors, a checkpoint, and columns that are renamed, dropped and added again.
CREATE TABLE delta.`/tmp/lakes/delta` USING delta PARTITIONED BY (branch, lent)
  TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name', 'delta.checkpointInterval' = '5')
  AS SELECT * FROM loans;
DELETE FROM delta.`/tmp/lakes/delta` WHERE patron = 9;
ALTER TABLE delta.`/tmp/lakes/delta` RENAME COLUMN patron TO user;
ALTER TABLE delta.`/tmp/lakes/delta` RENAME COLUMN place.room TO hall;
ALTER TABLE delta.`/tmp/lakes/delta` DROP COLUMN fine;
ALTER TABLE delta.`/tmp/lakes/delta` ADD COLUMN fine STRING;
UPDATE delta.`/tmp/lakes/delta` SET book = 'B' WHERE book = 'X';
INSERT INTO delta.`/tmp/lakes/delta` SELECT * FROM later;
INSERT OVERWRITE DIRECTORY '/tmp/lakes/delta-rows' USING parquet SELECT /*+ COALESCE(1) */ * FROM delta.`/tmp/lakes/delta`;

-- Files that are rewritten, in folders whose names are escaped.
CREATE TABLE delta.`/tmp/lakes/delta-plain` USING delta PARTITIONED BY (branch)
  AS SELECT patron AS user, book, branch, fine FROM loans;
DELETE FROM delta.`/tmp/lakes/delta-plain` WHERE user = 9;
INSERT OVERWRITE DIRECTORY '/tmp/lakes/delta-plain-rows' USING parquet SELECT /*+ COALESCE(1) */ * FROM delta.`/tmp/lakes/delta-plain`;

-- Position deletes of format 2, deletion vectors of format 3, and the same changes of columns.
CREATE TABLE ice.iceberg USING iceberg PARTITIONED BY (branch)
  TBLPROPERTIES ('format-version' = '2', 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read',
    'write.metadata.delete-after-commit.enabled' = 'true', 'write.metadata.previous-versions-max' = '1')
  AS SELECT * FROM loans;
DELETE FROM ice.iceberg WHERE patron = 9;
ALTER TABLE ice.iceberg RENAME COLUMN patron TO user;
ALTER TABLE ice.iceberg RENAME COLUMN place.room TO hall;
ALTER TABLE ice.iceberg DROP COLUMN fine;
ALTER TABLE ice.iceberg ADD COLUMN fine STRING;
ALTER TABLE ice.iceberg SET TBLPROPERTIES ('format-version' = '3');
UPDATE ice.iceberg SET book = 'B' WHERE book = 'X';
INSERT INTO ice.iceberg SELECT * FROM later;
INSERT OVERWRITE DIRECTORY '/tmp/lakes/iceberg-rows' USING parquet SELECT /*+ COALESCE(1) */ * FROM ice.iceberg;

CREATE TABLE ice.iceberg_orc USING iceberg TBLPROPERTIES ('write.format.default' = 'orc') AS SELECT patron, book FROM loans;

-- Spark writes no equality deletes. iceberg_upserts is by Iceberg's own Java writers: the rows (1, A) and (9, A), then a delete of user 9.
