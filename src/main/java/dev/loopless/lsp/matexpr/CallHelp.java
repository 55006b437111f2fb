package dev.loopless.lsp.matexpr;

import dev.loopless.lsp.analysis.Cursor;
import dev.loopless.lsp.analysis.Signatures;
import dev.loopless.matexpr.Program;
import dev.loopless.matexpr.resolve.Binding;
import dev.loopless.matexpr.resolve.Scope;
import dev.loopless.matexpr.syntax.Declarations;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.SignatureHelp;

/** Finds the call that is being written, and the ways in which it may go on. */
final class CallHelp {
  private CallHelp() {}

  static Optional<SignatureHelp> at(Program program, Surroundings around) {
    for (Surroundings.Bracket call : around.brackets()) {
      List<Usage> usages = usages(program, around, call);
      if (!usages.isEmpty()) {
        return Optional.of(help(usages, call));
      }
    }
    return Optional.empty();
  }

  static List<Usage> usages(Program program, Surroundings around, Surroundings.Bracket call) {
    if (around.inDeclare()) {
      List<Usage> declarations =
          Declarations.FORMS.stream()
              .flatMap(form -> Usage.of(form.signature(), form.documentation()).stream())
              .filter(usage -> call.callee().equals(List.of(usage.name())))
              .toList();
      if (!declarations.isEmpty()) {
        return declarations;
      }
    }
    return lookUp(program, around.cursor(), call.callee()).map(Usage::of).orElse(List.of());
  }

  /** What names joined by dots mean at a cursor. */
  static Optional<Binding> lookUp(Program program, Cursor cursor, List<String> path) {
    Scope scope = program.resolution().scopeAt(cursor.file(), cursor.offset());
    return path.size() == 1 ? Optional.ofNullable(scope.lookUp(path.get(0))) : Optional.empty();
  }

  private static SignatureHelp help(List<Usage> usages, Surroundings.Bracket call) {
    Usage fitting =
        usages.stream()
            .filter(usage -> usage.parameterFor(call) >= 0)
            .findFirst()
            .orElse(usages.get(0));
    int active = fitting.parameterFor(call);
    return new SignatureHelp(
        usages.stream()
            .map(usage -> Signatures.of(usage.label(), usage.parameters(), usage.documentation()))
            .toList(),
        usages.indexOf(fitting),
        active < 0 ? fitting.parameters().size() : active);
  }
}
