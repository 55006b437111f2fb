package dev.loopless.lang.matexpr.syntax;

import dev.loopless.matrix.Packing;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;

/** Reads the lines of {@code @declare begin … end}. */
public final class Declarations {

  /** A kind of line, with a signature that is written as a built-in's is. */
  public record Form(String name, String signature, String documentation) {}

  public static final List<Form> FORMS =
      List.of(
          new Form(
              "input",
              "input(name, dims[, structure][, Packed()])",
              "Declares an argument. `dims` is `n` or `(rows, cols)`, and `structure` is a promise about its values, such as `Symmetric()`."),
          new Form(
              "output",
              "output(name, storage)",
              "Has C return only the diagonal or the triangle of a result, with `Packed()`, or only the entries that are present, with `Sparse()`."));

  private static final String EXPECTED =
      "a declaration is " + FORMS.get(0).signature() + " or " + FORMS.get(1).signature();

  private Declarations() {}

  /** A structure as it is declared, such as {@code Symmetric()}. */
  public static String spelling(Structure structure) {
    return MatexprPrinter.constructor(structure) + "()";
  }

  static Tree read(Span span, Tree operand) {
    List<Tree> lines = operand instanceof Tree.Block block ? block.statements() : List.of(operand);
    List<Tree.Declaration> declarations = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    for (Tree line : lines) {
      try {
        if (line instanceof Tree.Broken) {
          return line;
        }
        declarations.add(declaration(line));
      } catch (DiagnosticException e) {
        errors.addAll(e.diagnostics());
      }
    }
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors);
    }
    return new Tree.Declare(span, declarations);
  }

  private static Tree.Declaration declaration(Tree line) {
    if (!(line instanceof Tree.Call call)
        || !(call.calls("input") || call.calls("output"))
        || call.arguments().size() < 2
        || !call.keywords().isEmpty()
        || !(call.arguments().get(0) instanceof Tree.Name name)) {
      throw new DiagnosticException(line.span(), EXPECTED);
    }
    List<Tree> rest = new ArrayList<>(call.arguments().subList(1, call.arguments().size()));
    Tree last = rest.get(rest.size() - 1);
    Packing packing = packing(last);
    if (packing != Packing.WHOLE) {
      rest.remove(rest.size() - 1);
    }
    if (call.calls("output") && rest.isEmpty()) {
      return new Tree.Declaration(line.span(), name, null, Structure.DENSE, packing);
    } else if (call.calls("output") && call.arguments().size() == 2) {
      throw new DiagnosticException(last.span(), "an output is stored as Packed() or Sparse()");
    } else if (call.calls("input") && packing == Packing.SPARSE) {
      throw new DiagnosticException(
          Diagnostic.error(last.span(), "only an output can be Sparse()")
              .withHelp("pass the entries as a vector, and place them in a matrix of zeros"));
    } else if (call.calls("output") || rest.isEmpty() || rest.size() > 2) {
      throw new DiagnosticException(line.span(), EXPECTED);
    }
    Structure structure = rest.size() == 2 ? structure(rest.get(1)) : Structure.DENSE;
    return new Tree.Declaration(line.span(), name, rest.get(0), structure, packing);
  }

  private static Packing packing(Tree node) {
    if (!(node instanceof Tree.Call call)) {
      return Packing.WHOLE;
    }
    return call.calls("Packed")
        ? Packing.PACKED
        : call.calls("Sparse") ? Packing.SPARSE : Packing.WHOLE;
  }

  private static Structure structure(Tree node) {
    Tree head = node instanceof Tree.Call call && call.arguments().isEmpty() ? call.callee() : node;
    String word = head instanceof Tree.Name name ? name.text() : "";
    List<Structure> structures = List.of(Structure.values());
    List<String> words = structures.stream().map(MatexprPrinter::constructor).toList();
    int index = words.indexOf(word);
    if (index >= 0 && node instanceof Tree.Call) {
      return structures.get(index);
    } else if (index >= 0) {
      throw new DiagnosticException(node.span(), "write " + word + "(), with its parentheses");
    }
    Diagnostic error =
        Diagnostic.error(node.span(), "expected a structure: " + String.join("(), ", words) + "()");
    throw new DiagnosticException(
        node instanceof Tree.Literal
            ? error.withHelp("the dimensions go in parentheses: input(A, (3, 3))")
            : Spelling.suggest(error, word, words));
  }
}
