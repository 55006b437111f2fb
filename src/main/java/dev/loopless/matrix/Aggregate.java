package dev.loopless.matrix;

import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A struct or a tuple that C passes as one struct. Each matrix in it is a port of its own, so no
 * pass knows of it.
 *
 * @param path how the source would reach it, such as {@code arm.links[2]}. The name of each port in
 *     it goes on from there.
 * @param type the name of its type
 * @param definition where that type is written
 * @param firstPort the position of its first matrix, which tells two results of one name apart
 * @param owner what it is a field of, if it is not a whole argument or result
 * @param replaces of a whole result, the path of an argument of its type that C stores it into
 */
public record Aggregate(
    String path,
    String type,
    Span definition,
    int firstPort,
    @Nullable Aggregate owner,
    @Nullable String replaces) {
  /** One that replaces nothing. */
  public Aggregate(
      String path, String type, Span definition, int firstPort, @Nullable Aggregate owner) {
    this(path, type, definition, firstPort, owner, null);
  }

  /** The argument or result that it lies in, and so on down to itself. */
  public List<Aggregate> nesting() {
    List<Aggregate> nesting = owner == null ? new ArrayList<>() : owner.nesting();
    nesting.add(this);
    return nesting;
  }

  /** The name of the field at a path. The items of a tuple are {@code item1}, {@code item2}, …. */
  public String fieldAt(String inner) {
    String step = inner.substring(path.length());
    return step.startsWith(".") ? step.substring(1) : "item" + step.substring(1, step.length() - 1);
  }

  Aggregate withTypeNames(UnaryOperator<String> rename) {
    Aggregate outer = owner == null ? null : owner.withTypeNames(rename);
    return new Aggregate(path, rename.apply(type), definition, firstPort, outer, replaces);
  }
}
