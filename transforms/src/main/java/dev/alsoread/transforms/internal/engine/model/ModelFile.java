package dev.alsoread.transforms.internal.engine.model;

import static dev.alsoread.transforms.internal.engine.model.ModelFields.takeDoubles;
import static dev.alsoread.transforms.internal.engine.model.ModelFields.takeFloats;
import static dev.alsoread.transforms.internal.engine.model.ModelFields.takeText;
import static dev.alsoread.transforms.internal.engine.model.ModelFields.takeTexts;
import static dev.alsoread.transforms.internal.engine.model.ModelFields.writeDoubles;
import static dev.alsoread.transforms.internal.engine.model.ModelFields.writeFloats;
import static dev.alsoread.transforms.internal.engine.model.ModelFields.writeTexts;
import static java.util.Objects.requireNonNull;

import dev.alsoread.transforms.internal.engine.packed.Bytes;
import dev.alsoread.transforms.internal.engine.packed.Dictionary;
import dev.alsoread.transforms.internal.engine.packed.Pairs;
import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.packed.Texts;
import dev.alsoread.transforms.internal.engine.shelves.KindRoles;
import dev.alsoread.transforms.steps.Refusal;
import dev.alsoread.transforms.storage.Folder;
import dev.alsoread.transforms.views.FitSummary;
import dev.alsoread.transforms.views.ListKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's main file. Its {@link Sections} are the notes, the books, the scorecards and the
 * shards' ids. The bytes of some shards follow, and each of the others is a file beside it. Format
 * 1 had one scorecard, and then sections of lists.
 *
 * <p>The meaning of {@link Levels}, of {@link Design}'s channels and cohorts and of the weighings
 * is part of the format. What a signal is, and how the weights were learnt, is not.
 */
public final class ModelFile {
  public static final String NAME = "model.bin";

  /** Format 1 does not say how long its lists may be. */
  private static final long USUAL_NEIGHBOURS = 200;

  private final Sections.Reader sections;
  private final String name;
  private final SortedMap<String, String> notes = new TreeMap<>();

  /** Opens a model, and reads no more than its notes. Messages call it {@code name}. */
  public ModelFile(InputStream in, String name) throws IOException {
    this.name = name;
    sections = new Sections.Reader(in, name);
    Slice first = sections.next();
    takeTexts(first).forEach(key -> notes.put(key, takeText(first)));
  }

  public SortedMap<String, String> notes() {
    return notes;
  }

  /** Writes the main file, with the shards that are {@code inside} it. */
  public static void write(WholeModel model, Predicate<Shard.Id> inside, OutputStream out)
      throws IOException {
    Bytes notes = new Bytes();
    writeTexts(model.books().notes().keySet(), notes);
    model.books().notes().values().forEach(value -> notes.writeField(Slice.of(value)));
    Bytes cards = new Bytes();
    for (Scorecard card : model.cards()) {
      cards.writeField(Slice.of(card.kind().name()));
      write(card, cards);
    }
    Bytes ids = new Bytes();
    for (Shard shard : model.shards()) {
      Shard.Id id = shard.id();
      ids.writeField(Slice.of(id.list()));
      LongStream.of(id.index(), id.count(), id.length(), id.checksum(), inside.test(id) ? 1 : 0)
          .forEach(ids::writeNumber);
    }
    Sections.write(
        List.of(notes.toArray(), bytesOf(model.books()), cards.toArray(), ids.toArray()), out);
    for (Shard shard : model.shards()) {
      if (inside.test(shard.id())) {
        shard.writeTo(out);
      }
    }
    out.flush();
  }

  /** Reads only the kinds of event, the targets and those that are offered again. */
  public List<String> kinds() throws IOException {
    Slice in = sections.next();
    takeTexts(in); // The signals.
    return Stream.of(takeTexts(in), takeTexts(in), takeTexts(in))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** Reads the rest. Given the folder that the file is in, it leaves large shards there. */
  public WholeModel model(@Nullable Folder folder) throws IOException {
    BookTable books = takeBooks(sections.next());
    List<Scorecard> cards = new ArrayList<>();
    for (Slice in = sections.next(); !in.isEmpty(); ) {
      cards.add(
          takeCard(sections.version == 1 ? ListKind.USERS : ListKind.valueOf(takeText(in)), in));
    }
    List<Shard> shards = sections.version == 1 ? shardsOfFormat1(books) : shards(folder);
    sections.end();
    return WholeModel.of(books, shards, cards);
  }

  private List<Shard> shards(@Nullable Folder folder) throws IOException {
    List<Shard> shards = new ArrayList<>();
    for (Slice in = sections.next(); !in.isEmpty(); ) {
      Shard.Id id =
          new Shard.Id(
              takeText(in),
              (int) in.takeNumber(),
              (int) in.takeNumber(),
              (int) in.takeNumber(),
              in.takeNumber());
      shards.add(new Shard(id, place(id, in.takeNumber() == 1, folder)));
    }
    return shards;
  }

  private Shard.Place place(Shard.Id id, boolean isInside, @Nullable Folder folder)
      throws IOException {
    if (isInside && (folder == null || id.isSmall())) {
      ByteBuffer bytes = ByteBuffer.wrap(sections.take(id.length()));
      sections.require(Shard.checksum(bytes) == id.checksum());
      return new Shard.Held(bytes);
    }
    if (folder == null) {
      throw new Refusal(
          name
              + " is a model of several files. Open its folder, with Model.read(Folder) or"
              + " Recommender.load.");
    }
    return isInside
        ? new Shard.Stored(folder, NAME, sections.skip(id.length()))
        : new Shard.Stored(folder, id.file(), 0);
  }

  /**
   * Each section is {@link Pairs} of a signal and a book, and its links. An empty one is the last.
   */
  private List<Shard> shardsOfFormat1(BookTable books) throws IOException {
    int count = Shard.countFor(books.size(), Links.BYTES * USUAL_NEIGHBOURS);
    SortedMap<Integer, Shard.Builder> builders = new TreeMap<>();
    long room = Runtime.getRuntime().maxMemory() * 2 / 5; // The lists are held twice for a moment.
    for (Slice batch = sections.next(); !batch.isEmpty(); batch = sections.next()) {
      room -= batch.length();
      if (room < 0) {
        throw new Refusal(
            name
                + " is a model of format 1, which every worker holds whole on any runner, and it is"
                + " too large for this heap. Fit it again, so that it is mapped, or give a heap of"
                + " three times its size.");
      }
      for (Pairs.Cursor list = new Pairs(batch.array()).cursor(); list.next(); ) {
        int signal = (int) list.key.takeNumber();
        int book = (int) list.key.takeNumber();
        builders
            .computeIfAbsent(
                signal * count + book % count,
                key -> new Shard.Builder(books.design().signals().get(signal), book % count, count))
            .put(book, list.value);
      }
    }
    return builders.values().stream().map(builder -> builder.build(null)).toList();
  }

  private static byte[] bytesOf(BookTable books) {
    Bytes out = new Bytes();
    Design design = books.design();
    Stream.of(
            design.signals(),
            design.kinds(),
            design.roles().targets(),
            design.roles().offeredAgain(),
            books.codes().texts().strings())
        .forEach(texts -> writeTexts(texts, out));
    out.writeNumber(
        (design.hasTimes() ? 1 : 0)
            | (design.namesTies() ? 2 : 0)
            | (design.hasRepeatRates() ? 4 : 0));
    out.writeNumber(books.readBooks());
    out.writeField(Slice.of(books.traits()));
    out.writeNumber(books.popular().length);
    Arrays.stream(books.popular()).forEach(out::writeNumber);
    return out.toArray();
  }

  private BookTable takeBooks(Slice in) {
    List<String> signals = takeTexts(in);
    List<String> kinds = takeTexts(in);
    KindRoles roles = new KindRoles(takeTexts(in), takeTexts(in));
    Texts ids = new Texts();
    for (long left = in.takeNumber(); left > 0; left--) {
      ids.add(in.takeField(new Slice()));
    }
    long flags = in.takeNumber();
    return BookTable.of(
        new Design(signals, kinds, roles, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0),
        new Dictionary(ids),
        (int) in.takeNumber(),
        in.takeField(new Slice()).toArray(),
        IntStream.generate(() -> (int) in.takeNumber()).limit(in.takeNumber()).toArray(),
        notes);
  }

  private static void write(Scorecard card, Bytes out) {
    writeFloats(card.curves(), out);
    writeFloats(card.weights(), out);
    FitSummary fit = card.summary();
    writeDoubles(
        out,
        fit.isFitted() ? 1 : 0,
        fit.users(),
        fit.top(),
        fit.recall(),
        fit.ndcg(),
        fit.latelyRecall(),
        fit.latelyNdcg());
    writeTexts(fit.worth().keySet(), out);
    fit.worth()
        .forEach(
            (signal, worth) ->
                writeDoubles(out, worth, requireNonNull(fit.recallAlone().get(signal))));
  }

  private static Scorecard takeCard(ListKind kind, Slice in) {
    float[][] curves = takeFloats(in);
    float[][] weights = takeFloats(in);
    double[] fit = takeDoubles(in);
    Map<String, Double> worth = new TreeMap<>();
    Map<String, Double> alone = new TreeMap<>();
    for (String signal : takeTexts(in)) {
      double[] figures = takeDoubles(in);
      worth.put(signal, figures[0]);
      alone.put(signal, figures[1]);
    }
    return new Scorecard(
        kind,
        curves,
        weights,
        new FitSummary(
            fit[0] == 1, (int) fit[1], (int) fit[2], fit[3], fit[4], fit[5], fit[6], worth, alone));
  }
}
