package dev.loopless.front.api.editor;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One binding, and all the places that name it.
 *
 * @param definitions where to go to see it, which is nowhere for a built-in
 * @param isShared whether another file can name it
 * @param obstacle why it cannot be renamed, if it cannot
 */
public record Symbol(
    String name,
    Role role,
    List<Span> definitions,
    List<Mention> mentions,
    boolean isShared,
    @Nullable String obstacle) {

  /** A name in the source, which gives its binding a value or reads it. */
  public record Mention(Span span, boolean writes) {}

  /** A symbol at one of its mentions. */
  public record Use(Symbol symbol, Span span) {}

  public boolean isBuiltIn() {
    return definitions.isEmpty();
  }

  public Stream<Use> uses() {
    return mentions.stream().map(mention -> new Use(this, mention.span()));
  }
}
