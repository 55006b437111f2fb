package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Role;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.front.api.editor.Tokens;
import dev.loopless.highlight.token.Kind;
import dev.loopless.lang.matexpr.Matexpr;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The resolver's bindings as symbols, with the mentions that the resolver has no need to note. */
final class SymbolTable {
  private final Resolution resolution;
  private final Map<Span, Binding> bindings = new HashMap<>();
  private final Map<Binding, Map<Span, Symbol.Mention>> mentions = new LinkedHashMap<>();
  private final Map<Binding, String> obstacles = new HashMap<>();
  private final Set<Binding> keywords = new HashSet<>();
  private final Map<SourceFile, NavigableMap<Integer, Span>> names = new HashMap<>();
  private final List<Symbol> symbols;

  SymbolTable(MatexprProgram program) {
    resolution = program.resolution();
    for (Resolution.Occurrence occurrence : resolution.occurrences()) {
      note(occurrence.name().span(), occurrence.binding(), occurrence.defines());
    }
    List<Tree> nodes =
        Trees.all(
            resolution.parts().stream()
                .flatMap(part -> part.unit().statements().stream())
                .toList());
    FieldMentions.in(nodes, resolution).forEach(this::noteField);
    for (Tree node : nodes) {
      if (node instanceof Tree.Call call) {
        call.keywords().forEach(keyword -> noteKeyword(call, keyword.name()));
      } else if (node instanceof Tree.Tuple tuple) {
        tuple.names().forEach(this::noteShorthand);
      } else if (node instanceof Tree.Function function) {
        keywordsOf(function).forEach(keywords::add);
      } else if (node instanceof Tree.Broken broken) {
        guess(broken.span());
      }
    }
    symbols = mentions.keySet().stream().map(this::symbol).toList();
  }

  List<Symbol> symbols() {
    return symbols;
  }

  /** The binding that is named at a span, if one is. */
  @Nullable Binding binding(Span name) {
    return bindings.get(name);
  }

  static Role role(Binding binding) {
    if (binding.kind() == Binding.Kind.BUILT_IN) {
      Builtin builtin = Builtins.get(binding.name());
      return Builtins.isType(builtin)
          ? Role.TYPE
          : builtin.isConstant() ? Role.CONSTANT : Role.FUNCTION;
    } else if (binding.kind() == Binding.Kind.PACKAGE) {
      return Role.PACKAGE;
    } else if (binding.type() != null) {
      return Role.TYPE;
    } else if (binding.owner() != null) {
      return Role.FIELD;
    } else if (!binding.methods().isEmpty()) {
      return Role.FUNCTION;
    } else if (binding.kind() == Binding.Kind.ARGUMENT) {
      return Role.PARAMETER;
    }
    return binding.isConstant() ? Role.CONSTANT : Role.VARIABLE;
  }

  private void note(Span span, Binding binding, boolean writes) {
    bindings.putIfAbsent(span, binding);
    mentions
        .computeIfAbsent(binding, unused -> new LinkedHashMap<>())
        .putIfAbsent(span, new Symbol.Mention(span, writes));
  }

  private void noteField(FieldMentions.Mention mention) {
    if (mention.isSure()) {
      note(mention.span(), mention.fields().get(0), false);
    } else {
      String obstacle =
          "whether " + mention.span() + " means this field cannot be told from the text";
      mention.fields().forEach(field -> obstacles.put(field, obstacle));
    }
  }

  private Stream<Binding> keywordsOf(Tree.Function function) {
    return function.signature().keywords().stream()
        .flatMap(parameter -> parameter.target().boundNames().stream())
        .map(resolution::binding)
        .filter(Objects::nonNull);
  }

  /** The {@code k} of {@code f(x; k = 1)} mentions that parameter of {@code f}. */
  private void noteKeyword(Tree.Call call, Tree.Name keyword) {
    Tree called = call.callee() instanceof Tree.Instance instance ? instance.type() : call.callee();
    Tree last = called instanceof Tree.Field field ? field.name() : called;
    Binding callee = bindings.get(last.span());
    List<Binding> parameters =
        Stream.ofNullable(callee)
            .flatMap(
                function ->
                    Stream.concat(
                        function.methods().stream(),
                        Stream.ofNullable(function.type())
                            .filter(Tree.TypeDefinition::hasKeywords)
                            .map(Tree.TypeDefinition::layout)))
            .flatMap(this::keywordsOf)
            .filter(parameter -> parameter.name().equals(keyword.text()))
            .toList();
    String shorthand = noteShorthand(keyword);
    for (Binding parameter : parameters) {
      note(keyword.span(), parameter, false);
      if (shorthand != null) {
        obstacles.put(parameter, shorthand);
      } else if (parameters.size() > 1) {
        obstacles.put(parameter, "the keyword at " + keyword.span() + " fits several methods");
      }
    }
  }

  /** In {@code (; a)} one word is both a label and a variable, so neither can be renamed alone. */
  private @Nullable String noteShorthand(Tree.Name label) {
    Binding variable = resolution.binding(label);
    if (variable == null) {
      return null;
    }
    String obstacle =
        "at " + label.span() + " it is both a label and a variable; spell out the two first";
    obstacles.put(variable, obstacle);
    return obstacle;
  }

  /** The names in a statement that does not parse most likely mean what they mean around it. */
  private void guess(Span statement) {
    SourceFile file = statement.file();
    LexicalScope scope = resolution.scopeAt(file, statement.start());
    Binding previous = null;
    for (Span name : namesIn(file).subMap(statement.start(), statement.end()).values()) {
      String text = MatexprSyntax.name(name.text());
      boolean isQualified =
          name.start() > 0 && file.slice(name.start() - 1, name.start()).equals(".");
      Binding binding =
          isQualified
              ? Optional.ofNullable(previous)
                  .flatMap(owner -> VisibleNames.member(owner, text))
                  .orElse(null)
              : scope.lookUp(text);
      previous = binding;
      if (binding != null && !bindings.containsKey(name)) {
        note(name, binding, false);
        obstacles.put(
            binding, "the statement at " + statement + " has a syntax error; mend it first");
      }
    }
  }

  private NavigableMap<Integer, Span> namesIn(SourceFile file) {
    return names.computeIfAbsent(
        file,
        unused -> {
          NavigableMap<Integer, Span> byStart = new TreeMap<>();
          Tokens.of(Matexpr.LANGUAGE, file).stream()
              .filter(token -> token.kind() == Kind.IDENTIFIER)
              .forEach(token -> byStart.put(token.span().start(), token.span()));
          return byStart;
        });
  }

  private Symbol symbol(Binding binding) {
    return new Symbol(
        binding.name(),
        role(binding),
        binding.methods().isEmpty() || binding.type() != null
            ? Stream.ofNullable(binding.definition()).toList()
            : binding.methods().stream().map(Tree.Function::head).toList(),
        List.copyOf(Objects.requireNonNull(mentions.get(binding)).values()),
        binding.kind() == Binding.Kind.GLOBAL || keywords.contains(binding),
        binding.kind() == Binding.Kind.PACKAGE
            ? "a package is named by its manifest"
            : obstacles.get(binding));
  }
}
