package dev.loopless.lang.matlab.editor;

import dev.loopless.front.api.editor.Markdown;
import dev.loopless.front.api.editor.Role;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.lang.matlab.builtin.MatlabBuiltins;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.MatlabClass;
import dev.loopless.lang.matlab.resolve.MatlabNames;
import dev.loopless.lang.matlab.resolve.Mention;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.resolve.Use;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each name of the main file stands for, and what to say about it. */
final class MatlabSymbols implements Binding.Visitor<Optional<MatlabSymbols.Meaning>, Mention> {
  private static final String NO_RENAME =
      "MATLAB code can also name it in text, as for feval or exist";

  /**
   * Equal for all the mentions of one thing.
   *
   * @param definition null for a built-in
   */
  record Meaning(String name, Role role, @Nullable Span definition, boolean isShared) {
    static Meaning of(Routine routine) {
      return new Meaning(
          routine.name(),
          Role.FUNCTION,
          routine.definition().name().span(),
          routine.parent() == null);
    }

    static Meaning of(Identifier name, Role role) {
      return new Meaning(name.text(), role, name.span(), true);
    }

    boolean isVariable() {
      return role == Role.VARIABLE || role == Role.PARAMETER;
    }

    /** Markdown: how it is declared, and its help. */
    String documentation() {
      if (definition == null) {
        return MatlabBuiltins.find(name)
            .map(
                row ->
                    Markdown.paragraphs(
                        Markdown.code("matlab", row.signature()), row.documentation()))
            .orElse("");
      }
      return HelpText.at(definition, role != Role.FIELD && role != Role.CONSTANT);
    }
  }

  private final Map<Meaning, Set<Symbol.Mention>> mentions = new LinkedHashMap<>();
  private final Map<Span, Meaning> meanings = new LinkedHashMap<>();
  private final Set<Span> inputs = new HashSet<>();
  private final List<Span> wholeWrites = new ArrayList<>();

  /**
   * Those that the file names. An object's class is not known yet, so its members are sought here.
   */
  private final Set<MatlabClass> classes = new LinkedHashSet<>();

  MatlabSymbols(MatlabNames names) {
    names.mainClass().ifPresent(this::addMembers);
    names.mainRoutines().forEach(this::addRoutine);
    List<Mention> all = names.mainMentions();
    for (Mention mention : all) {
      Reference reference = names.reference(mention);
      Use use = mention.use();
      boolean writes =
          use == null
              ? mention.kind() == Mention.Kind.VARIABLE
              : use.kind() == Use.Kind.ASSIGN || use.kind() == Use.Kind.DELETE;
      if (writes && !isIndexed(mention.head().span())) {
        wholeWrites.add(mention.head().span());
      }
      reference
          .binding()
          .accept(this, mention)
          .ifPresent(
              meaning ->
                  add(meaning, mention.name().parts().get(reference.steps()).span(), writes));
    }
    for (Mention mention : all) {
      addMember(mention, names.reference(mention));
    }
  }

  List<Symbol> symbols() {
    return mentions.entrySet().stream()
        .map(
            each -> {
              Meaning meaning = each.getKey();
              return new Symbol(
                  meaning.name,
                  meaning.role,
                  Stream.ofNullable(meaning.definition).toList(),
                  List.copyOf(each.getValue()),
                  meaning.isShared,
                  NO_RENAME);
            })
        .toList();
  }

  /** The names that are given a value as a whole. */
  List<Span> wholeWrites() {
    return List.copyOf(wholeWrites);
  }

  private static boolean isIndexed(Span name) {
    SourceFile file = name.file();
    return name.end() < file.length() && "({.".contains(file.slice(name.end(), name.end() + 1));
  }

  /** By the place of each name. */
  Map<Span, Meaning> meanings() {
    return Collections.unmodifiableMap(meanings);
  }

  /**
   * The definition counts as a mention even in another file: it ties the files' symbols together.
   */
  private void add(Meaning meaning, Span span, boolean writes) {
    Set<Symbol.Mention> known = mentions.computeIfAbsent(meaning, unused -> new LinkedHashSet<>());
    if (meaning.definition != null && meaning.isShared) {
      known.add(new Symbol.Mention(meaning.definition, true));
    }
    known.add(new Symbol.Mention(span, writes));
    meanings.put(span, meaning);
  }

  private void define(Meaning meaning) {
    add(meaning, Objects.requireNonNull(meaning.definition), true);
  }

  private void addRoutine(Routine routine) {
    define(Meaning.of(routine));
    routine.definition().inputs().forEach(input -> inputs.add(input.span()));
    routine.nested().forEach(this::addRoutine);
  }

  private void addMembers(MatlabClass own) {
    classes.add(own);
    define(Meaning.of(own.definition().name(), Role.TYPE));
    fields(own).forEach(this::define);
  }

  private static Stream<Meaning> fields(MatlabClass owner) {
    return Stream.concat(
        owner.definition().properties().stream()
            .map(property -> Meaning.of(property.declaration().name().last(), Role.FIELD)),
        owner.definition().enumerators().stream()
            .map(member -> Meaning.of(member.name(), Role.CONSTANT)));
  }

  /**
   * {@code Class.name}, {@code object.name}, or {@code name(object)} if nothing else has that name.
   */
  private void addMember(Mention mention, Reference reference) {
    List<Identifier> parts = mention.name().parts();
    int at = reference.steps() + (reference.binding() instanceof Binding.Unknown ? 0 : 1);
    if (at < parts.size()) {
      Identifier name = parts.get(at);
      Stream<MatlabClass> owners =
          reference.binding() instanceof Binding.Constructor named
              ? Stream.of(named.matlabClass())
              : classes.stream();
      owners
          .flatMap(owner -> member(owner, name.text(), at > 0, mention).stream())
          .findFirst()
          .ifPresent(meaning -> add(meaning, name.span(), false));
    }
  }

  private Optional<Meaning> member(
      MatlabClass owner, String name, boolean afterDot, Mention mention) {
    return owner
        .method(name)
        .flatMap(method -> method.binding().accept(this, mention))
        .or(
            () ->
                owner.lineage().stream()
                    .flatMap(MatlabSymbols::fields)
                    .filter(field -> afterDot && field.name.equals(name))
                    .findFirst());
  }

  @Override
  public Optional<Meaning> visitLocal(Binding.Local binding, Mention mention) {
    Span definition = binding.variable().definition().span();
    return Optional.of(
        new Meaning(
            binding.variable().name(),
            inputs.contains(definition) ? Role.PARAMETER : Role.VARIABLE,
            definition,
            false));
  }

  @Override
  public Optional<Meaning> visitFunction(Binding.Function binding, Mention mention) {
    return Optional.of(Meaning.of(binding.routine()));
  }

  @Override
  public Optional<Meaning> visitConstructor(Binding.Constructor binding, Mention mention) {
    classes.add(binding.matlabClass());
    return Optional.of(Meaning.of(binding.matlabClass().definition().name(), Role.TYPE));
  }

  @Override
  public Optional<Meaning> visitScript(Binding.Script binding, Mention mention) {
    return Optional.of(
        new Meaning(mention.head().text(), Role.FUNCTION, new Span(binding.file(), 0, 0), true));
  }

  @Override
  public Optional<Meaning> visitBuiltin(Binding.Builtin binding, Mention mention) {
    return Optional.of(new Meaning(binding.name(), Role.FUNCTION, null, false));
  }

  @Override
  public Optional<Meaning> visitUnknown(Binding.Unknown binding, Mention mention) {
    return Optional.empty();
  }

  /** The name leads to the error. */
  @Override
  public Optional<Meaning> visitUnreadable(Binding.Unreadable binding, Mention mention) {
    return Optional.ofNullable(binding.errors().get(0).span())
        .map(error -> new Meaning(mention.head().text(), Role.FUNCTION, error, false));
  }
}
