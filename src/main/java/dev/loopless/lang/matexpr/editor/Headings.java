package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Heading;
import dev.loopless.front.api.editor.Role;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The outline of a file: each function, with the variables that it defines, and the globals. */
record Headings(MatexprProgram program) {
  List<Heading> of(SourceFile file) {
    Set<Span> seen = new HashSet<>();
    List<Heading> headings = new ArrayList<>();
    for (Tree statement : program.statements()) {
      if (statement.span().file().equals(file) && seen.add(statement.span())) {
        collect(statement, headings);
      }
    }
    return headings;
  }

  private void collect(Tree node, List<Heading> headings) {
    if (node instanceof Tree.Function function) {
      if (function.name() != null) {
        List<Heading> inside = new ArrayList<>();
        collect(function.body(), inside);
        String detail = Usage.of(function).label();
        headings.add(
            new Heading(
                function.title(), detail, Role.FUNCTION, node.span(), function.head(), inside));
      }
      return;
    }
    if (node instanceof Tree.TypeDefinition type) {
      List<Heading> fields =
          type.fields().stream()
              .map(
                  field ->
                      new Heading(
                          field.text(), "", Role.FIELD, field.span(), field.span(), List.of()))
              .toList();
      headings.add(
          new Heading(type.name().text(), "", Role.TYPE, node.span(), type.name().span(), fields));
      return;
    } else if (node instanceof Tree.Method method && method.owner() != null) {
      Span owner = method.owner().span();
      headings.add(new Heading(owner.text(), "", Role.FUNCTION, node.span(), owner, List.of()));
      return;
    }
    for (Tree.Name name : node.defined()) {
      Binding binding = program.resolution().binding(name);
      if (binding != null && name.span().equals(binding.definition())) {
        headings.add(
            new Heading(
                name.text(), "", SymbolTable.role(binding), node.span(), name.span(), List.of()));
      }
    }
    node.children().forEach(child -> collect(child, headings));
  }
}
