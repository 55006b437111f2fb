package dev.loopless.lang.matexpr.value;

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
 * Which of Julia's arrays a value would be. Values here never change, so assigning into an array
 * makes a new value and leaves behind every other value that Julia would have changed with it. Such
 * a value is stale, and using it is refused. A name that is never used again is no obstacle.
 *
 * @param claims more than one after a run-time choice between arrays; none for a number
 * @param wrapper the wrapper, such as {@code Diagonal}, whose fixed entries cannot be assigned
 */
public record Sharing(List<Claim> claims, Structure wrapper) {
  public static final Sharing NONE = new Sharing(List.of(), Structure.DENSE);

  /** One array in Julia's memory. */
  public static final class Storage {
    /** The latest assignment into it. */
    public @Nullable Write write;

    /** Why it must not be assigned into at present, as in "an argument". */
    public @Nullable String protection;

    /** Whether a global has held it, so that no function may assign into it. */
    public boolean isGlobal;
  }

  /** One assignment into an array. The serial tells the turns of a loop apart. */
  public record Write(Span span, long serial) {}

  /** An array, and the latest assignment that a value reflects. */
  public record Claim(Storage storage, @Nullable Write seen) {}

  public static Sharing fresh() {
    return new Sharing(List.of(new Claim(new Storage(), null)), Structure.DENSE);
  }

  public static Sharing of(Value value) {
    return value instanceof Matrix matrix
        ? matrix.sharing()
        : value instanceof Items items ? items.sharing() : NONE;
  }

  public Sharing wrapped(Structure structure) {
    return new Sharing(claims, structure);
  }

  /** The same arrays, which can never be assigned into through this value. */
  public Sharing protectedAs(String what) {
    Storage guard = new Storage();
    guard.protection = what;
    List<Claim> all = new ArrayList<>(claims);
    all.add(new Claim(guard, null));
    return claims.isEmpty() ? this : new Sharing(all, wrapper);
  }

  /** The arrays of both, as they are now. */
  public Sharing renewedWith(Sharing other) {
    Set<Claim> all = new LinkedHashSet<>();
    for (Sharing side : List.of(this, other)) {
      side.claims.forEach(claim -> all.add(new Claim(claim.storage, claim.storage.write)));
    }
    return new Sharing(List.copyOf(all), wrapper == Structure.DENSE ? other.wrapper : wrapper);
  }

  /**
   * The assignment that this has missed, in a state that differs from the present by some writes.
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
