package dev.loopless.c.batch;

import dev.loopless.abi.Signature;
import dev.loopless.c.batch.BatchArguments.Named;
import dev.loopless.c.batch.Rows.Run;
import dev.loopless.c.batch.Rows.Tile;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs a batch that is too large for the caches, and whose rows compete, in tiles. The next tile's
 * inputs are fetched during the arithmetic, and the outputs go straight to memory.
 *
 * <p>Such rows also compete for the processor's table of pages, so each visit to a row is slow, and
 * only long tiles pay. If the stack is too small for those, the copies lie in an output, at the end
 * of its first row. The instances that belong there are run last, without those copies.
 */
final class Streaming {
  /** Smaller arrays may stay in the last cache, where the caller would like to find them. */
  private static final long FEWEST_BYTES = 32 << 20;

  private static final String CROWDED =
      """
      /* Do 16 rows start at about one place in a page, or 64 in one set of the table of pages? */
      for (size_t k = 1; k <= 4 && 16 * k <= rows; k++)
        if ((k * pitch + 8) % 4096 <= 16 || (64 * k <= rows && (k * pitch + 128) % 262144 <= 256)) return 1;
      return 0;
      """;

  private static final String FETCH =
      """
      for (size_t k = first; k < rows; k += step)
        for (size_t at = 63; at < bytes; at += 64) __builtin_prefetch((const char *)from + k * pitch + at, 0, 2);
      """;

  private static final String STREAM =
      """
      /* Only whole lines stream well, so the start of a line waits before its row's copy for the next tile. */
      for (size_t k = 0; k < rows; k++) {
        char *row = (char *)to + k * to_pitch, *copy = (char *)from + k * from_pitch;
        const size_t waiting = first ? 0 : (uintptr_t)row % 64;
        if (first || last) memcpy(row - waiting, copy - waiting, waiting + bytes);
        else for (size_t at = 0; at < bytes; at += 32)
          _mm256_stream_si256((__m256i *)(void *)(row - waiting + at), _mm256_loadu_si256((const __m256i *)(void *)(copy - waiting + at)));
        memcpy(copy - 64, copy + bytes - 64, 64);
      }
      """;

  /** OpenMP deals each thread one range of tiles, which this loop only notes. */
  private static final String OWN_RANGE =
      """
      size_t %1$s = %3$s, %2$s = 0;
      #ifdef _OPENMP
      #pragma omp for schedule(static) nowait
      #endif
      for (size_t %4$s = 0; %4$s < %3$s; %4$s += %5$s) {
        if (%4$s < %1$s) %1$s = %4$s;
        %2$s = %4$s + %5$s < %3$s ? %4$s + %5$s : %3$s;
      }
      """;

  private final Batch batch;
  private final Rows rows;
  private final TranslationUnit unit;
  private final Staging staging;
  private final BatchArguments arguments;
  private final Tile tile;

  /** The output that holds the copies, unless the stack does. */
  private final @Nullable Named lender;

  private final String start;
  private final String stop;
  private final String i;

  private Streaming(
      Batch batch,
      Rows rows,
      TranslationUnit unit,
      Staging staging,
      Tile tile,
      @Nullable Named lender) {
    this.batch = batch;
    this.rows = rows;
    this.unit = unit;
    this.staging = staging;
    this.tile = tile;
    this.lender = lender;
    arguments = staging.arguments;
    start = arguments.scope.fresh("start");
    stop = arguments.scope.fresh("stop");
    i = arguments.scope.fresh("i");
  }

  /** Empty if the rows are few, the target has no such stores, or nothing can hold the copies. */
  static Optional<Streaming> of(
      Batch batch, Signature signature, Rows rows, long room, TranslationUnit unit) {
    Target target = batch.instance().target();
    if (target != Target.AVX2 && target != Target.AVX512) {
      return Optional.empty();
    }
    Staging staging = new Staging(batch, signature, rows, unit);
    Optional<Tile> longest = rows.tile(Long.MAX_VALUE);
    Optional<Tile> onStack =
        rows.tile(room - (long) Rows.LINE_BYTES * staging.copies.size())
            .filter(tile -> tile.pitch() > tile.size());
    Named lender = onStack.equals(longest) ? null : lender(staging, rows).orElse(null);
    return (lender == null ? onStack : longest)
        .map(tile -> new Streaming(batch, rows, unit, staging, tile, lender));
  }

  /** An output of the copies' type whose old numbers do not matter, and is seldom an input too. */
  private static Optional<Named> lender(Staging staging, Rows rows) {
    if (staging.copies.keySet().stream().map(Named::type).distinct().count() > 1) {
      return Optional.empty();
    }
    return staging.copies.keySet().stream()
        .filter(array -> !rows.isRead(array.parameter()) && rows.touched(array.parameter()).get(0))
        .min(Comparator.comparingInt(array -> twins(array, staging.arguments).size()));
  }

  /** The inputs that may be the very same array as an output. */
  private static List<Named> twins(Named output, BatchArguments arguments) {
    return arguments.unshared.stream()
        .filter(array -> !array.parameter().role().isOnlyWritten())
        .filter(
            array -> array.parameter().buffer().type().equals(output.parameter().buffer().type()))
        .toList();
  }

  /** Whether a batch of this size should be streamed, in C. */
  String condition(String n) {
    long fewest = FEWEST_BYTES / ((long) rows.competing() * rows.numberBytes());
    return "%1$s >= %2$s && %3$s(%1$s * %4$s, %5$s)"
        .formatted(
            n,
            fewest,
            unit.helpers().function("int", "ll_crowded", "size_t pitch, size_t rows", CROWDED),
            rows.numberBytes(),
            rows.competing());
  }

  /**
   * Adds a function like those of {@link Staging}, which every thread calls for whole registers of
   * instances.
   *
   * @param onStack the tiles that {@code tiles} runs, if there is such a function
   */
  void define(String name, Optional<Tile> onStack, String tiles) {
    StringBuilder body =
        new StringBuilder(OWN_RANGE.formatted(start, stop, staging.count, i, tile.size()))
            .append(staging.declareStride(tile.pitch()))
            .append("size_t %s = %s;\n".formatted(i, start));
    if (lender == null) {
      body.append(withCopiesOnStack());
    } else {
      body.append(withCopiesIn(lender));
      onStack.ifPresent(
          small -> body.append(rest(tiles, small.size(), Integer.toString(small.size()))));
    }
    body.append(rest(batch.lanes().name(), batch.width()));
    staging.add(name, body.toString());
  }

  private String withCopiesOnStack() {
    StringBuilder text = new StringBuilder();
    staging.copies.forEach(
        (array, copy) ->
            text.append(
                "%1$s %2$s %3$s[%4$s + %5$s * %6$s];\n%2$s *const %7$s = %3$s + %4$s;\n"
                    .formatted(
                        staging.aligned(),
                        array.type(),
                        arguments.scope.fresh(array.name() + "_room"),
                        spare(),
                        rows.count(array.parameter()),
                        tile.pitch(),
                        copy)));
    return text + tilesUpTo(stop);
  }

  private String withCopiesIn(Named output) {
    // One more line for the first row's waiting part, and one for aligning.
    long borrowed = rows.copyBytes(tile.pitch()) / rows.numberBytes() + 2L * spare();
    String limit = arguments.scope.fresh("limit");
    StringBuilder text =
        new StringBuilder("const size_t %s = %s - %s;\n".formatted(limit, stop, borrowed));
    String place =
        "%1$s + %2$s + %3$s - (uintptr_t)(%1$s + %2$s) %% %4$s / %5$s"
            .formatted(output.name(), limit, 2 * spare(), Rows.LINE_BYTES, rows.numberBytes());
    for (Map.Entry<Named, String> copy : staging.copies.entrySet()) {
      text.append("%s *const %s = %s;\n".formatted(output.type(), copy.getValue(), place));
      place =
          copy.getValue() + " + " + rows.count(copy.getKey().parameter()) + " * " + tile.pitch();
    }
    return "if (%s + %s <= %s%s) {\n%s}\n"
        .formatted(
            start,
            borrowed,
            stop,
            twins(output, arguments).stream()
                .map(input -> " && " + output.name() + " != " + input.name())
                .collect(Collectors.joining()),
            (text + tilesUpTo(limit)).indent(2));
  }

  private String tilesUpTo(String limit) {
    String last = arguments.scope.fresh("last");
    String step = arguments.scope.fresh("step");
    int steps = tile.size() / batch.width();
    StringBuilder before = new StringBuilder();
    StringBuilder fetches = new StringBuilder();
    StringBuilder after = new StringBuilder();
    int fetched = 0;
    for (Named array : staging.copies.keySet()) {
      String real = array.name() + " + " + i;
      int bytes = array.parameter().buffer().dtype().bytes();
      for (Run run : rows.runs(array.parameter())) {
        String size = Integer.toString(tile.size());
        if (rows.isRead(array.parameter())) {
          before.append(staging.copyIn(array, real, run, size));
          // The steps take the rows of all arrays in turn.
          String first = "(%s + %s) %% %s".formatted(step, Math.floorMod(-fetched, steps), steps);
          fetches.append(fetch(real, run, bytes, first, steps));
          fetched += run.length();
        }
        if (array.parameter().role().isOnlyWritten()) {
          after.append(
              bytes == rows.numberBytes()
                  ? stream(array, real, run, last)
                  : staging.copyOut(array, real, run, size));
        }
      }
    }
    String lanes = staging.lanesAt(step + " * " + batch.width());
    return """
        for (; %1$s + %2$s <= %3$s; %1$s += %2$s) {
          const int %4$s = %1$s + 2 * %2$s > %3$s;
        %5$s  for (size_t %6$s = 0; %6$s < %7$s; %6$s++) {
            if (!%4$s) {
        %8$s    }
            %9$s
          }
        %10$s}
        _mm_sfence();
        """
        .formatted(
            i,
            tile.size(),
            limit,
            last,
            before.toString().indent(2),
            step,
            steps,
            fetches.toString().indent(6),
            lanes,
            after.toString().indent(2));
  }

  /** Fetches the next tile's part of some rows of a run. */
  private String fetch(String real, Run run, int bytes, String first, int steps) {
    String parameters =
        "const void *from, size_t pitch, size_t first, size_t step, size_t rows, size_t bytes";
    return "%s(%s + %s, %s * %s, %s, %s, %s, %s);\n"
        .formatted(
            unit.helpers().function("void", "ll_fetch", parameters, FETCH),
            run.in(real, arguments.n),
            tile.size(),
            arguments.n,
            bytes,
            first,
            steps,
            run.length(),
            tile.size() * bytes);
  }

  private String stream(Named array, String real, Run run, String last) {
    String parameters =
        "void *to, size_t to_pitch, void *from, size_t from_pitch, size_t rows, size_t bytes, int first, int last";
    return "%s(%s, %s * %s, %s, %s, %s, %s, %s == %s, %s);\n"
        .formatted(
            unit.helpers().function("void", "ll_stream", parameters, STREAM),
            run.in(real, arguments.n),
            arguments.n,
            rows.numberBytes(),
            run.in(staging.copyOf(array), staging.stride),
            tile.pitch() * rows.numberBytes(),
            run.length(),
            tile.size() * rows.numberBytes(),
            i,
            start,
            last);
  }

  /** Runs the instances that are left, so many at a time. */
  private String rest(String function, int size, String... counts) {
    List<String> numbers = new ArrayList<>(List.of(arguments.n));
    numbers.addAll(List.of(counts));
    return "for (; %1$s + %2$s <= %3$s; %1$s += %2$s) %4$s\n"
        .formatted(
            i, size, stop, arguments.pass(function, numbers, array -> array.name() + " + " + i));
  }

  /** The numbers in the line between two rows of a copy. */
  private int spare() {
    return tile.pitch() - tile.size();
  }
}
