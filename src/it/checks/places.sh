# shellcheck shell=bash disable=SC2154 # The other files' variables.
# Databases, S3 and lake tables. The first three functions run on the current $engine.

databases_to_s3() {
  "submit_$engine" "$engine-databases" --pipeline=join --key=book_id --join=full "--input=$pg_url&password=$password" \
    --table=readings "--lookup=$maria_url" --lookupTable=books "--output=s3://shop/$engine/join.csv" "$s3_option"
  ends 0 && s3 "shop/$engine/join.csv" | cmp out/join.csv && password_is_nowhere
}

s3_to_postgresql() {
  "submit_$engine" "$engine-s3" --pipeline=shelves --input=s3://shop/readings.csv "$s3_option" \
    --tempLocation=s3://shop/staging "--output=$pg_url" "--outputTable=public.On $engine"
  ends 0 && cmp <(tail -n +2 out/shelves.csv) \
    <(pg -c "SELECT \"user\", book_count, array_to_string(books, '|') FROM \"On $engine\" ORDER BY 1")
}

lakes_to_mariadb() {
  "submit_$engine" "$engine-lakes" --pipeline=join --key=user,book --lookupColumns=place.hall --input=s3://shop/delta \
    --lookup=s3://shop/iceberg "$s3_option" --tempLocation=s3://shop/staging "--output=$maria_url" "--outputTable=on_$engine"
  ends 0 && diff <(echo 1A 1B 1C 2A 2B 3B 3C 4A 4E 5C 5E) \
    <(maria "SELECT GROUP_CONCAT(user, book ORDER BY 1, 2 SEPARATOR ' ') FROM on_$engine")
}

# spells URL QUERY ROW: the query's one row, whose first column is k, reads so far from UTC.
spells() {
  printf 'k\n1\n' >keys.csv
  TZ=America/New_York submit_direct spelling --pipeline=join --key=k --lookup=keys.csv "--input=$1" "--query=$2"
  ends 0 && diff <(echo "$3") <(tail -n 1 out/spelling.stdout)
}

postgresql_spells() {
  spells "$pg_url" "SELECT 1 k, 20000101::float8, 0.1::real, 1.50, true, date '1500-02-03', timestamp '2025-03-09 02:30',
    timestamptz '2025-01-01 01:00+01', ARRAY[7, 8], '{\"a\": 1}'::jsonb ? 'a', 'ü'::bytea, NULL" \
    1,20000101,0.1,1.50,true,1500-02-03,2025-03-09T02:30:00Z,2025-01-01T00:00:00Z,7\|8,true,ü,
}

mariadb_spells() {
  maria "CREATE TABLE kinds (k INT, a TINYINT(1), b BIGINT UNSIGNED, c YEAR, d DATETIME, e TIMESTAMP, f DATE, g VARBINARY(2), h INT(4) ZEROFILL, i DATE);
    INSERT INTO kinds VALUES (1, 5, 18446744073709551615, 2025, '2025-03-09 02:30', '2025-01-01 09:00', '2025-02-03', 'ab', 7, '0000-00-00')" &&
    spells "$maria_url" 'SELECT * FROM kinds' 1,5,18446744073709551615,2025,2025-03-09T02:30:00Z,2025-01-01T00:00:00Z,2025-02-03,ab,7,
}

# Every change moves rows from one end of the table to the other, where another connection reads.
reads_one_snapshot() {
  pg -c 'CREATE TABLE moving AS SELECT row_number() OVER () AS id, book_id FROM readings' -c 'CREATE INDEX ON moving (id)' || return
  # shellcheck disable=SC2016 # SQL's quotes.
  serve mover pg -c 'DO $$ BEGIN FOR i IN 1..100000 LOOP
    UPDATE moving SET book_id = book_id WHERE id = i; COMMIT; PERFORM pg_sleep(0.001); END LOOP; END $$'
  JAVA_OPTS=-XX:ActiveProcessorCount=4 submit_direct snapshot --pipeline=shelves --userColumn=id "--input=$pg_url" --table=moving
  ends 0 '300,000 rows of --input: 300,000 used' || return
  pg -c "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'DO %'"
  (($(wc -l <out/snapshot.stdout) == 300001 && $(grep -o 'FROM "moving" WHERE ctid.*' logs/postgresql | sort -u | wc -l) == 4))
}

postgresql_lists() {
  pg <<'SQL'
CREATE TABLE lists ("user" varchar(20) PRIMARY KEY, book_count int, books jsonb);
INSERT INTO lists VALUES ('old', 0, '[]');
CREATE VIEW shown AS SELECT "user" FROM lists;
CREATE ROLE site;
GRANT SELECT ON lists TO site;
CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(3); RETURN NEW; END';
CREATE TRIGGER pause BEFORE INSERT ON lists FOR EACH ROW WHEN (NEW."user" = 'reader12000') EXECUTE FUNCTION pause();
SQL
}

mariadb_lists() {
  maria "CREATE TABLE lists (user VARCHAR(20) PRIMARY KEY, book_count INT, books JSON);
    INSERT INTO lists VALUES ('old', 0, '[]');
    CREATE VIEW shown AS SELECT user FROM lists;
    CREATE TRIGGER pause BEFORE INSERT ON lists FOR EACH ROW SET @unused = IF(NEW.user = 'reader12000', SLEEP(3), 0)"
}

postgresql_is_paused() { [[ $(pg -c "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE 'INSERT%'") ]]; }
mariadb_is_paused() { [[ $(maria "SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep'") ]]; }
postgresql_state() { pg -c 'SELECT count(*), min("user") FROM shown' -c '\dp' -c '\di'; }
mariadb_state() { maria 'SELECT count(*), min(user) FROM shown; SHOW TABLES; SHOW CREATE TABLE lists'; }

write_lists() { submit_direct "$1" --pipeline=shelves --input=readings.csv "--output=$2" --outputTable=lists --overwrite; }

# interrupt_write DATABASE URL PORT cut|kill: once 12,000 rows are in.
interrupt_write() {
  local before
  before=$("$1_state")
  relay "$3"
  write_lists "$1-$4" "${2/$3/$relay_port}"
  await 120 "$1_is_paused" || return
  if [[ $4 == cut ]]; then
    stop "$relay_pid"
    ends 1 'Its rows are as they were. The connection was lost' || return
  else
    stop "$run_pid"
  fi
  await 30 eval "! $1_is_paused" && stop "$relay_pid" && diff <(echo "$before") <("$1_state") && [[ $before == 1,old* ]]
}

# replaces_rows DATABASE URL: two runs at once leave one result, and all else as it was.
replaces_rows() {
  local before first
  before=$("$1_state" | tail -n +2)
  write_lists "$1-first" "$2"
  first=$run_pid
  write_lists "$1-second" "$2"
  ends 0 && wait "$first" &&
    diff <(echo "$(tail -n +2 out/shelves.csv | wc -l),reader00000"; echo "$before") <("$1_state")
}

# mariadb_refuses DEFINITION CODE TEXT
mariadb_refuses() {
  maria "CREATE OR REPLACE TABLE odd $1; INSERT INTO odd VALUES ('old', 0, '')"
  submit_direct mariadb-odd --pipeline=shelves --input=readings.csv "--output=$maria_url" --outputTable=odd --overwrite
  ends "$2" "$3" && [[ $(maria 'SELECT user FROM odd') == old ]]
}

refuses_wrong_password() {
  ALSOREAD_DB_PASSWORD=$password-not submit_direct wrong-password --pipeline=shelves "--input=$1" --table=t --verbose
  ends 1 ALSOREAD_DB_PASSWORD
}

password_is_nowhere() {
  local places=(logs out)
  [[ -d spark ]] && places+=(spark)
  ! grep -rlF "$password" "${places[@]}"
}

# Larger than one copy request, and than many parts.
wide=(--pipeline=co-readers --maxListed=30 --input=s3://shop/readings.csv --overwrite)

s3_takes_a_large_result() {
  submit_direct s3-large "${wide[@]}" --output=s3://shop/large.csv "$s3_option"
  ends 0 || return
  submit_direct s3-large-local "${wide[@]}" "$s3_option"
  ends 0 && (($(stat -c %s out/s3-large-local.stdout) > 128 << 20)) && s3 shop/large.csv | cmp out/s3-large-local.stdout
}

s3_lists_many_files() {
  s3 'shop/many/[0001-1100].csv' -X PUT --data-binary $'user,book\n1,A\n' -H 'Content-Type: text/csv' || return
  submit_direct s3-many --pipeline=shelves '--input=s3://shop/many/*.csv' "$s3_option"
  ends 0 'Read 1,100 rows'
}

s3_is_uploading() { s3 'shop?uploads=' | grep -q "<Key>$1/[^<]*/draft</Key>"; }

# interrupt_upload cut|kill: once the result's first part is on its way.
interrupt_upload() {
  s3 "shop/$1/result.csv.gz" -T books.csv
  relay "$s3_port"
  submit_direct "s3-$1" "${wide[@]}" "--output=s3://shop/$1/result.csv.gz" "--s3Endpoint=http://127.0.0.1:$relay_port" "--tempLocation=$TMPDIR/$1"
  await 120 s3_is_uploading "$1" || return
  if [[ $1 == cut ]]; then
    stop "$relay_pid"
    ends 1 'Nothing was published' || return
  else
    stop "$run_pid" "$relay_pid"
  fi
  s3 "shop/$1/result.csv.gz" | cmp books.csv
}

s3_names_wrong_keys() {
  AWS_SECRET_ACCESS_KEY=wrong submit_direct s3-keys --pipeline=shelves --input=s3://shop/readings.csv "$s3_option"
  ends 1 'check the credentials'
}

no_staging_left_on_s3() { s3_keys >logs/listing && ! grep -F .alsoread- logs/listing; }

check_places() {
  local way
  check "places: the servers listen on 127.0.0.1 only" listens_on_loopback_only "${servers[@]}"
  check "s3: a large result is uploaded and copied in parts" s3_takes_a_large_result
  check "s3: no staging folder is left" no_staging_left_on_s3
  check "s3: a listing of several pages is read whole" s3_lists_many_files
  check "s3: wrong keys are named" s3_names_wrong_keys
  check "postgresql: values are spelt as in Parquet" postgresql_spells
  check "mariadb: values are spelt as in Parquet" mariadb_spells
  check "postgresql: four connections read one snapshot of a changing table" reads_one_snapshot
  postgresql_lists
  mariadb_lists
  for way in cut kill; do
    check "s3: after a $way in the middle of a write, the old output is whole" interrupt_upload "$way"
    check "postgresql: after a $way in the middle of a write, all is as it was" interrupt_write postgresql "$pg_url" "$pg_port" "$way"
    check "mariadb: after a $way in the middle of a write, all is as it was" interrupt_write mariadb "$maria_url" "$maria_port" "$way"
  done
  check "postgresql: two runs replace the rows, and keep the index, grant and view" replaces_rows postgresql "$pg_url"
  check "mariadb: two runs replace the rows, and keep the index and view" replaces_rows mariadb "$maria_url"
  check "mariadb: a table with no transactions is refused" mariadb_refuses '(user TEXT, book_count INT, books TEXT) ENGINE=MyISAM' 2 InnoDB
  check "mariadb: a value is not cut to fit" mariadb_refuses '(user CHAR(3), book_count INT, books TEXT)' 1 'too long'
  check "postgresql: a wrong password is explained" refuses_wrong_password "$pg_url"
  check "places: the password is in no log, summary or output" password_is_nowhere
  rm -rf tmp/{cut,kill} tmp/.alsoread-* # The killed runs'.
}
