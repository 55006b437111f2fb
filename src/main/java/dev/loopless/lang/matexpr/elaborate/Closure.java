package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's function: its methods, and the frame whose names they see.
 *
 * @param last what {@code end} means where it was written, if that is inside an index
 */
record Closure(List<Tree.Function> methods, Frame home, @Nullable LongSupplier last)
    implements Value.Callable {
  @Override
  public boolean capturesNames() {
    return true;
  }
}
