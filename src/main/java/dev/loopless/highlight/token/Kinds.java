package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The kinds of each rule's texts: the one in the scope map, or else the inferred ones. */
public final class Kinds {
  private final RuleAutomata lexicon;
  private final Overrides overrides;
  private final Inference inference;
  private final Forms forms;
  private final Map<TokenRule, List<Part>> parts = new HashMap<>();

  /** Only for the rules that have several parts. */
  private final Map<TokenRule, Map<TextForm, InferredKind>> byForm = new HashMap<>();

  /** The rule that speaks for a type: its own, before any that borrows it with type(...). */
  private final Map<Integer, TokenRule> owners = new HashMap<>();

  public Kinds(RuleAutomata lexicon, Overrides overrides, WorkLimit budget) {
    this.lexicon = lexicon;
    this.overrides = overrides;
    inference = new Inference(lexicon);
    forms = new Forms(lexicon.alphabet(), budget);
    for (boolean own : List.of(true, false)) {
      for (TokenRule rule : lexicon.rules()) {
        if (!rule.commands().more() && own == ownsItsType(rule)) {
          parts.put(
              rule,
              overrides
                  .of(rule)
                  .map(given -> List.of(new Part(rule, given)))
                  .or(() -> budget.attempt(rule.origin(), () -> inferred(rule)))
                  .orElseGet(() -> List.of(new Part(rule, whole(rule)))));
          owners.putIfAbsent(rule.commands().type(), rule);
        }
      }
    }
    for (TokenRule rule : lexicon.rules()) {
      if (rule.commands().more()) {
        InferredKind finisher =
            new InferredKind(
                possible(rule).get(0), "it has more, and so the kind of what finishes it");
        parts.put(rule, List.of(new Part(rule, overrides.of(rule).orElse(finisher))));
      }
    }
  }

  private boolean ownsItsType(TokenRule rule) {
    return lexicon.typeName(rule.commands().type()).equals(rule.name());
  }

  /** One kind for all of a rule's texts, going by the shortest. */
  private InferredKind whole(TokenRule rule) {
    TextForm shortest = forms.of(rule.dfa(), lexicon.example(rule));
    return borrowed(
        rule,
        Objects.requireNonNull(inference.ofEach(rule, Map.of(shortest, rule.dfa())).get(shortest)));
  }

  /** A token that nests cannot be cut up, since its form is not known where it opens a part. */
  private List<Part> inferred(TokenRule rule) {
    Dfa<Acceptance> dfa = rule.dfa();
    List<TextForm> found = dfa.labels().contains(Acceptance.OPENING) ? List.of() : forms.of(dfa);
    if (found.isEmpty()) {
      return List.of(new Part(rule, whole(rule)));
    }
    Map<TextForm, Dfa<Acceptance>> texts = new LinkedHashMap<>();
    found.forEach(form -> texts.put(form, found.size() == 1 ? dfa : forms.only(Set.of(form), dfa)));
    Map<TextForm, InferredKind> verdicts = new EnumMap<>(TextForm.class);
    inference.ofEach(rule, texts).forEach((form, own) -> verdicts.put(form, borrowed(rule, own)));
    Map<Kind, Set<TextForm>> groups = new LinkedHashMap<>();
    Map<Kind, InferredKind> reasons = new EnumMap<>(Kind.class);
    for (TextForm form : found) {
      InferredKind verdict = Objects.requireNonNull(verdicts.get(form));
      groups.computeIfAbsent(verdict.kind(), kind -> EnumSet.noneOf(TextForm.class)).add(form);
      reasons.putIfAbsent(verdict.kind(), verdict);
    }
    List<Part> split = new ArrayList<>();
    groups.forEach(
        (kind, group) ->
            split.add(
                new Part(
                    groups.size() == 1 ? rule : rule.matching(forms.only(group, dfa)),
                    Objects.requireNonNull(reasons.get(kind)))));
    if (split.size() > 1) {
      byForm.put(rule, verdicts);
    }
    return split;
  }

  /** A comment stays one to the reader when the parser is told that it is a line end. */
  private InferredKind borrowed(TokenRule rule, InferredKind own) {
    TokenRule owner = owners.get(rule.commands().type());
    if (owner == null || !ownsItsType(owner) || parts(owner).size() > 1) {
      return own;
    }
    Kind lent = parts(owner).get(0).kind();
    boolean standsOut =
        Set.of(Kind.COMMENT, Kind.STRING, Kind.ESCAPE, Kind.PLAIN).contains(own.kind());
    return lent == Kind.PLAIN || (standsOut && lent != Kind.COMMENT && lent != Kind.STRING)
        ? own
        : new InferredKind(lent, "it has the type " + owner.name());
  }

  public List<Part> parts(TokenRule rule) {
    return Objects.requireNonNull(parts.get(rule));
  }

  /** The kind of a text that a rule has matched, unless that waits for the rest of the token. */
  public Optional<Kind> of(TokenRule rule, Span matched) {
    if (waitsForMore(rule)) {
      return Optional.empty();
    }
    Map<TextForm, InferredKind> verdicts = byForm.get(rule);
    InferredKind verdict =
        verdicts == null ? null : verdicts.get(forms.of(rule.dfa(), matched.text()));
    return Optional.of(verdict == null ? parts(rule).get(0).kind() : verdict.kind());
  }

  private boolean waitsForMore(TokenRule rule) {
    return rule.commands().more() && overrides.of(rule).isEmpty();
  }

  /** The kind of the shortest tokens of an ANTLR token type. One that no rule makes is plain. */
  public Kind ofType(int type) {
    TokenRule owner = owners.get(type);
    return owner == null ? Kind.PLAIN : parts(owner).get(0).kind();
  }

  /** Whether a rule has {@code more}, and tokens of several kinds can finish what it starts. */
  public boolean isUndecided(TokenRule rule) {
    return waitsForMore(rule) && possible(rule).size() > 1;
  }

  /** The kinds of the tokens that can finish a rule with {@code more}, likeliest first. */
  private List<Kind> possible(TokenRule rule) {
    Set<Kind> kinds = new LinkedHashSet<>();
    List<Integer> modes = new ArrayList<>(lexicon.modesAfter(rule));
    for (int i = 0; i < modes.size(); i++) {
      for (TokenRule next : lexicon.rules(modes.get(i))) {
        if (!next.commands().more()) {
          parts(next).forEach(part -> kinds.add(part.kind()));
        } else if (!next.commands().effect().equals(Effect.NONE)) {
          lexicon.modesAfter(next).stream()
              .filter(mode -> !modes.contains(mode))
              .forEach(modes::add);
        }
      }
    }
    // Text that is being typed is best taken as the start of something right.
    kinds.remove(Kind.INVALID);
    return kinds.isEmpty() ? List.of(Kind.INVALID) : List.copyOf(kinds);
  }
}
