package dev.loopless.lang.matexpr.syntax;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros of the language, each of which rewrites the statement after it. */
public final class Macros {
  /** Hints to Julia's compiler, which change no value. */
  private static final List<String> HINTS =
      List.of(
          "@eval",
          "@inline",
          "@inbounds",
          "@simd",
          "@fastmath",
          "@propagate_inbounds",
          "@pure",
          "@boundscheck");

  /** The builder marks the indices under it as it makes them. */
  static final String VIEWS = "@views";

  /** It becomes a call of an operator of this name. */
  public static final String SHOW = "@show";

  /** It stands where the name of a type does, so the parser is given it as a name. */
  static final String NAMED_TUPLE = "@NamedTuple";

  public static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  "@matexpr",
                  "@declare",
                  "@assert",
                  "@noinline",
                  "@.",
                  "@kwdef",
                  "@view",
                  VIEWS,
                  SHOW),
              HINTS.stream())
          .toList();

  private Macros() {}

  static Tree expand(Tree.Name macro, Span span, Tree operand, @Nullable String message) {
    if (message != null && !macro.text().equals("@assert")) {
      throw new DiagnosticException(span, "only @assert takes a message");
    }
    return switch (macro.text()) {
      case "@matexpr" -> kernel(span, operand);
      case "@declare" -> Declarations.read(span, operand);
      case "@assert" -> assertion(span, operand, message);
      case "@." -> dotted(operand);
      case "@noinline" ->
          operand instanceof Tree.Function f
              ? new Tree.Function(
                  span, f.name(), f.signature(), f.declarations(), f.body(), f.isKernel(), true, "")
              : operand;
      case "@kwdef" -> withKeywords(span, operand);
      case SHOW -> shown(span, new Tree.Operator(macro.span(), SHOW), operand);
      case VIEWS -> operand;
      default -> {
        if (HINTS.contains(macro.text())) {
          yield operand;
        }
        throw new DiagnosticException(
            Spelling.suggest(
                Diagnostic.error(macro.span(), "the macro " + macro.text() + " is not supported"),
                macro.text(),
                NAMES));
      }
    };
  }

  /**
   * A macro that takes one operand and not a statement: {@code @view}, or {@code @SVector} and its
   * kin.
   */
  static Tree onOperand(Tree.Name macro, Tree operand) {
    if (!macro.text().equals("@view")) {
      Tree type =
          new Tree.Operator(macro.span(), macro.text().startsWith("@S") ? "SArray" : "MArray");
      return new Tree.TypedArray(macro.span().through(operand.span()), type, operand);
    } else if (operand instanceof Tree.Index index) {
      return new Tree.Index(index.span(), index.target(), index.indices(), true);
    }
    throw new DiagnosticException(
        operand.span(), "@view goes before an index, as in @view A[:, 1]");
  }

  /**
   * {@code T{…}}, where {@code @NamedTuple{a::A, b}} is {@code NamedTuple{(:a, :b), Tuple{A,
   * Any}}}.
   */
  static Tree instance(Span span, Tree type, List<Tree> parameters) {
    if (!(type instanceof Tree.Name macro) || !macro.text().equals(NAMED_TUPLE)) {
      return new Tree.Instance(span, type, parameters);
    }
    Span place = macro.span();
    List<Tree> names = new ArrayList<>();
    List<Tree> types = new ArrayList<>();
    for (Tree field : parameters) {
      Tree.Annotated typed =
          field instanceof Tree.Annotated given
              ? given
              : new Tree.Annotated(field.span(), field, new Tree.Operator(place, "Any"));
      if (!(typed.value() instanceof Tree.Name name)) {
        throw new DiagnosticException(field.span(), "a field is written as in mass::Float64");
      }
      names.add(new Tree.Symbol(name.span(), name.text()));
      types.add(typed.type());
    }
    return new Tree.Instance(
        span,
        new Tree.Operator(place, "NamedTuple"),
        List.of(
            new Tree.Tuple(span, names, List.of()),
            new Tree.Instance(span, new Tree.Operator(place, "Tuple"), types)));
  }

  /** {@code @show a b} shows each in turn. The parser is given a comma between the two. */
  private static Tree shown(Span span, Tree show, Tree operand) {
    if (operand instanceof Tree.Tuple tuple
        && tuple.items().size() > 1
        && !span.file()
            .slice(
                /* start= */ tuple.items().get(0).span().end(),
                /* end= */ tuple.items().get(1).span().start())
            .contains(",")) {
      return new Tree.Block(
          span, tuple.items().stream().map(item -> shown(span, show, item)).toList());
    }
    return new Tree.Call(span, show, List.of(operand), List.of(), false);
  }

  private static Tree withKeywords(Span span, Tree operand) {
    if (!(operand instanceof Tree.TypeDefinition t) || t.kind() == Tree.TypeKind.ABSTRACT_TYPE) {
      throw new DiagnosticException(span, "@kwdef goes before a struct");
    }
    return new Tree.TypeDefinition(span, t.name(), t.kind(), t.layout(), true, t.constructors());
  }

  private static Tree kernel(Span span, Tree operand) {
    if (!(operand instanceof Tree.Function f) || f.name() == null) {
      throw new DiagnosticException(
          span, "@matexpr goes before the definition of a named function");
    }
    return new Tree.Function(
        span, f.name(), f.signature(), f.declarations(), f.body(), true, f.isOutOfLine(), "");
  }

  private static Tree assertion(Span span, Tree operand, @Nullable String message) {
    return operand instanceof Tree.Tuple pair
            && pair.items().size() == 2
            && pair.items().get(1) instanceof Tree.Text text
        ? new Tree.Assert(span, pair.items().get(0), text.text())
        : new Tree.Assert(span, operand, message);
  }

  /** What {@code @.} does: gives every call, operator and assignment a dot. */
  private static Tree dotted(Tree node) {
    if (node instanceof Tree.Assign assign) {
      return new Tree.Assign(
          assign.span(), assign.target(), assign.operator(), true, dotted(assign.value()));
    } else if (node instanceof Tree.Call call) {
      boolean isSyntax =
          call.callee() instanceof Tree.Operator operator
              && (operator.name().equals("adjoint") || operator.name().equals(":"));
      return new Tree.Call(
          call.span(), call.callee(), dotted(call.arguments()), call.keywords(), !isSyntax);
    } else if (node instanceof Tree.Chain chain) {
      List<Tree.Name> operators =
          chain.operators().stream()
              .map(op -> op.text().startsWith(".") ? op : new Tree.Name(op.span(), "." + op.text()))
              .toList();
      return new Tree.Chain(chain.span(), dotted(chain.operands()), operators, chain.compares());
    } else if (node instanceof Tree.Block block) {
      return new Tree.Block(block.span(), dotted(block.statements()));
    } else if (node instanceof Tree.Index index) {
      return new Tree.Index(
          index.span(), dotted(index.target()), dotted(index.indices()), index.isView());
    } else if (node instanceof Tree.Field || node.children().isEmpty()) {
      return node;
    }
    throw new DiagnosticException(node.span(), "@. is supported on operators and calls only");
  }

  private static List<Tree> dotted(List<Tree> nodes) {
    return nodes.stream().map(Macros::dotted).toList();
  }
}
