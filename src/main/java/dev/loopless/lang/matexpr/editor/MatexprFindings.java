package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Completions;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Markdown;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Decomposition;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;

/** Shows the values that elaboration gave to names and expressions. */
record MatexprFindings(
    List<Diagnostic> diagnostics,
    Supplier<SymbolTable> table,
    SeenValues samples,
    List<Kernel> kernels,
    Descriptions descriptions)
    implements EditorFindings {
  /** The most shapes that a hint lists for a name in a helper. */
  private static final int MOST_SHAPES = 3;

  private static final Comparator<Tree> SHORTEST_FIRST =
      Comparator.comparingInt(node -> node.span().end() - node.span().start());

  /** A name under the cursor, else the expression there, else a name that ends there. */
  @Override
  public Optional<Remark> hover(Cursor cursor) {
    return nameWhere(cursor::isOn)
        .or(() -> expressionAt(cursor))
        .or(() -> nameWhere(cursor::touches))
        .filter(remark -> !remark.text().isEmpty());
  }

  private Optional<Remark> nameWhere(Predicate<Span> isMeant) {
    return table.get().symbols().stream()
        .flatMap(Symbol::uses)
        .filter(use -> isMeant.test(use.span()))
        .findFirst()
        .map(use -> new Remark(use.span(), describe(use)));
  }

  private String describe(Symbol.Use use) {
    Binding binding = Objects.requireNonNull(table.get().binding(use.span()));
    BindingDocs documentation = BindingDocs.of(binding);
    if (documentation.signatures().isEmpty()) {
      List<SeenValues.Sample> values = valuesOf(use);
      return Markdown.paragraphs(
          Markdown.code("julia", binding.name()),
          values.isEmpty()
              ? "Its shape is not known: no kernel or statement gets this far."
              : descriptions.of(values));
    }
    Optional<String> kernel =
        kernels.stream()
            .filter(each -> each.span().equals(binding.definition()))
            .findFirst()
            .map(descriptions::of);
    Optional<String> result =
        samples
            .nodes()
            .filter(
                node ->
                    node instanceof Tree.Call call
                        && call.callee().span().end() == use.span().end()
                        && call.span().file().equals(use.span().file()))
            .findFirst()
            .map(call -> "This call: " + descriptions.of(samples.at(call.span())));
    return Markdown.paragraphs(documentation.markdown(), kernel.or(() -> result).orElse(""));
  }

  /** Where elaboration did not come, as in a half-written line, a name has its last value above. */
  private List<SeenValues.Sample> valuesOf(Symbol.Use use) {
    List<SeenValues.Sample> here = samples.at(use.span());
    if (!here.isEmpty()) {
      return here;
    }
    return use.symbol().mentions().stream()
        .filter(Symbol.Mention::writes)
        .map(Symbol.Mention::span)
        .filter(
            span -> !span.file().equals(use.span().file()) || span.start() <= use.span().start())
        .reduce((earlier, later) -> later)
        .map(samples::at)
        .orElse(List.of());
  }

  private Optional<Remark> expressionAt(Cursor cursor) {
    return samples
        .nodes()
        .filter(node -> cursor.isOn(node.span()))
        .min(SHORTEST_FIRST)
        .map(
            node ->
                new Remark(
                    node.span(),
                    Markdown.paragraphs(
                        operatorAt(node, cursor)
                            .map(operator -> BindingDocs.of(operator).markdown())
                            .orElse(""),
                        descriptions.of(samples.at(node.span())))));
  }

  private static Optional<Builtin> operatorAt(Tree node, Cursor cursor) {
    if (node instanceof Tree.Call call && call.callee() instanceof Tree.Operator operator) {
      return Builtins.find(operator.name());
    }
    return (node instanceof Tree.Chain chain ? chain.operators() : List.<Tree.Name>of())
        .stream()
            .filter(operator -> cursor.isOn(operator.span()))
            .findFirst()
            .flatMap(operator -> Builtins.find(operator.text().replace(".", "")));
  }

  /** Scalars get no hint: most names are scalars, and a hint on each would hide the matrices. */
  @Override
  public List<Remark> shapes(SourceFile file) {
    List<Remark> hints = new ArrayList<>();
    for (Symbol symbol : table.get().symbols()) {
      for (Symbol.Mention mention : symbol.mentions()) {
        if (mention.writes() && mention.span().file().equals(file)) {
          List<Shape> shapes =
              samples.at(mention.span()).stream()
                  .map(SeenValues.Sample::shape)
                  .filter(Objects::nonNull)
                  .distinct()
                  .toList();
          if (!shapes.stream().allMatch(Shape::isScalar)) {
            hints.add(new Remark(mention.span(), label(shapes)));
          }
        }
      }
    }
    return hints;
  }

  private static String label(List<Shape> shapes) {
    return shapes.stream()
        .limit(MOST_SHAPES)
        .map(Shape::toString)
        .collect(Collectors.joining(" | ", "", shapes.size() > MOST_SHAPES ? " | …" : ""));
  }

  @Override
  public List<CompletionItem> fields(Cursor cursor) {
    Cursor dot = new Cursor(cursor.file(), cursor.offset() - 1);
    return table.get().symbols().stream()
        .flatMap(Symbol::uses)
        .filter(use -> dot.touches(use.span()))
        .flatMap(use -> valuesOf(use).stream())
        .flatMap(sample -> fieldsOf(sample.value()).stream())
        .distinct()
        .map(field -> Completions.item(field, CompletionItemKind.Field))
        .toList();
  }

  private static List<String> fieldsOf(Value value) {
    if (value instanceof Cholesky) {
      return List.of("L", "U");
    } else if (value instanceof Decomposition factors) {
      return factors.fields().names();
    }
    return (value instanceof Struct struct ? struct.fields() : value) instanceof Items items
        ? items.names()
        : List.of();
  }
}
