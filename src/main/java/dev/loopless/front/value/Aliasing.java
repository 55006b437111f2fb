package dev.loopless.front.value;

import dev.loopless.matrix.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which array in memory a value stands for, in a language whose names can share one. After {@code B
 * = A; A[1] = 0}, such a language has changed {@code B} too. Values here never change, so {@code B}
 * is left with the old entries: it is stale, and is read again from its {@link Storage} when it is
 * used. A language that copies on assignment stores nothing, and nothing in it goes stale.
 *
 * @param claims none for a number. The first is its own. Any others are arrays that it may or may
 *     not be, as after a run-time choice: once one of them is assigned into, the rest are refused.
 * @param wrapper the wrapper, such as {@code Diagonal}, whose fixed entries cannot be assigned
 * @param view how it shows another array's entries, if it is not laid out as its storage is
 */
public record Aliasing(List<Claim> claims, Structure wrapper, @Nullable View view) {
  public static final Aliasing NONE = new Aliasing(List.of(), Structure.DENSE, null);

  /** What a storage has held at some time. */
  public interface Version {
    Value value();
  }

  /** What a language's types say of an array beyond its shape. It changes no number. */
  public enum Sort {
    UNKNOWN,
    PLAIN,
    STATIC,
    MUTABLE_STATIC
  }

  /** One array, or one mutable struct, in memory. */
  public static final class Storage {
    public final long birth = Clock.tick();

    /** Set where the array is made. */
    public Sort sort = Sort.UNKNOWN;

    /** Gives what it holds, or null while nothing has been assigned into it. */
    public Supplier<@Nullable Version> latest = () -> null;

    /** Why it must not be assigned into at present, as in "an argument of a kernel". */
    public @Nullable String protection;

    /** Whether a global has held it, so that no kernel may assign into it. */
    public boolean isGlobal;
  }

  /** A storage, and the version of it that a value reflects. */
  public static final class Claim {
    private final Storage storage;
    private final @Nullable Version seen;

    private Claim(Storage storage) {
      this.storage = storage;
      seen = storage.latest.get();
    }

    public Storage storage() {
      return storage;
    }

    @SuppressWarnings(
        "ReferenceEquality") // Comparing two versions would go through all their items.
    public boolean isStale() {
      Version latest = storage.latest.get();
      return latest != seen && !(isLost(latest) && isLost(seen));
    }

    private static boolean isLost(@Nullable Version version) {
      return version != null && version.value() instanceof Value.Conflict;
    }
  }

  public static Aliasing fresh() {
    return new Aliasing(List.of(new Claim(new Storage())), Structure.DENSE, null);
  }

  /** Its own storage. Only an array or a mutable struct has one. */
  public Storage storage() {
    return claims.get(0).storage;
  }

  public static Aliasing fresh(Sort sort) {
    Aliasing aliasing = fresh();
    aliasing.storage().sort = sort;
    return aliasing;
  }

  /** A view's is unknown, unless it shows a static array, which nothing can change. */
  public Sort sort() {
    return claims.isEmpty() || (view != null && storage().sort != Sort.STATIC)
        ? Sort.UNKNOWN
        : storage().sort;
  }

  public boolean isStale() {
    for (Claim claim : claims) {
      if (claim.isStale()) {
        return true;
      }
    }
    return false;
  }

  public Aliasing wrapped(Structure structure) {
    return new Aliasing(claims, structure, view);
  }

  /** An array that may be this one and may be a copy. */
  public Aliasing perhapsCopied() {
    return claims.isEmpty() ? this : new Aliasing(renewed(fresh(sort()), this), wrapper, null);
  }

  /** The same entries, which can never be assigned into through this value. */
  public Aliasing protectedAs(String what) {
    Aliasing guarded = perhapsCopied();
    if (!claims.isEmpty()) {
      guarded.storage().protection = what;
    }
    return guarded;
  }

  /** The same, for a value that has caught up with its storages. */
  public Aliasing renewed() {
    return new Aliasing(renewed(this), wrapper, view);
  }

  /** What a run-time choice between two values stands for. */
  public Aliasing or(Aliasing other) {
    if (claims.isEmpty() && other.claims.isEmpty()) {
      return this;
    } else if (isSameArray(other)) {
      // Its own claim stays as it is: if either side has assigned into it, the storage has the
      // choice.
      List<Claim> all = new ArrayList<>(renewed(this));
      all.set(0, claims.get(0));
      return new Aliasing(all, wrapper, view);
    }
    return new Aliasing(
        renewed(fresh(sort() == other.sort() ? sort() : Sort.UNKNOWN), this, other),
        wrapper == Structure.DENSE ? other.wrapper : wrapper,
        null);
  }

  /** Whether both are surely one array, seen in one way. */
  public boolean isSameArray(Aliasing other) {
    return !claims.isEmpty()
        && !other.claims.isEmpty()
        && storage().equals(other.storage())
        && (view == null
            ? other.view == null
            : other.view != null && view.lens().equals(other.view.lens()));
  }

  private static List<Claim> renewed(Aliasing... sides) {
    return Stream.of(sides)
        .flatMap(side -> side.claims.stream())
        .map(Claim::storage)
        .distinct()
        .map(Claim::new)
        .toList();
  }
}
