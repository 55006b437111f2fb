package dev.loopless.lang.matexpr.syntax;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros of the language, each of which rewrites the statement after it. */
public final class Macros {
  /** Hints to Julia's compiler, which change no value. */
  private static final List<String> HINTS =
      List.of("@eval", "@inline", "@noinline", "@inbounds", "@simd", "@fastmath");

  public static final List<String> NAMES =
      Stream.concat(Stream.of("@matexpr", "@declare", "@assert", "@."), HINTS.stream()).toList();

  private Macros() {}

  static Node expand(Node.Name macro, Span span, Node operand, @Nullable String message) {
    if (message != null && !macro.text().equals("@assert")) {
      throw new DiagnosticException(span, "only @assert takes a message");
    }
    return switch (macro.text()) {
      case "@matexpr" -> kernel(span, operand);
      case "@declare" -> Declarations.read(span, operand);
      case "@assert" -> assertion(span, operand, message);
      case "@." -> dotted(operand);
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

  private static Node kernel(Span span, Node operand) {
    if (!(operand instanceof Node.Function f) || f.name() == null) {
      throw new DiagnosticException(
          span, "@matexpr goes before the definition of a named function");
    }
    return new Node.Function(span, f.name(), f.signature(), f.declarations(), f.body(), true, "");
  }

  private static Node assertion(Span span, Node operand, @Nullable String message) {
    return operand instanceof Node.Tuple pair
            && pair.items().size() == 2
            && pair.items().get(1) instanceof Node.Text text
        ? new Node.Assert(span, pair.items().get(0), text.text())
        : new Node.Assert(span, operand, message);
  }

  /** What {@code @.} does: gives every call, operator and assignment a dot. */
  private static Node dotted(Node node) {
    if (node instanceof Node.Assign assign) {
      return new Node.Assign(
          assign.span(), assign.target(), assign.operator(), true, dotted(assign.value()));
    } else if (node instanceof Node.Call call) {
      boolean isSyntax =
          call.callee() instanceof Node.Operator operator
              && (operator.name().equals("adjoint") || operator.name().equals(":"));
      return new Node.Call(
          call.span(), call.callee(), dotted(call.arguments()), call.keywords(), !isSyntax);
    } else if (node instanceof Node.Chain chain) {
      List<Node.Name> operators =
          chain.operators().stream()
              .map(op -> op.text().startsWith(".") ? op : new Node.Name(op.span(), "." + op.text()))
              .toList();
      return new Node.Chain(chain.span(), dotted(chain.operands()), operators, chain.compares());
    } else if (node instanceof Node.Block block) {
      return new Node.Block(block.span(), dotted(block.statements()));
    } else if (node instanceof Node.Index index) {
      return new Node.Index(index.span(), dotted(index.target()), dotted(index.indices()));
    } else if (node instanceof Node.Field || node.children().isEmpty()) {
      return node;
    }
    throw new DiagnosticException(node.span(), "@. is supported on operators and calls only");
  }

  private static List<Node> dotted(List<Node> nodes) {
    return nodes.stream().map(Macros::dotted).toList();
  }
}
