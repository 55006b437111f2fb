package dev.loopless.lang.matexpr.syntax;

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
              "output(name, Packed())",
              "Has C return only the diagonal or the triangle of a result."));

  public static final String PACKED = "Packed";

  private static final String EXPECTED =
      "a declaration is " + FORMS.get(0).signature() + " or " + FORMS.get(1).signature();

  private Declarations() {}

  /** A structure as it is declared, such as {@code Symmetric()}. */
  public static String spelling(Structure structure) {
    return MatexprPrinter.constructor(structure) + "()";
  }

  static Node read(Span span, Node operand) {
    List<Node> lines = operand instanceof Node.Block block ? block.statements() : List.of(operand);
    List<Node.Declaration> declarations = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    for (Node line : lines) {
      try {
        if (line instanceof Node.Broken) {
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
    return new Node.Declare(span, declarations);
  }

  private static Node.Declaration declaration(Node line) {
    if (!(line instanceof Node.Call call)
        || !(call.calls("input") || call.calls("output"))
        || call.arguments().size() < 2
        || !call.keywords().isEmpty()
        || !(call.arguments().get(0) instanceof Node.Name name)) {
      throw new DiagnosticException(line.span(), EXPECTED);
    }
    List<Node> rest = new ArrayList<>(call.arguments().subList(1, call.arguments().size()));
    boolean packed = rest.get(rest.size() - 1) instanceof Node.Call last && last.calls(PACKED);
    if (packed) {
      rest.remove(rest.size() - 1);
    }
    if (call.calls("output") && rest.isEmpty()) {
      return new Node.Declaration(line.span(), name, null, Structure.DENSE, true);
    } else if (call.calls("output") || rest.isEmpty() || rest.size() > 2) {
      throw new DiagnosticException(line.span(), EXPECTED);
    }
    Structure structure = rest.size() == 2 ? structure(rest.get(1)) : Structure.DENSE;
    return new Node.Declaration(line.span(), name, rest.get(0), structure, packed);
  }

  private static Structure structure(Node node) {
    Node head = node instanceof Node.Call call && call.arguments().isEmpty() ? call.callee() : node;
    String word = head instanceof Node.Name name ? name.text() : "";
    List<Structure> structures = List.of(Structure.values());
    List<String> words = structures.stream().map(MatexprPrinter::constructor).toList();
    int index = words.indexOf(word);
    if (index >= 0 && node instanceof Node.Call) {
      return structures.get(index);
    } else if (index >= 0) {
      throw new DiagnosticException(node.span(), "write " + word + "(), with its parentheses");
    }
    Diagnostic error =
        Diagnostic.error(node.span(), "expected a structure: " + String.join("(), ", words) + "()");
    throw new DiagnosticException(
        node instanceof Node.Literal
            ? error.withHelp("the dimensions go in parentheses: input(A, (3, 3))")
            : Spelling.suggest(error, word, words));
  }
}
