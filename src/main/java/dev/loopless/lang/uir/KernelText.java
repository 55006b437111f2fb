package dev.loopless.lang.uir;

import dev.loopless.grammar.UirParser.StatementContext;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.check.Origins;
import dev.loopless.uir.print.LiteralText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one kernel, which in plain UIR are the whole file, with the graph that they
 * make. It keeps only a line number for each, and parses that line again when a span is wanted.
 */
public final class KernelText implements Origins {
  public static final String OUT = "%out";

  private final SourceFile file;
  private final LineParser lines;
  private final String kernelName;
  private final Target target;
  private final int firstLine;
  private final boolean isRoutine;
  private final Graph graph = new Graph();
  private final List<Definition> definitions = new ArrayList<>();
  private final Map<String, Definition> byName = new HashMap<>();
  private final List<@Nullable Definition> firstByNode = new ArrayList<>();
  private final List<BufferParameter> parameters = new ArrayList<>();

  KernelText(
      SourceFile file,
      LineParser lines,
      String kernelName,
      Target target,
      int firstLine,
      boolean isRoutine) {
    this.isRoutine = isRoutine;
    this.file = file;
    this.lines = lines;
    this.kernelName = kernelName;
    this.target = target;
    this.firstLine = firstLine;
  }

  /** Whether only other units run it. */
  public boolean isRoutine() {
    return isRoutine;
  }

  public Graph graph() {
    return graph;
  }

  /** The line of its {@code kernel} statement, or 1. */
  public int firstLine() {
    return firstLine;
  }

  /** That line, for a diagnostic about the kernel as a whole. */
  public Span heading() {
    return file.lineSpan(firstLine);
  }

  /** In file order. */
  public List<Definition> definitions() {
    return Collections.unmodifiableList(definitions);
  }

  /** The definition of a name such as {@code %out}. */
  public Optional<Definition> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** The first statement that made a node. A literal operand may have none. */
  public Optional<Definition> definition(Node node) {
    return Optional.ofNullable(node.id() < firstByNode.size() ? firstByNode.get(node.id()) : null);
  }

  /**
   * The kernel as it is written, calls included. A parameter without a name is b0, b1 and so on.
   */
  public UirFunction kernel() {
    List<BufferParameter> ordered = new ArrayList<>(parameters);
    if (ordered.size() > 1) {
      ordered.sort((a, b) -> Integer.compare(slot(a), slot(b)));
    }
    for (int at = 0; at < ordered.size(); at++) {
      BufferParameter parameter = ordered.get(at);
      if (parameter.name().isEmpty()) {
        ordered.set(at, new BufferParameter("b" + at, parameter.buffer(), parameter.role()));
      }
    }
    return new UirFunction(kernelName, target, graph, List.copyOf(ordered));
  }

  private static int slot(BufferParameter parameter) {
    return ((Op.Buffer) parameter.buffer().op()).slot();
  }

  @Override
  public String name(Node node) {
    Optional<Definition> definition = definition(node);
    if (definition.isPresent()) {
      return definition.get().name();
    }
    return LiteralText.of(node.dtype(), node.value());
  }

  @Override
  public @Nullable Span span(Node node) {
    StatementContext statement = statement(node);
    return statement == null ? null : fromOp(file, statement);
  }

  @Override
  public @Nullable Span operandSpan(Node node, int operand) {
    StatementContext statement = statement(node);
    return statement == null ? null : Span.of(file, statement.operand(operand));
  }

  /** The error at the statement of its node. */
  public Diagnostic locate(NodeException error) {
    return Diagnostic.error(span(error.node()), error.reason());
  }

  /** The definitions that a statement names as operands. */
  public List<Definition> operands(Definition definition) {
    return lines.tokens(definition.line()).stream()
        .skip(1)
        .flatMap(token -> find(token.getText()).stream())
        .toList();
  }

  /** The first name of each node that has one. */
  public Map<Node, String> names() {
    Map<Node, String> names = new HashMap<>();
    for (Definition definition : definitions) {
      if (definition.node() != null) {
        names.putIfAbsent(definition.node(), definition.name());
      }
    }
    return names;
  }

  /** The node called {@code %out}, which {@code simplify} preserves. */
  public Optional<Node> out() {
    return find(OUT).map(Definition::node);
  }

  /** Where a definition's name is. */
  public Span nameSpan(Definition definition) {
    return Span.of(file, lines.tokens(definition.line()).get(0));
  }

  static Span fromOp(SourceFile file, StatementContext statement) {
    return Span.of(file, statement.op()).through(Span.of(file, statement.getStop()));
  }

  private @Nullable StatementContext statement(Node node) {
    return definition(node)
        .map(found -> lines.parse(lines.tokens(found.line())).statement())
        .orElse(null);
  }

  void define(Definition definition) {
    definitions.add(definition);
    byName.put(definition.name(), definition);
    Node node = definition.node();
    if (node != null && definition(node).isEmpty()) {
      while (firstByNode.size() <= node.id()) {
        firstByNode.add(null);
      }
      firstByNode.set(node.id(), definition);
    }
  }

  void add(BufferParameter parameter) {
    parameters.add(parameter);
  }
}
