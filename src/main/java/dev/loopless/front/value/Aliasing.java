package dev.loopless.front.value;

import dev.loopless.matrix.Structure;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which arrays in memory a value stands for, in a language whose names can share one. After {@code
 * B = A; A[1] = 0}, such a language has changed {@code B} too. Values here never change, so {@code
 * B} is left with the old entries: it is stale, and using it is refused. A language that copies on
 * assignment records no writes, and nothing in it goes stale.
 *
 * @param claims more than one after a run-time choice between arrays; none for a number
 * @param wrapper the wrapper, such as {@code Diagonal}, whose fixed entries cannot be assigned
 */
public record Aliasing(List<Claim> claims, Structure wrapper) {
  public static final Aliasing NONE = new Aliasing(List.of(), Structure.DENSE);

  /** One array in memory. */
  public static final class Storage {
    /** The latest assignment into it. */
    public @Nullable Write write;

    /** Why it must not be assigned into at present, as in "an argument". */
    public @Nullable String protection;

    /** Whether a global has held it, so that no function may assign into it. */
    public boolean isGlobal;
  }

  /**
   * One assignment into an array. The serial tells the turns of a loop apart, and the help goes
   * with the refusal of a value that has missed it.
   */
  public record Write(Span span, long serial, String help) {}

  /** An array, and the latest assignment that a value reflects. */
  public record Claim(Storage storage, @Nullable Write seen) {}

  public static Aliasing fresh() {
    return new Aliasing(List.of(new Claim(new Storage(), null)), Structure.DENSE);
  }

  public Aliasing wrapped(Structure structure) {
    return new Aliasing(claims, structure);
  }

  /** The same arrays, which can never be assigned into through this value. */
  public Aliasing protectedAs(String what) {
    Storage guard = new Storage();
    guard.protection = what;
    List<Claim> all = new ArrayList<>(claims);
    all.add(new Claim(guard, null));
    return claims.isEmpty() ? this : new Aliasing(all, wrapper);
  }

  /** The arrays of both, as they are now. */
  public Aliasing renewedWith(Aliasing other) {
    Set<Claim> all = new LinkedHashSet<>();
    for (Aliasing side : List.of(this, other)) {
      side.claims.forEach(claim -> all.add(new Claim(claim.storage, claim.storage.write)));
    }
    return new Aliasing(List.copyOf(all), wrapper == Structure.DENSE ? other.wrapper : wrapper);
  }

  /**
   * The assignment that this has missed, if any, supposing that {@code writes} were the latest into
   * their arrays.
   */
  public @Nullable Write missed(Map<Storage, @Nullable Write> writes) {
    for (Claim claim : claims) {
      Write latest = writes.getOrDefault(claim.storage, claim.storage.write);
      if (!Objects.equals(latest, claim.seen)) {
        return latest;
      }
    }
    return null;
  }
}
