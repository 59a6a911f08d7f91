package dev.alsoread.pipelines.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Comparator.comparing;

import dev.alsoread.pipelines.internal.formats.JsonLinesFile;
import dev.alsoread.pipelines.internal.formats.Layout;
import dev.alsoread.pipelines.internal.formats.ParquetFile;
import dev.alsoread.pipelines.internal.formats.RowScanner;
import dev.alsoread.pipelines.internal.formats.ShelfLinesFile;
import dev.alsoread.pipelines.internal.formats.Split;
import dev.alsoread.pipelines.internal.formats.TableFile;
import dev.alsoread.pipelines.internal.formats.TextFile;
import dev.alsoread.pipelines.internal.messages.BadCall;
import dev.alsoread.pipelines.internal.storage.Faults;
import dev.alsoread.pipelines.internal.storage.Location;
import dev.alsoread.pipelines.internal.storage.PartList;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.Compression;
import org.apache.commons.lang3.StringUtils;

/** Finds the files that a path names, and the format of each. */
public final class TableFiles {
  private static final int HEAD_BYTES = 1 << 18;
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:");

  /** How files that are not tables start, and what to say of them. */
  private static final Map<String, String> SIGNATURES =
      Map.of(
          "PK\3\4",
              "a spreadsheet workbook or a zip archive, not delimited text. Save the sheet as CSV,"
                  + " or unpack the archive",
          "\u00D0\u00CF\u0011\u00E0",
              "an Excel workbook, not delimited text. Save the sheet as CSV",
          "%PDF-", "a PDF document, not delimited text. Export the data as CSV",
          "SQLite format 3", "a SQLite database, not delimited text. Export the table as CSV",
          "\u001F\u008B", "compressed with gzip, not plain text. Give it a name that ends in .gz",
          "BZh91AY", "compressed with bzip2, not plain text. Give it a name that ends in .bz2",
          "(\u00B5/\u00FD",
              "compressed with zstd, not plain text. Give it a name that ends in .zst",
          "\u00FD7zXZ",
              "compressed with xz, not plain text. Unpack it, or use gzip, bzip2 or zstd");

  private TableFiles() {}

  /** The file, the visible files of the folder, or those of the pattern, in order of name. */
  public static List<Location.Entry> find(String option, String spec, Location path)
      throws IOException {
    if (path.isSpecial() || spec.equals("-")) {
      throw new BadCall(
          "--"
              + option
              + "="
              + spec
              + " is a pipe or a device. Save it to a file: an input is read more than once.");
    }
    Optional<Location.Entry> file = path.asFile();
    if (file.isPresent()) {
      return List.of(file.get());
    }
    Location base = path;
    while (!base.isFolder() && isPattern(base)) {
      base = base.parent();
    }
    Location folder = base;
    List<Location.Entry> files =
        (folder.equals(path) ? path.walk() : path.match())
            .stream()
                .filter(entry -> !entry.location().isHiddenIn(folder))
                .sorted(comparing(entry -> entry.location().path()))
                .toList();
    if (files.isEmpty()) {
      throw new BadCall(
          "--"
              + option
              + "="
              + spec
              + ": "
              + (!folder.equals(path)
                  ? "no file matches "
                  : path.isFolder() ? "there is no file to read in " : "there is no such file as ")
              + path
              + ". Check the path.");
    }
    if (folder.equals(path)) {
      PartList.checkWhole(
          path, files.stream().map(entry -> entry.location().relativeTo(path)).toList());
    }
    return files;
  }

  private static boolean isPattern(Location path) {
    return StringUtils.containsAny(path.path(), "*?[{");
  }

  /** The file's layout, unless it has no rows at all. */
  public static Optional<TableFile> probe(
      Location.Entry entry, Layout layout, Predicate<List<String>> isHeader) {
    try {
      TextFile text = TextFile.of(entry, layout);
      String signature = signature(text);
      if (entry.location().ending().equals("parquet")
          || (signature.startsWith("PAR1") && signature.contains("\0"))) {
        return Optional.of(ParquetFile.probe(entry));
      }
      refuseBinary(text, signature);
      if (layout.shelfPerLine()) {
        return Optional.of(
            new ShelfLinesFile(
                text,
                text.after(layout.skipLines() + (Boolean.TRUE.equals(layout.header()) ? 1 : 0))));
      }
      Split start = text.after(layout.skipLines());
      byte[] head = head(text, start);
      boolean isJson =
          Set.of("jsonl", "ndjson").contains(entry.location().ending())
              || JSON_START.matcher(signature).lookingAt();
      return isJson
          ? JsonLinesFile.probe(text, start, head)
          : DelimitedProbe.probe(text, start, head, isHeader);
    } catch (IOException e) {
      throw unreadable(entry, layout, e);
    }
  }

  public static String signature(TextFile text) throws IOException {
    try (InputStream in = text.open(0)) {
      return new String(in.readNBytes(1024), ISO_8859_1);
    }
  }

  public static void refuseBinary(TextFile text, String signature) {
    Location file = text.entry().location();
    SIGNATURES.forEach(
        (start, what) -> {
          if (signature.startsWith(start)) {
            throw new Refusal(file + " is " + what + ".");
          }
        });
    if (signature.contains("\0")) {
      throw new Refusal(
          file
              + " is a binary file, not delimited text, JSON Lines or Parquet. If it is UTF-16"
              + " text, give "
              + text.layout().option("encoding")
              + "=UTF-16LE or UTF-16BE.");
    }
  }

  /** The first whole lines of a split. */
  static byte[] head(TextFile text, Split start) throws IOException {
    try (RowScanner scanner = text.scan(start, null);
        InputStream in = text.open(start.from())) {
      long size = 0;
      while (size < HEAD_BYTES && scanner.next(HEAD_BYTES)) {
        size = scanner.rest().from() - start.from();
      }
      return in.readNBytes((int) size);
    }
  }

  public static Refusal unreadable(Location.Entry entry, Layout layout, IOException e) {
    if (e instanceof CharacterCodingException) {
      return new Refusal(
          entry.location()
              + " holds bytes that are not valid text. Check "
              + layout.option("encoding")
              + ".");
    }
    boolean isDamaged =
        entry.location().compression() != Compression.UNCOMPRESSED
            && !(e instanceof FileSystemException);
    return new Refusal(
        isDamaged
            ? entry.location()
                + " is truncated or damaged ("
                + Faults.describe(e)
                + "). Copy or export it again."
            : "Cannot read " + entry.location() + ": " + Faults.describe(e) + ".");
  }
}
