package dev.alsoread.transforms.internal.live;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.alsoread.transforms.internal.engine.packed.Slice;
import dev.alsoread.transforms.internal.engine.shelves.ReadingWriter;
import dev.alsoread.transforms.steps.Refusal;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.Test;

class KeptShelfTest {
  private static KeptShelf shelf(double... times) {
    Map<String, KeptShelf> shelves = new HashMap<>();
    ReadingWriter readings =
        new ReadingWriter(
            1,
            batch ->
                KeptShelf.each(batch, (user, one) -> shelves.merge(user, one, KeptShelf::with)));
    for (double time : times) {
      readings.next.time = time;
      readings.next.kind.set(Slice.of("buy"));
      readings.add(Slice.of("ann"), Slice.of("é"));
      readings.next.isCounted = false;
      readings.add(Slice.of("ann"), Slice.of("B"));
    }
    return shelves.get("ann");
  }

  /** The coder and a shelf, as a savepoint of version 1 holds them. */
  private static final String CODER =
      "glNOQVBQWQAAAAABAAAAAQAAALnmAfA+rO0ABXNyADRkZXYuYWxzb3JlYWQudHJhbnNmb3Jtcy5pbnRl"
          + "cm5hbC5saXZlLktlcHRTaGVsZkNvZGVyAAAAAQLwPAECAAB4cgAmb3JnLmFwYWNoZS5iZWFtLnNkay5j"
          + "b2RlcnMuQXRvbWljQ29kZXLH7LXMhXRQRgIAAHhyACpqNQAoU3RydWN0dXJlZEMFRjS/Eg7V1DYRAgAA"
          + "eHIAIGo5AABDAS8w9iJAV1X3uIMCAAB4cA==";

  private static final String STATE =
      "01 12  02c3a9 03627579 01 bff003  0142 00 00 fff003".replace(" ", "");

  @Test
  void stateOfVersion1StillOpens() throws IOException {
    KeptShelfCoder stored =
        (KeptShelfCoder)
            SerializableUtils.deserializeFromByteArray(Base64.getDecoder().decode(CODER), "it");

    assertThat(
        CoderUtils.decodeFromByteArray(stored, HexFormat.of().parseHex(STATE)),
        is(shelf(1.5, 1.5)));
    assertThat(
        HexFormat.of().formatHex(CoderUtils.encodeToByteArray(stored, shelf(1.5))),
        is(STATE.replaceFirst("01", "02")));
  }

  @Test
  void aRepeatIsKeptAndARedeliveryIsNot() {
    assertThat(shelf(1.5, 3.5, 1.5), allOf(is(shelf(1.5, 3.5)), not(shelf(1.5))));
  }

  @Test
  void newerStateIsRefused() {
    Refusal refusal =
        assertThrows(
            Refusal.class,
            () -> CoderUtils.decodeFromByteArray(new KeptShelfCoder(), new byte[] {3}));
    assertThat(refusal.getMessage(), containsString("newer release"));
  }
}
