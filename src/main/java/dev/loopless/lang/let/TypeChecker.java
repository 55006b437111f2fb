package dev.loopless.lang.let;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;

/** The typing rules. Later passes assume a program that has passed them. */
public final class TypeChecker implements LetExpr.Visitor<LetType> {
  /** Spelling advice reads every visible name, so a flood of errors would be quadratic. */
  private static final int MAX_ERRORS = 20;

  private final Scope<LetType> scope = new Scope<>();
  private final List<Diagnostic> errors = new ArrayList<>();

  private TypeChecker() {}

  /**
   * The program's type. An ill-typed part counts as {@code ANY}, so each fault is reported once.
   */
  public static LetType check(LetExpr program) {
    TypeChecker checker = new TypeChecker();
    LetType type = checker.visit(program);
    if (!checker.errors.isEmpty()) {
      throw new DiagnosticException(checker.errors);
    }
    return type;
  }

  @Override
  public LetType literal(LetExpr.Literal literal) {
    return literal.value().type();
  }

  @Override
  public LetType variable(LetExpr.Variable variable) {
    if (scope.names().contains(variable.name())) {
      return scope.get(variable.name());
    }
    List<String> known = new ArrayList<>(scope.names());
    known.addAll(List.of("true", "false", "error"));
    Diagnostic unbound = Diagnostic.error(variable.span(), "unbound name " + variable.name());
    return report(Spelling.suggest(unbound, variable.name(), known));
  }

  @Override
  public LetType binary(LetExpr.Binary binary) {
    return switch (binary.operator()) {
      case ADD -> {
        require(binary.left(), LetType.INT, "an operand of '+'");
        require(binary.right(), LetType.INT, "an operand of '+'");
        yield LetType.INT;
      }
      case EQUAL -> {
        common(binary.left(), binary.right(), "the operands of '=='");
        yield LetType.BOOL;
      }
    };
  }

  @Override
  public LetType let(LetExpr.Let let) {
    return scope.with(let.name(), visit(let.value()), () -> visit(let.body()));
  }

  @Override
  public LetType choice(LetExpr.If choice) {
    require(choice.condition(), LetType.BOOL, "the condition of 'if'");
    return common(choice.yes(), choice.no(), "the branches of 'if'");
  }

  @Override
  public LetType print(LetExpr.Print print) {
    return visit(print.operand());
  }

  @Override
  public LetType fail(LetExpr.Fail fail) {
    return LetType.ANY;
  }

  private void require(LetExpr expr, LetType wanted, String role) {
    LetType type = visit(expr);
    if (!type.fits(wanted)) {
      report(
          Diagnostic.error(
              expr.span(),
              role + " must be " + wanted.description() + ", but this is " + type.description()));
    }
  }

  private LetType common(LetExpr first, LetExpr second, String roles) {
    LetType one = visit(first);
    LetType other = visit(second);
    return one.join(other)
        .orElseGet(
            () ->
                report(
                    Diagnostic.error(
                            second.span(),
                            roles + " must have the same type, but this is " + other.description())
                        .withNote(first.span(), "and this is " + one.description())));
  }

  private LetType report(Diagnostic error) {
    errors.add(error);
    if (errors.size() == MAX_ERRORS) {
      throw new DiagnosticException(errors);
    }
    return LetType.ANY;
  }
}
