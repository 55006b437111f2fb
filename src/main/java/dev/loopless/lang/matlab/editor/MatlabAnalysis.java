package dev.loopless.lang.matlab.editor;

import dev.loopless.front.api.Backend;
import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.api.EntryCall;
import dev.loopless.front.api.editor.Completions;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Heading;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.lang.matlab.builtin.MatlabBuiltins;
import dev.loopless.lang.matlab.kernel.MatlabProgram;
import dev.loopless.lang.matlab.resolve.MatlabNames;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.MatlabFile;
import dev.loopless.lang.matlab.syntax.MatlabSyntax;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;

/** A MATLAB file with its names resolved. */
public final class MatlabAnalysis implements EditorAnalysis {
  private static final Pattern LAST_NAME = Pattern.compile("(?<![\\w.])\\w*+$");

  private final SourceFile file;
  private final List<Backend> backends;
  private final boolean isEntryPoint;
  private final Sources sourcesOfCheck;
  private final List<Diagnostic> errors;
  private final MatlabNames names;
  private final MatlabSymbols symbols;

  public MatlabAnalysis(SourceFile file, EditorContext context) {
    this.file = file;
    backends = context.backends();
    isEntryPoint = context.isEntryPoint();
    sourcesOfCheck = context.separateSources();
    EntryCall call = backends.get(0).call();
    MatlabNames strict = new MatlabProgram(file, context.sources(), call).names();
    errors = strict.errors();
    names =
        strict.main().errors().isEmpty()
            ? strict
            : new MatlabProgram(file, new Lenient(context.sources()), call).names();
    symbols = new MatlabSymbols(names);
  }

  /** Sources whose trees leave out the lines with errors, so that the rest keeps its meaning. */
  private record Lenient(Sources sources) implements Sources {
    @Override
    public SourceFile read(Path path) {
      return sources.read(path);
    }

    @Override
    public List<String> list(Path folder) {
      return sources.list(folder);
    }

    @Override
    public Optional<SourcePackage> packageOf(Path file) {
      return sources.packageOf(file);
    }

    @Override
    public <T> T parse(SourceFile file, Class<T> tree, Function<SourceFile, T> parser) {
      T parsed = sources.parse(file, tree, parser);
      return parsed instanceof MatlabFile syntax && !syntax.errors().isEmpty()
          ? tree.cast(MatlabSyntax.parseAroundErrors(file))
          : parsed;
    }
  }

  /** Each file is a program of its own, whose symbols are only those that it mentions. */
  @Override
  public List<SourceFile> files() {
    return List.of(file);
  }

  @Override
  public List<Diagnostic> errors() {
    return errors;
  }

  @Override
  public List<Symbol> symbols() {
    return symbols.symbols();
  }

  @Override
  public List<Heading> headings(SourceFile shown) {
    return MatlabOutline.of(names);
  }

  /** The diagnostics are those of all the file's entry points, and the sizes the first one's. */
  @Override
  public EditorFindings check() {
    SeenForms seen = new SeenForms(file);
    List<Diagnostic> diagnostics = new ArrayList<>(errors);
    if (errors.isEmpty() && (isEntryPoint || names.main().isFunctionFile())) {
      List<Diagnostic> found = check(backends.get(0), seen);
      diagnostics.addAll(isEntryPoint ? found : asAdvice(found, seen));
      backends.stream()
          .skip(1)
          .forEach(other -> diagnostics.addAll(check(other, new SeenForms(file))));
    }
    return new MatlabFindings(diagnostics.stream().distinct().toList(), symbols, seen);
  }

  private List<Diagnostic> check(Backend backend, SeenForms seen) {
    Elaboration pass = backend.start(new MatlabProgram(file, sourcesOfCheck, backend.call(), seen));
    List<Diagnostic> diagnostics = new ArrayList<>();
    try {
      var kernels = pass.kernels();
      if (isEntryPoint) {
        backend.check(kernels, pass.log());
      }
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    }
    diagnostics.addAll(pass.log().errors());
    diagnostics.addAll(pass.log().warnings());
    return pass.log().sorted(diagnostics);
  }

  /**
   * Nobody has asked to compile a file that is no entry point, and it may be valid MATLAB whatever
   * is refused in it. So a refusal is a warning, and only in a function that declares its inputs.
   */
  private List<Diagnostic> asAdvice(List<Diagnostic> found, SeenForms seen) {
    List<Span> inputs =
        names.main().functions().get(0).inputs().stream()
            .filter(input -> !input.text().equals("varargin"))
            .map(Identifier::span)
            .toList();
    if (seen.places()
        .map(symbols.meanings()::get)
        .noneMatch(
            name ->
                name != null && name.definition() != null && inputs.contains(name.definition()))) {
      return List.of();
    }
    return found.stream()
        .filter(each -> each.severity() == Diagnostic.Severity.ERROR)
        .map(
            each ->
                new Diagnostic(
                    Diagnostic.Severity.WARNING, each.span(), each.message(), each.notes()))
        .toList();
  }

  /** The names in scope, then the built-ins. Nothing is offered after a dot or in a comment. */
  @Override
  public Completions completions(Cursor cursor) {
    Matcher typed = LAST_NAME.matcher(cursor.lineSoFar());
    if (!typed.find() || cursor.lineSoFar().contains("%")) {
      return Completions.none(cursor);
    }
    Map<String, CompletionItem> items = new LinkedHashMap<>();
    innermost(names.mainRoutines(), cursor)
        .map(Routine::scope)
        .ifPresent(
            scope ->
                names
                    .visibleNames(scope)
                    .forEach(
                        name ->
                            items.put(
                                name,
                                Completions.item(
                                    name,
                                    scope.variable(name).isPresent()
                                        ? CompletionItemKind.Variable
                                        : CompletionItemKind.Function))));
    for (String name : new TreeSet<>(MatlabBuiltins.names())) {
      var row = MatlabBuiltins.named(name);
      items.putIfAbsent(
          name,
          Completions.item(
              name, CompletionItemKind.Function, row.signature(), row.documentation()));
    }
    return new Completions(cursor.back(typed.group().length()), List.copyOf(items.values()));
  }

  /** A function without an {@code end} reaches to the next one. */
  private static Optional<Routine> innermost(List<Routine> routines, Cursor cursor) {
    return routines.stream()
        .filter(routine -> routine.definition().span().start() <= cursor.offset())
        .reduce((earlier, later) -> later)
        .map(
            routine ->
                innermost(routine.nested(), cursor)
                    .filter(nested -> cursor.touches(nested.definition().span()))
                    .orElse(routine));
  }
}
