package dev.loopless.uir.print;

import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** Prints graphs as UIR text. */
public final class UirPrinter {
  /** Starts the number that tells apart routines of one name, and is no part of that name. */
  private static final String SERIAL = "#";

  private final Graph graph;
  private final UirDialect dialect;
  private final StatementText statements;
  private final Map<Node, String> names;
  private final Set<String> taken;
  private final Map<Node, BufferParameter> parameters = new HashMap<>();

  /** Which constants, by id, have no statement and are written where they are used. */
  private final boolean[] literals;

  private UirPrinter(
      UirFunction kernel,
      UirDialect dialect,
      Map<Node, String> given,
      Map<UirFunction, String> routines) {
    this.dialect = dialect;
    graph = kernel.graph();
    statements = new StatementText(dialect, routines);
    names = new HashMap<>(given);
    taken = new HashSet<>(given.values());
    for (BufferParameter parameter : kernel.parameters()) {
      parameters.put(parameter.buffer(), parameter);
      String name = "%" + parameter.name();
      if (name.matches("%[A-Za-z_]\\w*")
          && !names.containsKey(parameter.buffer())
          && taken.add(name)) {
        names.put(parameter.buffer(), name);
      }
    }
    literals = new boolean[graph.nodes().size()];
    chooseLiterals();
  }

  /** One file in the extended dialect. It reads back as the same nodes in the same order. */
  public static String print(List<UirFunction> kernels) {
    StringBuilder text = new StringBuilder(heading(UirDialect.EXTENDED));
    for (UirFunction kernel : kernels) {
      text.append(print(kernel, UirDialect.EXTENDED, Map.of()));
    }
    return text.toString();
  }

  /** The name of the function that a routine of some name stands for. */
  public static String withoutSerial(String routine) {
    return StringUtils.substringBeforeLast(routine, SERIAL);
  }

  /** What a file starts with. */
  public static String heading(UirDialect dialect) {
    return dialect == UirDialect.EXTENDED ? "dialect extended\n" : "";
  }

  /**
   * The statements of one kernel, which must be within the dialect.
   *
   * @param names distinct names, each with its {@code %}, for any of the nodes
   */
  public static String print(UirFunction kernel, UirDialect dialect, Map<Node, String> names) {
    StringBuilder text = new StringBuilder();
    Map<UirFunction, String> routines = new HashMap<>();
    List<UirFunction> all = kernel.withCallees();
    for (UirFunction callee : all.subList(0, all.size() - 1)) {
      String name = callee.name() + SERIAL + (routines.size() + 1);
      text.append("\nroutine ")
          .append(quote(name))
          .append(" target=")
          .append(word(callee.target()))
          .append('\n');
      new UirPrinter(callee, dialect, Map.of(), routines).appendStatements(text);
      routines.put(callee, name);
    }
    if (dialect == UirDialect.EXTENDED) {
      text.append("\nkernel ").append(quote(kernel.name()));
      text.append(" target=").append(word(kernel.target())).append('\n');
    }
    new UirPrinter(kernel, dialect, names, routines).appendStatements(text);
    return text.toString();
  }

  /**
   * Reading makes the node for a literal just before its first user. The extended dialect keeps the
   * order of nodes, so there a constant is a literal only if that is where it already stands.
   */
  private void chooseLiterals() {
    for (Node user : graph.nodes()) {
      int expected = user.id() - 1;
      List<Node> operands = user.operands().stream().distinct().toList();
      for (int at = operands.size() - 1; at >= 0; at--) {
        Node operand = operands.get(at);
        if (statements.isLiteral(operand)
            && !names.containsKey(operand)
            && (dialect == UirDialect.PLAIN || operand.id() == expected)) {
          literals[operand.id()] = true;
          expected--;
        }
      }
    }
  }

  private void appendStatements(StringBuilder text) {
    String line = null;
    for (Node node : graph.nodes()) {
      if (!literals[node.id()]) {
        text.append(name(node)).append(" = ").append(statements.of(node, this::name));
        BufferParameter parameter = parameters.get(node);
        if (parameter != null && dialect == UirDialect.EXTENDED) {
          text.append(" role=").append(word(parameter.role()));
          text.append(" name=").append(quote(parameter.name()));
        }
        String variable = graph.sources().name(node);
        if (variable != null && dialect == UirDialect.EXTENDED) {
          text.append(" name=").append(quote(variable));
        }
        String from = graph.sources().line(node);
        if (from != null && !from.equals(line) && dialect == UirDialect.EXTENDED) {
          text.append(" line=").append(quote(from));
          line = from;
        }
        text.append(graph.mayFuse(node) && dialect == UirDialect.EXTENDED ? " fuse=true\n" : "\n");
      }
    }
  }

  private String name(Node node) {
    if (literals[node.id()]) {
      return statements.literal(node);
    }
    String name = names.get(node);
    if (name == null) {
      name = node.toString();
      while (taken.contains(name)) {
        name += "_";
      }
    }
    return name;
  }

  static String quote(String text) {
    return '"' + StringEscapeUtils.escapeJava(text) + '"';
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
