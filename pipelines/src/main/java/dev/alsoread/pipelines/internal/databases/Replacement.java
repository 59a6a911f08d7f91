package dev.alsoread.pipelines.internal.databases;

import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.ledger.StagedFile;
import dev.alsoread.pipelines.internal.ledger.Staging;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.messages.Words;
import dev.alsoread.pipelines.internal.output.Destination;
import dev.alsoread.pipelines.internal.output.OneStream;
import dev.alsoread.pipelines.internal.output.OutputPlan;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.pipelines.internal.storage.Workspace;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows are deleted and inserted in one transaction. The table itself stays, and with
 * it its indexes, grants and views; until the commit, its readers see the old rows.
 */
public final class Replacement implements Destination {
  private final Database database;
  private final Dialect dialect;
  private final String name;
  private final List<ResultShape.Column> columns;
  private final boolean overwrite;
  private @Nullable Connection open;

  /** Finds out now what would keep the result from being written. */
  public Replacement(Database database, String name, ResultShape shape, boolean overwrite)
      throws IOException {
    this.database = database;
    this.name = name;
    this.overwrite = overwrite;
    dialect = database.dialect();
    columns = shape.written();
    Optional<Location> file = database.file();
    if (file.isPresent() && !file.get().parent().isFolder()) {
      Files.createDirectories(file.get().parent().local());
    }
    Connection connection = database.connect(true);
    try {
      String table = database.quoteTable(connection, name);
      if (placesIn(connection, table).isPresent()) {
        Database.execute(connection, "DELETE FROM " + table + " WHERE 1 = 0");
      } else if (!connection.getMetaData().dataDefinitionCausesTransactionCommit()) {
        create(connection, "TABLE " + table);
      }
    } catch (SQLException e) {
      throw unwritable(e);
    } finally {
      Database.close(connection);
    }
  }

  @Override
  public String toString() {
    return "table " + name + " of " + database;
  }

  /** Where the table has the result's columns; nothing if there is no such table. */
  private Optional<List<Insertion.Place>> placesIn(Connection connection, String table)
      throws SQLException {
    Map<String, Boolean> isArray = new LinkedHashMap<>();
    try (Statement query = connection.createStatement()) {
      ResultSetMetaData shape =
          query.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0").getMetaData();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        isArray.put(shape.getColumnLabel(column), shape.getColumnType(column) == Types.ARRAY);
      }
    } catch (SQLException e) {
      if (!dialect.isMissingTable(e)) {
        throw e;
      }
      connection.rollback();
      return Optional.empty();
    }
    if (!overwrite) {
      throw new BadCall(
          "The "
              + this
              + " exists already. Add --overwrite to replace its rows, or name another"
              + " --outputTable.");
    }
    if (dialect == Dialect.MARIADB) {
      checkTransactional(connection, table);
    }
    List<Insertion.Place> places = new ArrayList<>();
    for (ResultShape.Column column : columns) {
      String own =
          isArray.containsKey(column.name())
              ? column.name()
              : isArray.keySet().stream()
                  .filter(column.name()::equalsIgnoreCase)
                  .findFirst()
                  .orElseThrow(() -> lacks(column, List.copyOf(isArray.keySet())));
      places.add(
          new Insertion.Place(
              column, database.quote(connection, own), isArray.getOrDefault(own, false)));
    }
    return Optional.of(places);
  }

  private BadCall lacks(ResultShape.Column column, List<String> own) {
    return new BadCall(
        "The "
            + this
            + " has no column "
            + Words.quote(column.name())
            + " for the result, only "
            + Words.quoteAll(own)
            + ". Add the column, or name another --outputTable.");
  }

  /** MyISAM and Aria cannot undo a deletion, and a view does not say what it is stored in. */
  private void checkTransactional(Connection connection, String table) throws SQLException {
    try (Statement query = connection.createStatement()) {
      query.execute("SET sql_mode = 'STRICT_ALL_TABLES'"); // Some modes leave the engine out.
      ResultSet definition = query.executeQuery("SHOW CREATE TABLE " + table);
      if (!definition.next() || !definition.getString(2).contains("\n) ENGINE=InnoDB")) {
        throw new BadCall(
            "The "
                + this
                + " is no InnoDB table, so a failure could lose its rows. Run ALTER TABLE "
                + table
                + " ENGINE=InnoDB, or name another --outputTable.");
      }
    }
  }

  private List<Insertion.Place> create(Connection connection, String what) throws SQLException {
    List<Insertion.Place> places = new ArrayList<>();
    StringJoiner definition =
        new StringJoiner(", ", " (", dialect == Dialect.MARIADB ? ") ENGINE=InnoDB" : ")");
    boolean hasArrays = dialect == Dialect.POSTGRESQL;
    for (ResultShape.Column column : columns) {
      String quoted = database.quote(connection, column.name());
      places.add(new Insertion.Place(column, quoted, hasArrays));
      definition.add(
          quoted
              + " "
              + switch (column.type()) {
                case TEXT -> dialect.textType;
                case COUNT -> "BIGINT";
                case SCORE -> "DOUBLE PRECISION";
                case LIST -> dialect.textType + (hasArrays ? "[]" : "");
              });
    }
    Database.execute(connection, "CREATE " + what + definition);
    return places;
  }

  @Override
  public Workspace.Commit prepare(OutputPlan plan, List<StagedFile> files, Staging staging)
      throws IOException {
    Connection connection = database.connect(true);
    open = connection;
    try {
      String table = database.quoteTable(connection, name);
      Optional<List<Insertion.Place>> existing = placesIn(connection, table);
      // MariaDB commits a new table at once, so a killed run would leave an empty one.
      boolean isDrafted = existing.isEmpty() && dialect == Dialect.MARIADB;
      String filled = isDrafted ? "alsoread_draft" : table;
      List<Insertion.Place> places =
          existing.isPresent()
              ? existing.get()
              : create(connection, (isDrafted ? "TEMPORARY TABLE " : "TABLE ") + filled);
      if (dialect == Dialect.POSTGRESQL) { // Two runs at once would both keep their rows.
        Database.execute(connection, "LOCK TABLE " + table + " IN EXCLUSIVE MODE");
      }
      Database.execute(connection, "DELETE FROM " + filled);
      Insertion rows = new Insertion(connection, filled, places);
      OneStream.merge(files, staging, rows);
      rows.close();
      return () ->
          commit(
              connection,
              isDrafted
                  ? "CREATE TABLE " + table + " ENGINE=InnoDB AS SELECT * FROM " + filled
                  : null);
    } catch (Insertion.Failure e) {
      throw unwritable(e.reason);
    } catch (SQLException e) {
      throw unwritable(e);
    }
  }

  private void commit(Connection connection, @Nullable String last) throws Workspace.Unanswered {
    try {
      if (last != null) {
        Database.execute(connection, last);
      }
      connection.commit();
    } catch (SQLException e) {
      if (Database.isLostConnection(e)) {
        throw new Workspace.Unanswered(this + ": " + database.describe(e));
      }
      throw unwritable(e);
    }
  }

  @Override
  public void release() {
    if (open != null) {
      Database.close(open);
    }
  }

  private Refusal unwritable(SQLException e) {
    return new Refusal(
        "Cannot write "
            + this
            + ": "
            + database.describe(e)
            + ". Its rows are as they were. "
            + (Database.isLostConnection(e)
                ? "The connection was lost; run again."
                : "Check the user's rights, and the table's types and constraints."));
  }
}
