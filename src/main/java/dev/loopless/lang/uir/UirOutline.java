package dev.loopless.lang.uir;

import dev.loopless.grammar.UirLexer;
import dev.loopless.scalar.Interval;
import dev.loopless.source.Span;
import dev.loopless.uir.Node;
import dev.loopless.uir.Type;
import dev.loopless.uir.check.Intervals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What an editor shows of a program, valid or not: its names and its ops, each with its place. */
public record UirOutline(List<Symbol> symbols, List<OpUse> ops) {
  /**
   * A name. Its scope is its unit, from the line after its definition on.
   *
   * @param uses every other mention in the unit, even on a line with an error
   * @param type null if its statement has an error
   * @param interval what the bounds check knows of an integer value; otherwise null
   */
  public record Symbol(
      String name,
      KernelText unit,
      Span definition,
      List<Span> uses,
      @Nullable Type type,
      @Nullable Interval interval) {}

  /** The op of one statement. */
  public record OpUse(Span span, OpTable.Row row) {}

  public static UirOutline of(UirProgram program) {
    LineParser lines = new LineParser(program.file());
    List<Symbol> symbols = new ArrayList<>();
    List<OpUse> ops = new ArrayList<>();
    int end = program.file().lineCount() + 1;
    List<KernelText> units = program.units();
    for (int at = 0; at < units.size(); at++) {
      Map<String, Symbol> named = definitions(units.get(at));
      int next = at + 1 < units.size() ? units.get(at + 1).firstLine() : end;
      for (int line = units.get(at).firstLine(); line < next; line++) {
        for (Token token : lines.tokens(line)) {
          Span span = Span.of(program.file(), token);
          Symbol symbol = named.get(token.getText());
          if (symbol != null && symbol.definition().start() != span.start()) {
            symbol.uses().add(span);
          } else if (token.getType() == UirLexer.OP || token.getType() == UirLexer.EXTENDED_OP) {
            ops.add(new OpUse(span, OpTable.named(token.getText())));
          }
        }
      }
      symbols.addAll(named.values());
    }
    return new UirOutline(List.copyOf(symbols), List.copyOf(ops));
  }

  private static Map<String, Symbol> definitions(KernelText unit) {
    Intervals intervals = new Intervals(unit.graph());
    Map<String, Symbol> named = new LinkedHashMap<>();
    for (Definition definition : unit.definitions()) {
      Node node = definition.node();
      Type type = node == null ? null : node.type();
      Interval interval =
          node != null && node.type().kind() == Type.Kind.VALUE && node.dtype().isInteger()
              ? intervals.of(node)
              : null;
      named.put(
          definition.name(),
          new Symbol(
              definition.name(),
              unit,
              unit.nameSpan(definition),
              new ArrayList<>(),
              type,
              interval));
    }
    return named;
  }
}
