package dev.loopless.c.print;

import dev.loopless.c.name.CNames;
import dev.loopless.c.name.CScope;
import dev.loopless.c.schedule.Statement;
import dev.loopless.c.schedule.Temporaries;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.SourceMap;
import dev.loopless.uir.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a reader of one C function the source's names, and the source line of each stretch. */
final class SourceMarks {
  /** The forms of the names of helpers, and of the constants in a header. */
  private static final Pattern GENERATED =
      Pattern.compile("ll_.*|.*_(SIZE|ROWS|COLS|COLPTR|ROWIND|ERROR)_.*");

  private final SourceMap sources;
  private final BodyLines lines;

  /** The values that have a variable of their own, with its name. */
  private final Map<Node, String> variables = new HashMap<>();

  /** The line that each statement starts a stretch of, by its position. */
  private final Map<Integer, String> stretches = new HashMap<>();

  SourceMarks(SourceMap sources, List<Statement> statements, CScope scope, BodyLines lines) {
    this.sources = sources;
    this.lines = lines;
    findStretches(statements);
    chooseVariables(statements, scope);
  }

  /** Loads and shuffles come just before their first use, so they open the stretch that follows. */
  private void findStretches(List<Statement> statements) {
    String current = "";
    int start = 0;
    for (int position = 0; position < statements.size(); position++) {
      Node node = statements.get(position).node();
      String line = isWork(node) ? sources.line(node) : null;
      if (line != null && !line.equals(current)) {
        current = line;
        stretches.put(start, line);
      }
      if (line != null || node.op() == Plain.STORE || sources.name(node) != null) {
        start = position + 1;
      }
    }
  }

  /** Changes of sign and of type are made wherever they are needed, so they have no line. */
  private static boolean isWork(Node node) {
    Op op = node.op();
    return (op instanceof Op.Apply && !node.is(ScalarOp.NEG))
        || op instanceof Op.Invoke
        || op instanceof Op.Lookup
        || op == Plain.FALLBACK;
  }

  /** Each costs stack in an unoptimized build, so there is room for few: scalars before entries. */
  private void chooseVariables(List<Statement> statements, CScope scope) {
    List<Node> named =
        statements.stream()
            .map(Statement::node)
            .filter(
                node ->
                    sources.name(node) != null
                        && node.op() != Plain.LOAD
                        && node.type().kind() == Type.Kind.VALUE)
            .sorted(Comparator.comparing(node -> name(node).contains("[")))
            .toList();
    long room = Temporaries.UNSHARED_BYTES;
    for (Node node : named) {
      String wish = CNames.identifier(name(node).replace(":", "_to"));
      long bytes = Temporaries.bytes(node.type());
      if (bytes <= room && !variables.containsKey(node) && !GENERATED.matcher(wish).matches()) {
        room -= bytes;
        variables.put(node, scope.fresh(wish));
      }
    }
  }

  private String name(Node node) {
    return Objects.requireNonNull(sources.name(node));
  }

  /** The C name of a value that has a variable of its own. */
  @Nullable String variable(Node node) {
    return variables.get(node);
  }

  /** Before the statement at a position. */
  void open(int position) {
    String line = stretches.get(position);
    if (line != null) {
      lines.add("/* " + CommentText.harmless(line) + " */");
    }
  }

  /** After a node's statement: its name, if its variable does not tell it. */
  void close(Node node) {
    if (sources.name(node) != null && !variables.containsKey(node)) {
      lines.extendLast(" /* " + CommentText.harmless(name(node)) + " */");
    }
  }
}
