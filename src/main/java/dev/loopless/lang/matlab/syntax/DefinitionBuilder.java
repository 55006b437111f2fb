package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabParser.ArgumentsBlockContext;
import dev.loopless.grammar.MatlabParser.AttributeContext;
import dev.loopless.grammar.MatlabParser.AttributesContext;
import dev.loopless.grammar.MatlabParser.ClassdefContext;
import dev.loopless.grammar.MatlabParser.DeclarationContext;
import dev.loopless.grammar.MatlabParser.EnumerationContext;
import dev.loopless.grammar.MatlabParser.EventsContext;
import dev.loopless.grammar.MatlabParser.FileContext;
import dev.loopless.grammar.MatlabParser.FunctionContext;
import dev.loopless.grammar.MatlabParser.MethodsContext;
import dev.loopless.grammar.MatlabParser.ParenthesesContext;
import dev.loopless.grammar.MatlabParser.PropertiesContext;
import dev.loopless.grammar.MatlabParser.SignatureContext;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds files, functions and classes from ANTLR's tree. */
final class DefinitionBuilder {
  private final SourceFile file;
  private final ValueBuilder values;
  private final BlockBuilder blocks;

  DefinitionBuilder(SourceFile file) {
    this.file = file;
    values = new ValueBuilder(file);
    blocks = new BlockBuilder(values);
  }

  MatlabFile file(FileContext tree) {
    List<ClassdefContext> classes = tree.classdef();
    if (classes.size() > 1) {
      throw new DiagnosticException(
          values.span(classes.get(1).getStart()), "a file can define only one class");
    }
    return new MatlabFile(
        file,
        classes.isEmpty() ? null : classdef(classes.get(0)),
        blocks.lines(tree.line()),
        functions(tree.function()),
        List.of());
  }

  private List<FunctionDefinition> functions(List<FunctionContext> functions) {
    return functions.stream().map(this::function).toList();
  }

  private FunctionDefinition function(FunctionContext function) {
    return definition(
        function,
        function.signature(),
        function.argumentsBlock().stream().map(this::argumentsBlock).toList(),
        blocks.lines(function.line()),
        functions(function.function()));
  }

  private FunctionDefinition definition(
      ParserRuleContext whole,
      SignatureContext signature,
      List<FunctionDefinition.ArgumentsBlock> argumentsBlocks,
      List<Statement> body,
      List<FunctionDefinition> nested) {
    DottedName name = values.name(signature.dottedName());
    return new FunctionDefinition(
        values.span(whole),
        new Identifier(name.span(), name.text()),
        values.inputs(signature.inputs()),
        signature.outputs() == null
            ? List.of()
            : signature.outputs().NAME().stream().map(values::identifier).toList(),
        argumentsBlocks,
        body,
        nested);
  }

  private FunctionDefinition.ArgumentsBlock argumentsBlock(ArgumentsBlockContext block) {
    return new FunctionDefinition.ArgumentsBlock(
        values.span(block),
        attributes(block.attributes()),
        block.declaration().stream().map(this::declaration).toList());
  }

  private Declaration declaration(DeclarationContext line) {
    return new Declaration(
        values.span(line),
        line.name == null
            ? new DottedName(List.of(new Identifier(values.span(line.getStart()), "~")))
            : values.name(line.name),
        arguments(line.parentheses()),
        line.type == null ? null : values.name(line.type),
        line.braces() == null ? List.of() : values.arguments(line.braces().argument()),
        line.expression() == null ? null : values.visit(line.expression()),
        line.source == null ? null : values.name(line.source));
  }

  private List<Expression> arguments(@Nullable ParenthesesContext list) {
    return list == null ? List.of() : values.arguments(list.argument());
  }

  private Attributes attributes(@Nullable AttributesContext list) {
    return new Attributes(
        list == null ? List.of() : list.attribute().stream().map(this::attribute).toList());
  }

  private Attributes.Attribute attribute(AttributeContext attribute) {
    String value =
        attribute.expression() == null
            ? String.valueOf(attribute.NOT() == null)
            : values.span(attribute.expression()).text().replaceAll("['\"]", "");
    return new Attributes.Attribute(values.identifier(attribute.NAME()), value);
  }

  private ClassDefinition classdef(ClassdefContext classdef) {
    List<ClassDefinition.Property> properties = new ArrayList<>();
    for (PropertiesContext block : classdef.getRuleContexts(PropertiesContext.class)) {
      Attributes attributes = attributes(block.attributes());
      block
          .declaration()
          .forEach(
              line -> properties.add(new ClassDefinition.Property(attributes, declaration(line))));
    }
    List<ClassDefinition.Method> methods = new ArrayList<>();
    for (MethodsContext block : classdef.getRuleContexts(MethodsContext.class)) {
      Attributes attributes = attributes(block.attributes());
      block
          .function()
          .forEach(
              method ->
                  methods.add(new ClassDefinition.Method(attributes, function(method), true)));
      block
          .signature()
          .forEach(
              method ->
                  methods.add(
                      new ClassDefinition.Method(
                          attributes,
                          definition(method, method, List.of(), List.of(), List.of()),
                          false)));
    }
    return new ClassDefinition(
        values.span(classdef),
        values.identifier(classdef.NAME()),
        attributes(classdef.attributes()),
        classdef.dottedName().stream().map(values::name).toList(),
        List.copyOf(properties),
        List.copyOf(methods),
        classdef.getRuleContexts(EnumerationContext.class).stream()
            .flatMap(block -> block.enumerator().stream())
            .map(
                member ->
                    new ClassDefinition.Enumerator(
                        values.identifier(member.NAME()), arguments(member.parentheses())))
            .toList(),
        classdef.getRuleContexts(EventsContext.class).stream()
            .flatMap(block -> block.NAME().stream())
            .map(values::identifier)
            .toList());
  }
}
