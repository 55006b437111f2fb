package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What {@code explain --stage syntax} prints: a line for each node, indented under its parent. */
public final class SyntaxListing {
  private static final int EXCERPT = 60;

  private final StringBuilder out = new StringBuilder();

  private SyntaxListing() {}

  public static String of(MatlabFile file) {
    SyntaxListing listing = new SyntaxListing();
    if (file.classDefinition() != null) {
      listing.classdef(file.classDefinition());
    }
    file.script().forEach(statement -> listing.statement(statement, 0));
    file.functions().forEach(function -> listing.function(function, 0));
    return listing.out.toString();
  }

  private void classdef(ClassDefinition definition) {
    line(definition, definition.span(), 0);
    definition.properties().forEach(property -> line(property, property.declaration().span(), 1));
    definition.enumerators().forEach(member -> line(member, member.name().span(), 1));
    definition.methods().forEach(method -> function(method.definition(), 1));
  }

  private void function(FunctionDefinition function, int depth) {
    line(function, function.span(), depth);
    function
        .argumentsBlocks()
        .forEach(block -> block.declarations().forEach(each -> line(each, each.span(), depth + 1)));
    function.body().forEach(statement -> statement(statement, depth + 1));
    function.nested().forEach(nested -> function(nested, depth + 1));
  }

  /** Each condition comes before the block that it guards. */
  private void statement(Statement statement, int depth) {
    line(statement, statement.span(), depth);
    Deque<Expression> pending = new ArrayDeque<>(statement.children());
    for (List<Statement> block : statement.blocks()) {
      for (Statement inner : block) {
        while (!pending.isEmpty() && pending.element().span().start() < inner.span().start()) {
          expression(pending.remove(), depth + 1);
        }
        statement(inner, depth + 1);
      }
    }
    pending.forEach(child -> expression(child, depth + 1));
  }

  private void expression(Expression expression, int depth) {
    line(expression, expression.span(), depth);
    expression.children().forEach(child -> expression(child, depth + 1));
  }

  private void line(Object node, Span span, int depth) {
    int end = Math.min(span.end(), span.file().lineSpan(span.line()).end());
    int shown = Math.min(end, span.start() + EXCERPT);
    out.append("  ".repeat(depth)).append(node.getClass().getSimpleName());
    out.append(" " + span.line() + ":" + span.column() + "  ");
    out.append(span.file().slice(span.start(), shown)).append(shown < end ? "…\n" : "\n");
  }
}
