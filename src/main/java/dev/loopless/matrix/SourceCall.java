package dev.loopless.matrix;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A kernel's call as MATLAB makes it, with all that its ports leave out: classes, further
 * dimensions, and the values that compile time knows. No pass reads it.
 *
 * @param example the numbers of each input in a first call; empty if only their sizes were given
 */
public record SourceCall(List<Part> arguments, List<Part> results, List<Values> example) {
  /** An argument, a result, or a value inside one. */
  public sealed interface Part {
    /** How the source would reach it, such as {@code links(2).m}. */
    String path();

    String className();

    /** Two extents or more. */
    List<Integer> size();

    /** The arrays that it is or holds, in order. */
    Stream<Array> arrays();

    /** The number of elements. */
    default int count() {
      return size().stream().reduce(1, (a, b) -> a * b);
    }
  }

  /**
   * Numbers, truths or characters.
   *
   * @param isPassed whether there is a port, which is named by the path
   * @param fixed the elements that compile time knows, numbered by columns
   */
  public record Array(
      String path,
      String className,
      List<Integer> size,
      boolean isPassed,
      Map<Integer, Double> fixed)
      implements Part {
    @Override
    public Stream<Array> arrays() {
      return Stream.of(this);
    }
  }

  /**
   * A value of any other class.
   *
   * @param items the fields of one struct or object, or else the elements
   */
  public record Group(String path, String className, List<Integer> size, List<Part> items)
      implements Part {
    @Override
    public Stream<Array> arrays() {
      return items.stream().flatMap(Part::arrays);
    }

    /** Whether it is one struct or object, and not a list of elements. */
    public boolean hasFields() {
      return count() == 1 && !className.equals("cell") && !className.equals("string");
    }

    /** The name of one of its items, if it {@link #hasFields}. */
    public String field(Part item) {
      return item.path().substring(path.length() + 1);
    }
  }
}
