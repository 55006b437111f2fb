package dev.loopless.lang.matexpr.syntax;

import dev.loopless.grammar.MatexprParser.AssignmentContext;
import dev.loopless.grammar.MatexprParser.CallContext;
import dev.loopless.grammar.MatexprParser.FunctionBlockContext;
import dev.loopless.grammar.MatexprParser.PlainContext;
import dev.loopless.grammar.MatexprParser.PowerContext;
import dev.loopless.grammar.MatexprParser.StatementContext;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads assignments and function definitions. As in Julia, their left sides are parsed as
 * expressions, and only what follows tells what they are.
 */
final class Definitions {
  /** The operator of {@code header where T <: Bound}, which only a definition takes. */
  static final String WHERE_CLAUSE = "where";

  /** Stands between a header's positional and keyword parameters. */
  private static final String SEMICOLON = ";";

  private Definitions() {}

  /** Whether a call is all that stands after {@code function} or before {@code =}. */
  static boolean isHeader(CallContext call) {
    ParserRuleContext inner = call.getParent();
    if (!call.equals(((PowerContext) inner).suffix(0))
        || ((PowerContext) inner).suffix(1) != null) {
      return false;
    }
    ParserRuleContext outer = inner.getParent();
    while (!(outer instanceof StatementContext)
        && (outer.getChildCount() == 1 || outer instanceof PlainContext)) {
      outer = outer.getParent();
    }
    return outer instanceof FunctionBlockContext
        || (outer instanceof AssignmentContext assignment && assignment.ASSIGN() != null);
  }

  /** A header keeps defaults among its arguments, where a call would take them for keywords. */
  static Node header(Span span, Node callee, List<Node> positional, List<Node> keywords) {
    List<Node> parameters = new ArrayList<>(positional);
    parameters.add(new Node.Operator(span, SEMICOLON));
    parameters.addAll(keywords);
    return new Node.Call(span, callee, parameters, List.of(), false);
  }

  static Node assignment(Span span, Node left, String sign, Node value) {
    if (left instanceof Node.Function lambda && lambda.name() == null) {
      // The body of x -> total += x reaches over the assignment.
      Node body =
          assignment(lambda.body().span().through(value.span()), lambda.body(), sign, value);
      return build(span, null, lambda.signature(), body);
    }
    Node core = left instanceof Node.Annotated annotated ? annotated.value() : left;
    if (sign.equals("=") && core instanceof Node.Call) {
      return function(span, left, value);
    }
    boolean dotted = sign.startsWith(".");
    String operator = sign.substring(dotted ? 1 : 0, sign.length() - 1);
    if (!sign.equals("=") && !isPlace(left)) {
      throw cannotAssign(left);
    }
    return new Node.Assign(span, target(left), operator.isEmpty() ? null : operator, dotted, value);
  }

  private static boolean isPlace(Node node) {
    return node instanceof Node.Name || node instanceof Node.Index || node instanceof Node.Field;
  }

  private static Node target(Node node) {
    if (node instanceof Node.Tuple tuple) {
      tuple.items().forEach(Definitions::target);
    } else if (!isPlace(node)
        && !(node instanceof Node.Annotated typed && typed.value() instanceof Node.Name)) {
      throw cannotAssign(node);
    }
    return node;
  }

  private static DiagnosticException cannotAssign(Node node) {
    Diagnostic error = Diagnostic.error(node.span(), "this cannot be assigned to");
    if (node instanceof Node.Listing || node instanceof Node.Rows) {
      error = error.withHelp("take several results without brackets: a, b = f(x)");
    } else if (node instanceof Node.Call call && call.callee() instanceof Node.Name) {
      error = error.withHelp("index with square brackets: A[1, 2]");
    }
    return new DiagnosticException(error);
  }

  /** Checks that a node is a name, or a tuple of such patterns. */
  static Node pattern(Node node) {
    if (node instanceof Node.Tuple tuple) {
      tuple.items().forEach(Definitions::pattern);
    } else if (!(node instanceof Node.Name)) {
      throw new DiagnosticException(node.span(), "expected a name");
    }
    return node;
  }

  static Node anonymous(Span span, Node parameters, Node body) {
    List<Node> items =
        parameters instanceof Node.Tuple tuple && tuple.names().isEmpty()
            ? tuple.items()
            : List.of(parameters);
    return build(span, null, signature(items, List.of(), null), body);
  }

  static Node function(Span span, Node written, Node body) {
    Node header = written;
    List<Node.TypeVariable> variables = new ArrayList<>();
    while (header instanceof Node.Call clause
        && clause.callee() instanceof Node.Operator operator
        && operator.name().equals(WHERE_CLAUSE)) {
      List<Node> parts = clause.arguments();
      variables.add(
          new Node.TypeVariable((Node.Name) parts.get(1), parts.size() > 2 ? parts.get(2) : null));
      header = parts.get(0);
    }
    Node resultType = null;
    if (header instanceof Node.Annotated annotated) {
      resultType = annotated.type();
      header = annotated.value();
    }
    if (!(header instanceof Node.Call call)) {
      return anonymous(span, header, body);
    } else if (call.callee() instanceof Node.Name name) {
      return build(span, name, signature(call.arguments(), variables, resultType), body);
    }
    throw call.callee() instanceof Node.Operator
        ? cannotAssign(call)
        : new DiagnosticException(call.callee().span(), "a function's name is a plain name");
  }

  private static Node build(
      Span span, Node.@Nullable Name name, Node.Signature signature, Node body) {
    if (body instanceof Node.Block block
        && !block.statements().isEmpty()
        && block.statements().get(0) instanceof Node.Declare declare) {
      List<Node> rest = block.statements().subList(1, block.statements().size());
      Node remainder = new Node.Block(block.span(), rest);
      return new Node.Function(span, name, signature, declare.declarations(), remainder, false, "");
    }
    return new Node.Function(span, name, signature, List.of(), body, false, "");
  }

  private static Node.Signature signature(
      List<Node> items, List<Node.TypeVariable> variables, @Nullable Node resultType) {
    List<Node.Parameter> positional = new ArrayList<>();
    List<Node.Parameter> keywords = new ArrayList<>();
    List<Node.Parameter> current = positional;
    for (Node item : items) {
      if (item instanceof Node.Operator mark && mark.name().equals(SEMICOLON)) {
        current = keywords;
      } else {
        current.add(parameter(item));
      }
    }
    for (int i = 1; i < positional.size(); i++) {
      if (positional.get(i - 1).defaultValue() != null
          && positional.get(i).defaultValue() == null) {
        throw new DiagnosticException(
            positional.get(i).target().span(), "arguments with defaults must come last");
      }
    }
    return new Node.Signature(positional, keywords, variables, resultType);
  }

  private static Node.Parameter parameter(Node item) {
    Node defaultValue = item instanceof Node.Assign assign ? assign.value() : null;
    Node typed = item instanceof Node.Assign assign ? assign.target() : item;
    Node target = typed instanceof Node.Annotated annotated ? annotated.value() : typed;
    if (target instanceof Node.Splat) {
      throw new DiagnosticException(
          item.span(), "a variable number of arguments (varargs) is not supported");
    } else if (!(target instanceof Node.Name || target instanceof Node.Tuple)) {
      throw new DiagnosticException(
          Diagnostic.error(item.span(), "expected the name of an argument")
              .withHelp("f(…) = … defines a function; index with square brackets: A[1, 2] = …"));
    }
    Node type = typed instanceof Node.Annotated annotated ? annotated.type() : null;
    return new Node.Parameter(pattern(target), type, defaultValue);
  }

  /** A statement with the docstring before it, which only a function keeps. */
  static Node documented(Node node, String docstring) {
    return node instanceof Node.Function f
        ? new Node.Function(
            f.span(), f.name(), f.signature(), f.declarations(), f.body(), f.isKernel(), docstring)
        : node;
  }
}
