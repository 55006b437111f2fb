package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Signatures;
import dev.loopless.lang.matexpr.syntax.Declarations;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.SignatureHelp;

/** Finds the call that is being written, and the ways in which it may go on. */
final class CallHelp {
  private CallHelp() {}

  static Optional<SignatureHelp> at(VisibleNames names, Surroundings around) {
    for (Surroundings.Bracket call : around.brackets()) {
      List<Usage> usages = usages(names, around, call);
      if (!usages.isEmpty()) {
        return Optional.of(help(usages, call));
      }
    }
    return Optional.empty();
  }

  static List<Usage> usages(VisibleNames names, Surroundings around, Surroundings.Bracket call) {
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
    return names.find(call.callee()).map(Usage::of).orElse(List.of());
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
