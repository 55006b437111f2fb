package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why a name from another file or package cannot be used. */
final class ImportErrors {
  private static final int MAX_NOTES = 4;

  private ImportErrors() {}

  static Diagnostic unknownPackage(Tree.Name name, List<String> known) {
    Diagnostic error =
        Diagnostic.error(
            name.span(),
            "the package "
                + name.text()
                + " is not supported; there are "
                + String.join(", ", known));
    return Spelling.nearest(name.text(), known).isPresent()
        ? Spelling.suggest(error, name.text(), known)
        : error.withHelp("declare a Matexpr package under [dependencies] in loopless.toml");
  }

  /**
   * A name with several definitions, none of which comes first.
   *
   * @param offers what each package that can be named has under the name
   */
  static Diagnostic ambiguous(
      Tree.Name name, List<Binding> candidates, Map<String, List<Binding>> offers) {
    Diagnostic error =
        Diagnostic.error(
            name.span(),
            name.text() + " is ambiguous: it is defined in " + candidates.size() + " files");
    for (Binding candidate : candidates.stream().limit(MAX_NOTES).toList()) {
      error = error.withNote(candidate.definition(), "one definition is here");
    }
    List<String> qualified = new ArrayList<>();
    offers.forEach(
        (key, offered) -> {
          if (offered.size() == 1 && candidates.containsAll(offered)) {
            qualified.add(key + "." + name.text());
          }
        });
    return error.withHelp(
        qualified.isEmpty()
            ? "rename one, or move it to a private folder"
            : "write " + String.join(" or ", qualified));
  }

  static Diagnostic notAMember(Tree.Name name, Binding packageName, Index index) {
    Diagnostic error =
        Diagnostic.error(
            name.span(), name.text() + " is not defined in the package " + packageName.name());
    return unshared(name, index)
        .orElseGet(
            () ->
                withDamagedFiles(
                    Spelling.suggest(
                        error, name.text(), index.exported().stream().map(Binding::name).toList()),
                    index,
                    null));
  }

  /** A name that is defined, but where this file does not look. */
  static Optional<Diagnostic> outOfReach(
      Tree.Name name, Map<String, List<Binding>> offers, Index own) {
    String text = name.text();
    return offers.keySet().stream()
        .filter(key -> !offers.getOrDefault(key, List.of()).isEmpty())
        .findFirst()
        .map(
            key ->
                Diagnostic.error(name.span(), text + " is not defined")
                    .withHelp("write " + key + "." + text + ", or add 'using " + key + "'"))
        .or(() -> unshared(name, own));
  }

  private static Optional<Diagnostic> unshared(Tree.Name name, Index index) {
    String text = name.text();
    List<Binding> hidden = index.find(text, Index.Entry::isPrivate);
    if (!hidden.isEmpty()) {
      return Optional.of(
          Diagnostic.error(name.span(), text + " is private, so it is not defined here")
              .withNote(
                  hidden.get(0).definition(),
                  "a private folder is seen only from the folder above it"));
    }
    return index
        .anyGlobal(text)
        .map(
            global ->
                Diagnostic.error(name.span(), text + " is not defined here")
                    .withNote(
                        global.definition(),
                        "this one belongs to its file; only functions and const are shared"));
  }

  static Diagnostic withDamagedFiles(
      Diagnostic undefined, Index index, @Nullable SourceUnit except) {
    Diagnostic error = undefined;
    for (SourceUnit unit :
        index.damaged().stream().filter(unit -> !unit.equals(except)).limit(MAX_NOTES).toList()) {
      Diagnostic damage = unit.errors().get(0);
      error = error.withNote(damage.span(), "this error may hide it: " + damage.message());
    }
    return error;
  }
}
