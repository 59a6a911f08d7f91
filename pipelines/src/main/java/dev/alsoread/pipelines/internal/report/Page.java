package dev.alsoread.pipelines.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import dev.alsoread.pipelines.internal.encoding.ResultShape;
import dev.alsoread.pipelines.internal.input.Account;
import dev.alsoread.pipelines.internal.messages.Words;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The page of {@code --report}. It has no script, and the template escapes every value. */
public final class Page {
  /** How every page starts. */
  public static final String SIGNATURE = "<!doctype html><!-- alsoread report -->";

  private Page() {}

  public static void write(Outcome outcome, OutputStream out) throws IOException {
    Map<String, @Nullable Object> page = new HashMap<>();
    page.put("pipeline", outcome.pipeline);
    page.put("runner", outcome.runner);
    page.put("seconds", Plots.round(outcome.seconds.getOrDefault("total", 0.0)));
    page.put("failure", outcome.failure());
    page.put("wrote", outcome.describeOutput());
    page.put("warnings", outcome.warnings());
    page.put("figures", counts(outcome.figures, false));
    page.put("inputs", outcome.accounts.stream().map(Page::input).toList());
    page.put(
        "plots",
        outcome.distributions().stream()
            .filter(plot -> !plot.bins().isEmpty())
            .map(Plots::logLog)
            .toList());
    page.put("matches", outcome.matches == null ? null : matches(outcome.matches));
    page.put("models", Plots.bars(outcome.models()));
    page.put("groups", outcome.models().isEmpty() ? sample(outcome) : List.of());
    try (Reader template =
        new InputStreamReader(
            requireNonNull(Page.class.getResourceAsStream("page.mustache")), UTF_8)) {
      out.write(Mustache.compiler().compile(template).execute(page).getBytes(UTF_8));
    }
  }

  private static List<Map<String, String>> counts(Map<String, Long> counts, boolean withZeros) {
    return counts.entrySet().stream()
        .filter(count -> withZeros || count.getValue() > 0)
        .map(
            count ->
                Map.of(
                    "name",
                    count.getKey().replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT),
                    "value",
                    Words.number(count.getValue())))
        .toList();
  }

  private static Map<String, Object> input(Account account) {
    return Map.of(
        "option",
        account.option(),
        "path",
        account.input().source().spec(),
        "files",
        Words.count(account.input().source().entries().size(), "file"),
        "layout",
        account.input().describeLayout(),
        "counts",
        counts(account.counts(), true),
        "badRows",
        account.badRows());
  }

  private static Map<String, Object> matches(Matches matches) {
    return Map.of(
        "hottest",
        matches.noun().equals("row") ? matches.hottest() : List.of(),
        "sides",
        List.of(
            side(
                "The input's " + matches.noun() + "s",
                matches.counts().leftMatched(),
                matches.counts().leftUnmatched()),
            side(
                "The lookup's rows",
                matches.counts().rightMatched(),
                matches.counts().rightUnmatched())));
  }

  private static Map<String, String> side(String name, long matched, long unmatched) {
    return Map.of(
        "name",
        name,
        "matched",
        Words.number(matched),
        "unmatched",
        Words.number(unmatched),
        "rate",
        Words.percent(matched / Math.max(1.0, (double) (matched + unmatched))));
  }

  /**
   * Ranked lists are shown one to a group, under their book or user. Where a column has titles,
   * those stand in its place.
   */
  private static List<Map<String, Object>> sample(Outcome outcome) {
    List<String> names = outcome.plan.table().names();
    boolean isRanked =
        outcome.plan.table().sortedColumns() == 2
            && outcome.plan.table().columns().get(1).equals(ResultShape.count("rank"));
    int[] shown =
        IntStream.range(isRanked ? 1 : 0, names.size())
            .filter(i -> !isRanked || !names.get(i).endsWith("_title"))
            .limit(12)
            .toArray();
    Map<String, List<List<String>>> groups = new TreeMap<>();
    for (List<String> sample :
        outcome.written().sample().stream().limit(isRanked ? Long.MAX_VALUE : 20).toList()) {
      IntFunction<String> cell =
          i -> {
            int title = isRanked ? names.indexOf(names.get(i) + "_title") : -1;
            return title < 0 || sample.get(title).replace("·", "").isBlank()
                ? sample.get(i)
                : sample.get(title) + (i == 0 ? " (" + sample.get(0) + ")" : "");
          };
      groups
          .computeIfAbsent(isRanked ? cell.apply(0) : "Rows", unused -> new ArrayList<>())
          .add(Arrays.stream(shown).mapToObj(cell).toList());
    }
    List<String> header =
        Arrays.stream(shown).mapToObj(i -> names.get(i).replace('_', ' ')).toList();
    return groups.entrySet().stream()
        .map(
            group ->
                Map.<String, Object>of(
                    "kind",
                    isRanked ? names.get(0) : "",
                    "heading",
                    group.getKey(),
                    "header",
                    header,
                    "rows",
                    group.getValue()))
        .toList();
  }
}
