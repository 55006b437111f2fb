package dev.loopless.lang.let;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;

/** The typing rules. Later passes assume a program that has passed them. */
public final class TypeChecker implements Expr.Visitor<Type> {
  /** Spelling advice reads every visible name, so a flood of errors would be quadratic. */
  private static final int MAX_ERRORS = 20;

  private final Scope<Type> scope = new Scope<>();
  private final List<Diagnostic> errors = new ArrayList<>();

  private TypeChecker() {}

  /**
   * The program's type. An ill-typed part counts as {@code ANY}, so each fault is reported once.
   */
  public static Type check(Expr program) {
    TypeChecker checker = new TypeChecker();
    Type type = checker.visit(program);
    if (!checker.errors.isEmpty()) {
      throw new DiagnosticException(checker.errors);
    }
    return type;
  }

  @Override
  public Type literal(Expr.Literal literal) {
    return literal.value().type();
  }

  @Override
  public Type variable(Expr.Variable variable) {
    if (scope.names().contains(variable.name())) {
      return scope.get(variable.name());
    }
    List<String> known = new ArrayList<>(scope.names());
    known.addAll(List.of("true", "false", "error"));
    Diagnostic unbound = Diagnostic.error(variable.span(), "unbound name " + variable.name());
    return report(Spelling.suggest(unbound, variable.name(), known));
  }

  @Override
  public Type binary(Expr.Binary binary) {
    return switch (binary.operator()) {
      case ADD -> {
        require(binary.left(), Type.INT, "an operand of '+'");
        require(binary.right(), Type.INT, "an operand of '+'");
        yield Type.INT;
      }
      case EQUAL -> {
        common(binary.left(), binary.right(), "the operands of '=='");
        yield Type.BOOL;
      }
    };
  }

  @Override
  public Type let(Expr.Let let) {
    return scope.with(let.name(), visit(let.value()), () -> visit(let.body()));
  }

  @Override
  public Type choice(Expr.If choice) {
    require(choice.condition(), Type.BOOL, "the condition of 'if'");
    return common(choice.yes(), choice.no(), "the branches of 'if'");
  }

  @Override
  public Type print(Expr.Print print) {
    return visit(print.operand());
  }

  @Override
  public Type fail(Expr.Fail fail) {
    return Type.ANY;
  }

  private void require(Expr expr, Type wanted, String role) {
    Type type = visit(expr);
    if (!type.fits(wanted)) {
      report(
          Diagnostic.error(
              expr.span(),
              role + " must be " + wanted.description() + ", but this is " + type.description()));
    }
  }

  private Type common(Expr first, Expr second, String roles) {
    Type one = visit(first);
    Type other = visit(second);
    return one.join(other)
        .orElseGet(
            () ->
                report(
                    Diagnostic.error(
                            second.span(),
                            roles + " must have the same type, but this is " + other.description())
                        .withNote(first.span(), "and this is " + one.description())));
  }

  private Type report(Diagnostic error) {
    errors.add(error);
    if (errors.size() == MAX_ERRORS) {
      throw new DiagnosticException(errors);
    }
    return Type.ANY;
  }
}
