package dev.loopless.c.print;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shuffle to or from a 512-bit register, as the intrinsic for one instruction. It cannot be left
 * to {@code __builtin_shufflevector}: gcc 12 takes patterns such as 0, 1, 3, 4, 5, 5, 6, 7 for
 * in-lane ones and computes the wrong result.
 */
final class Avx512Shuffle {
  private final int laneBits;
  private final int width;
  private final String suffix;
  private final String[] sources;

  /** For each lane of the result, a lane of the two widened sources laid end to end. */
  private final List<Integer> picks = new ArrayList<>();

  private Avx512Shuffle(int laneBits, int size, String first, String second, List<Integer> lanes) {
    this.laneBits = laneBits;
    width = 512 / laneBits;
    suffix = laneBits == 64 ? "pd" : "ps";
    String widen =
        size == width ? "" : "_mm512_cast" + suffix + size * laneBits + "_" + suffix + "512";
    sources =
        new String[] {
          widen.isEmpty() ? first : widen + "(" + first + ")",
          widen.isEmpty() ? second : widen + "(" + second + ")"
        };
    for (int lane : lanes) {
      picks.add(lane % size + (lane < size || first.equals(second) ? 0 : width));
    }
  }

  /**
   * The expression for a shuffle of two float registers.
   *
   * @param size the number of lanes in each
   */
  static String of(int laneBits, int size, String first, String second, List<Integer> lanes) {
    Avx512Shuffle shuffle = new Avx512Shuffle(laneBits, size, first, second, lanes);
    // Compilers fold a load into this form, and then it needs no shuffle unit.
    boolean repeats =
        size * laneBits < 512 && shuffle.all(lane -> shuffle.pick(lane) == lane % size);
    String wide =
        repeats ? call("broadcast_f" + laneBits + "x" + size, first) : shuffle.immediate();
    wide = wide != null ? wide : shuffle.general();
    int bits = lanes.size() * laneBits;
    String suffix = shuffle.suffix;
    return bits == 512 ? wide : "_mm512_cast" + suffix + "512_" + suffix + bits + "(" + wide + ")";
  }

  /** Whether a shuffle only cuts or joins registers, which every compiler gets right. */
  static boolean isRun(List<Integer> lanes) {
    for (int lane = 0; lane < lanes.size(); lane++) {
      if (lanes.get(lane) != lanes.get(0) + lane) {
        return false;
      }
    }
    return lanes.get(0) % lanes.size() == 0;
  }

  /** The instructions that need no vector of indices. */
  private @Nullable String immediate() {
    int block = width / 4;
    if (all(lane -> pick(lane) % width == lane)) {
      // In this form gcc folds the mask into the instruction that computes the first source.
      String mask = hex(field(1, 1, width, lane -> 1 - pick(lane) / width));
      return call("mask_mov_" + suffix, sources[1], mask, sources[0]);
    }
    if (all(lane -> pick(lane) == pick(0) && pick(0) % width == 0)) {
      String low = "_mm512_cast" + suffix + "512_" + suffix + "128(" + source(0) + ")";
      return call((laneBits == 64 ? "broadcastsd_" : "broadcastss_") + suffix, low);
    }
    if (all(lane -> pick(lane) % width / block == lane / block)) {
      return laneBits == 64 ? doublesWithinBlocks() : floatsWithinBlocks();
    }
    int half = width / 2;
    if (all(lane -> pick(lane) == pick(lane - lane % block) / block * block + lane % block)
        && all(lane -> sameSource(lane, lane / half * half))) {
      String blocks = hex(field(block, 2, width, lane -> pick(lane) % width / block));
      return call("shuffle_f" + laneBits + "x" + block, source(0), source(half), blocks);
    }
    return null;
  }

  private @Nullable String doublesWithinBlocks() {
    String choice = hex(field(1, 1, width, lane -> pick(lane) % 2));
    if (all(lane -> sameSource(lane, 0))) {
      return call("permute_pd", source(0), choice);
    }
    return all(lane -> sameSource(lane, lane % 2))
        ? call("shuffle_pd", source(0), source(1), choice)
        : null;
  }

  private @Nullable String floatsWithinBlocks() {
    if (!all(lane -> pick(lane) == pick(lane % 4) + lane / 4 * 4)) {
      return null;
    }
    if (sameSource(0, 1) && sameSource(2, 3)) {
      return call("shuffle_ps", source(0), source(2), hex(field(1, 2, 4, lane -> pick(lane) % 4)));
    }
    boolean interleaves =
        pick(0) % 2 == 0
            && pick(1) % width == pick(0) % width
            && pick(2) == pick(0) + 1
            && pick(3) == pick(1) + 1;
    return interleaves
        ? call(pick(0) % width == 0 ? "unpacklo_ps" : "unpackhi_ps", source(0), source(1))
        : null;
  }

  private String general() {
    boolean single = all(lane -> sameSource(lane, 0));
    List<String> indices = new ArrayList<>();
    for (int lane = 0; lane < width; lane++) {
      int pick = pick(lane % picks.size());
      indices.add(Integer.toString(single ? pick % width : pick));
    }
    String index = call("setr_epi" + laneBits, String.join(", ", indices));
    return single
        ? call("permutexvar_" + suffix, index, source(0))
        : call("permutex2var_" + suffix, sources[0], index, sources[1]);
  }

  /** Packs a number for every {@code step}-th lane below a limit into bit fields. */
  private int field(int step, int bits, int limit, IntUnaryOperator number) {
    int packed = 0;
    for (int lane = 0; lane < Math.min(limit, picks.size()); lane += step) {
      packed |= number.applyAsInt(lane) << (lane / step * bits);
    }
    return packed;
  }

  private boolean all(IntPredicate holds) {
    return IntStream.range(0, picks.size()).allMatch(holds);
  }

  private int pick(int lane) {
    return picks.get(lane);
  }

  private boolean sameSource(int lane, int other) {
    return pick(lane) / width == pick(other) / width;
  }

  /** The lanes above a narrow result may come from anywhere. */
  private String source(int lane) {
    return sources[pick(lane % picks.size()) / width];
  }

  private static String hex(int bits) {
    return "0x" + Integer.toHexString(bits);
  }

  private static String call(String name, String... arguments) {
    return "_mm512_" + name + "(" + String.join(", ", arguments) + ")";
  }
}
