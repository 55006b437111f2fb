package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Cursor;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that can be written at a cursor. */
record VisibleNames(LexicalScope scope, Cursor cursor) {
  static VisibleNames at(MatexprProgram program, Cursor cursor) {
    return new VisibleNames(program.resolution().scopeAt(cursor.file(), cursor.offset()), cursor);
  }

  /** The innermost first, without operators and without the name that is just being defined. */
  Stream<Binding> visible() {
    return scope.visible().stream()
        .filter(
            binding ->
                binding.kind() != Binding.Kind.BUILT_IN
                    || Character.isLetter(binding.name().codePointAt(0)))
        .filter(binding -> Stream.ofNullable(binding.definition()).noneMatch(cursor::touches));
  }

  /** What names joined by dots mean, as in {@code geometry.skew}. */
  Optional<Binding> find(List<String> path) {
    Optional<Binding> found = path.stream().findFirst().map(scope::lookUp);
    for (String name : path.stream().skip(1).toList()) {
      found = found.flatMap(owner -> member(owner, name));
    }
    return found;
  }

  static Optional<Binding> member(Binding owner, String name) {
    return owner.members().stream().filter(member -> member.name().equals(name)).findFirst();
  }
}
