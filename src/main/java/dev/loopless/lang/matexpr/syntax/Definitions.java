package dev.loopless.lang.matexpr.syntax;

import dev.loopless.grammar.MatexprParser.AssignmentContext;
import dev.loopless.grammar.MatexprParser.CallContext;
import dev.loopless.grammar.MatexprParser.FunctionBlockContext;
import dev.loopless.grammar.MatexprParser.ParenthesesContext;
import dev.loopless.grammar.MatexprParser.PlainContext;
import dev.loopless.grammar.MatexprParser.PowerContext;
import dev.loopless.grammar.MatexprParser.StatementContext;
import dev.loopless.grammar.MatexprParser.SuffixContext;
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

  /** What the header of an anonymous function with keywords calls. */
  static final String NAMELESS = "->";

  private Definitions() {}

  /** Whether a call is all that stands after {@code function} or before {@code =}. */
  static boolean isHeader(CallContext call) {
    ParserRuleContext inner = call.getParent();
    List<SuffixContext> suffixes = ((PowerContext) inner).suffix();
    if (!call.equals(suffixes.get(suffixes.size() - 1))) {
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

  /** Whether parentheses are all that stands after {@code function} or before {@code ->}. */
  static boolean isAnonymousHeader(ParenthesesContext parentheses) {
    ParserRuleContext outer = parentheses.getParent();
    while (outer.getChildCount() == 1 && !(outer instanceof PlainContext)) {
      outer = outer.getParent();
    }
    return outer instanceof PlainContext plain
        && (plain.expression() != null || plain.getParent() instanceof FunctionBlockContext);
  }

  /** A header keeps defaults among its arguments, where a call would take them for keywords. */
  static Tree header(Span span, Tree callee, List<Tree> positional, List<Tree> keywords) {
    List<Tree> parameters = new ArrayList<>(positional);
    parameters.add(new Tree.Operator(span, SEMICOLON));
    parameters.addAll(keywords);
    return new Tree.Call(span, callee, parameters, List.of(), false);
  }

  static Tree assignment(Span span, Tree left, String sign, Tree value) {
    if (left instanceof Tree.Function lambda && lambda.name() == null) {
      // The body of x -> total += x reaches over the assignment.
      Tree body =
          assignment(lambda.body().span().through(value.span()), lambda.body(), sign, value);
      return build(span, null, lambda.signature(), body);
    }
    if (left instanceof Tree.Return exit) {
      // So does return.
      return new Tree.Return(
          span, assignment(exit.value().span().through(value.span()), exit.value(), sign, value));
    } else if (left instanceof Tree.If guard
        && guard.then() instanceof Tree.Return
        && guard.then().span().equals(guard.span())) {
      return new Tree.If(
          span, guard.condition(), assignment(span, guard.then(), sign, value), guard.otherwise());
    } else if (left instanceof Tree.If guard
        && guard.otherwise() instanceof Tree.Return
        && guard.otherwise().span().equals(guard.span())) {
      return new Tree.If(
          span, guard.condition(), guard.then(), assignment(span, guard.otherwise(), sign, value));
    }
    Tree core = left instanceof Tree.Annotated annotated ? annotated.value() : left;
    if (sign.equals("=") && core instanceof Tree.Call) {
      return function(span, left, value);
    }
    boolean dotted = sign.startsWith(".");
    String operator = sign.substring(dotted ? 1 : 0, sign.length() - 1);
    if (!sign.equals("=") && !isPlace(left)) {
      throw cannotAssign(left);
    }
    return new Tree.Assign(span, target(left), operator.isEmpty() ? null : operator, dotted, value);
  }

  private static boolean isPlace(Tree node) {
    return node instanceof Tree.Name || node instanceof Tree.Part;
  }

  private static Tree target(Tree node) {
    if (node instanceof Tree.Tuple tuple) {
      tuple.items().forEach(Definitions::target);
    } else if (!isPlace(node)
        && !(node instanceof Tree.Annotated typed && typed.value() instanceof Tree.Name)) {
      throw cannotAssign(node);
    }
    return node;
  }

  private static DiagnosticException cannotAssign(Tree node) {
    Diagnostic error = Diagnostic.error(node.span(), "this cannot be assigned to");
    if (node instanceof Tree.Bracketed) {
      error = error.withHelp("take several results without brackets: a, b = f(x)");
    } else if (node instanceof Tree.Call call && call.callee() instanceof Tree.Name) {
      error = error.withHelp("index with square brackets: A[1, 2]");
    }
    return new DiagnosticException(error);
  }

  /** Checks that a node is a name, or a tuple of such patterns. */
  static Tree pattern(Tree node) {
    if (node instanceof Tree.Tuple tuple) {
      tuple.items().forEach(Definitions::pattern);
    } else if (!(node instanceof Tree.Name)) {
      throw new DiagnosticException(node.span(), "expected a name");
    }
    return node;
  }

  static Tree anonymous(Span span, Tree parameters, Tree body) {
    if (isNameless(parameters)) {
      return function(span, parameters, body);
    }
    List<Tree> items =
        parameters instanceof Tree.Tuple tuple && tuple.names().isEmpty()
            ? tuple.items()
            : List.of(parameters);
    return build(span, null, signature(items, List.of(), null), body);
  }

  private static boolean isNameless(Tree header) {
    return header instanceof Tree.Call call
        && call.callee() instanceof Tree.Operator mark
        && mark.name().equals(NAMELESS);
  }

  static Tree function(Span span, Tree written, Tree body) {
    Tree header = written;
    List<Tree.TypeVariable> variables = new ArrayList<>();
    while (header instanceof Tree.Call clause
        && clause.callee() instanceof Tree.Operator operator
        && operator.name().equals(WHERE_CLAUSE)) {
      List<Tree> parts = clause.arguments();
      variables.add(
          new Tree.TypeVariable((Tree.Name) parts.get(1), parts.size() > 2 ? parts.get(2) : null));
      header = parts.get(0);
    }
    Tree resultType = null;
    if (header instanceof Tree.Annotated annotated) {
      resultType = annotated.type();
      header = annotated.value();
    }
    if (!(header instanceof Tree.Call call)) {
      return anonymous(span, header, body);
    } else if (isNameless(call)) {
      return build(span, null, signature(call.arguments(), variables, resultType), body);
    } else if (call.callee() instanceof Tree.Name name) {
      return build(span, name, signature(call.arguments(), variables, resultType), body);
    }
    List<Tree> parameters = new ArrayList<>(call.arguments());
    Tree callee = call.callee();
    if (callee instanceof Tree.Field owner) {
      // Nothing is printed by a kernel, so how a type is shown does not matter.
      return owner.span().text().equals("Base.show")
          ? new Tree.Block(span, List.of())
          : new Tree.Method(
              span, owner, build(span, null, signature(parameters, variables, resultType), body));
    } else if (callee instanceof Tree.Instance) {
      Span place = callee.span();
      Tree type = new Tree.Instance(place, new Tree.Operator(place, "Type"), List.of(callee));
      callee = new Tree.Annotated(place, new Tree.Name(place, "_"), type);
    } else if (callee instanceof Tree.Operator) {
      throw cannotAssign(call);
    } else if (!(callee instanceof Tree.Annotated)) {
      throw new DiagnosticException(callee.span(), "a function's name is a plain name");
    }
    parameters.add(0, callee);
    return new Tree.Method(
        span, null, build(span, null, signature(parameters, variables, resultType), body));
  }

  static Tree type(
      Span span,
      Tree.Name name,
      Tree.TypeKind kind,
      List<Tree.TypeVariable> variables,
      @Nullable Tree supertype,
      List<Tree> lines) {
    List<Tree.Parameter> fields = new ArrayList<>();
    List<Tree> constructors = new ArrayList<>();
    for (Tree line : lines) {
      Tree typed = line instanceof Tree.Assign assign ? assign.target() : line;
      Tree field = typed instanceof Tree.Annotated annotated ? annotated.value() : typed;
      if (line instanceof Tree.Broken) {
        return new Tree.Broken(span, List.of(name));
      } else if (kind == Tree.TypeKind.ABSTRACT_TYPE) {
        throw new DiagnosticException(line.span(), "an abstract type has no fields");
      } else if (line instanceof Tree.Method
          || (line instanceof Tree.Function function && function.title().equals(name.text()))) {
        constructors.add(line);
      } else if (typed instanceof Tree.Annotated annotated
          && mentions(annotated.type(), name.text())) {
        throw new DiagnosticException(
            annotated.type().span(), "a struct that holds itself is not supported");
      } else if (field instanceof Tree.Name) {
        fields.add(parameter(line));
      } else {
        throw new DiagnosticException(
            line.span(), "expected a field, as in mass::Float64, or a constructor");
      }
    }
    Tree.Signature layout = new Tree.Signature(List.of(), fields, variables, supertype);
    return new Tree.TypeDefinition(
        span,
        name,
        kind,
        build(span, null, layout, new Tree.Block(span, List.of())),
        false,
        constructors);
  }

  private static boolean mentions(Tree node, String name) {
    return (node instanceof Tree.Name own && own.text().equals(name))
        || node.children().stream().anyMatch(child -> mentions(child, name));
  }

  private static Tree.Function build(
      Span span, Tree.@Nullable Name name, Tree.Signature signature, Tree body) {
    if (body instanceof Tree.Block block
        && !block.statements().isEmpty()
        && block.statements().get(0) instanceof Tree.Declare declare) {
      List<Tree> rest = block.statements().subList(1, block.statements().size());
      Tree remainder = new Tree.Block(block.span(), rest);
      return new Tree.Function(
          span, name, signature, declare.declarations(), remainder, false, false, "");
    }
    return new Tree.Function(span, name, signature, List.of(), body, false, false, "");
  }

  private static Tree.Signature signature(
      List<Tree> items, List<Tree.TypeVariable> variables, @Nullable Tree resultType) {
    List<Tree.Parameter> positional = new ArrayList<>();
    List<Tree.Parameter> keywords = new ArrayList<>();
    List<Tree.Parameter> current = positional;
    for (Tree item : items) {
      if (item instanceof Tree.Operator mark && mark.name().equals(SEMICOLON)) {
        current = keywords;
      } else {
        if (!current.isEmpty() && current.get(current.size() - 1).takesRest()) {
          throw new DiagnosticException(item.span(), "an argument with ... must come last");
        }
        current.add(parameter(item));
      }
    }
    for (int i = 1; i < positional.size(); i++) {
      if (positional.get(i - 1).defaultValue() != null
          && positional.get(i).defaultValue() == null
          && !positional.get(i).takesRest()) {
        throw new DiagnosticException(
            positional.get(i).target().span(), "arguments with defaults must come last");
      }
    }
    return new Tree.Signature(positional, keywords, variables, resultType);
  }

  private static Tree.Parameter parameter(Tree item) {
    if (item instanceof Tree.Splat rest) {
      Tree.Parameter each = parameter(rest.items());
      return new Tree.Parameter(new Tree.Splat(rest.span(), each.target()), each.type(), null);
    }
    Tree defaultValue = item instanceof Tree.Assign assign ? assign.value() : null;
    Tree typed = item instanceof Tree.Assign assign ? assign.target() : item;
    Tree target = typed instanceof Tree.Annotated annotated ? annotated.value() : typed;
    if (!(target instanceof Tree.Name || target instanceof Tree.Tuple)) {
      throw new DiagnosticException(
          Diagnostic.error(item.span(), "expected the name of an argument")
              .withHelp("f(…) = … defines a function; index with square brackets: A[1, 2] = …"));
    }
    Tree type = typed instanceof Tree.Annotated annotated ? annotated.type() : null;
    return new Tree.Parameter(pattern(target), type, defaultValue);
  }

  /** A statement with the docstring before it, which only a function or a type keeps. */
  static Tree documented(Tree node, String docstring) {
    if (node instanceof Tree.TypeDefinition t) {
      Tree.Function layout = (Tree.Function) documented(t.layout(), docstring);
      return new Tree.TypeDefinition(
          t.span(), t.name(), t.kind(), layout, t.hasKeywords(), t.constructors());
    }
    return node instanceof Tree.Function f
        ? new Tree.Function(
            f.span(),
            f.name(),
            f.signature(),
            f.declarations(),
            f.body(),
            f.isKernel(),
            f.isOutOfLine(),
            docstring)
        : node;
  }
}
