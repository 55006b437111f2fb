package dev.loopless.g4;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.runtime.Token;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.ANTLRMessage;
import org.antlr.v4.tool.Rule;
import org.jspecify.annotations.Nullable;

/** Rewords the messages of ANTLR's that beginners meet most, with advice on what to do. */
final class PlainWords {
  private PlainWords() {}

  static Diagnostic of(ANTLRMessage message, Diagnostic.Severity severity, @Nullable Span span) {
    String original = message.getMessageTemplate(false).render();
    Object subject = message.getArgs().length > 0 ? message.getArgs()[0] : "";
    Wording wording =
        switch (message.getErrorType()) {
          case SYNTAX_ERROR -> syntax(original, message.offendingToken);
          case UNDEFINED_RULE_REF ->
              new Wording(
                  "there is no rule called " + subject,
                  "define it, or check its spelling; parser rules start with a lowercase letter and tokens with a capital");
          case IMPLICIT_TOKEN_DEFINITION ->
              new Wording(
                  "no lexer rule makes the token " + subject + ", so it can never match",
                  "define it, and not as a fragment");
          case RULE_REDEFINITION ->
              new Wording(
                  "rule " + subject + " is already defined on line " + message.getArgs()[1],
                  "write one rule, with '|' between its alternatives");
          case LEFT_RECURSION_CYCLES ->
              new Wording(
                  "a rule can begin with itself, by way of " + rulesIn(subject),
                  "ANTLR allows left recursion only in a parser rule's own alternatives, as in 'e : e PLUS e | NUMBER ;'");
          case NO_NON_LR_ALTS ->
              new Wording(
                  "every alternative of "
                      + subject
                      + " begins with "
                      + subject
                      + ", so it can never start",
                  "add an alternative for the simplest case");
          case EPSILON_CLOSURE ->
              new Wording(
                  "a loop in rule " + subject + " can repeat without reading anything",
                  "what stands before '*' or '+' must not match the empty text");
          case EPSILON_LR_FOLLOW ->
              new Wording(
                  "an alternative of "
                      + subject
                      + " can be just "
                      + subject
                      + " again, without reading anything",
                  "something that is not optional must follow the recursion");
          case EPSILON_TOKEN ->
              new Wording(
                  "token " + subject + " can match the empty text", "use '+' where you have '*'");
          case PARSER_RULE_REF_IN_LEXER_RULE ->
              new Wording(
                  "token " + message.getArgs()[1] + " cannot use the parser rule " + subject,
                  "a name with a capital first is a token, and is made of characters and other tokens");
          case EOF_CLOSURE ->
              new Wording(
                  "a loop in rule " + subject + " can match EOF forever",
                  "write EOF once, at the end of the start rule");
          case NO_RULES ->
              new Wording(
                  original,
                  "a grammar needs a parser rule, whose name starts with a lowercase letter");
          default -> new Wording(original, null);
        };
    Diagnostic diagnostic = new Diagnostic(severity, span, wording.text(), List.of());
    return wording.help() == null ? diagnostic : diagnostic.withHelp(wording.help());
  }

  private record Wording(String text, @Nullable String help) {}

  /** ANTLR's own text names the token types of its grammar for grammars, which help nobody. */
  private static Wording syntax(String original, @Nullable Token found) {
    if (original.contains("missing ';'")) {
      return new Wording("the rule before this one does not end with ';'", null);
    }
    if (found == null || found.getText() == null || original.contains("unterminated")) {
      return new Wording(original, null);
    }
    String text = found.getText();
    if (found.getType() == Token.EOF) {
      return new Wording(
          "the file ends too early",
          "a grammar starts with 'grammar Name;', every rule ends with ';', and brackets come in pairs");
    }
    if (!text.isEmpty() && Character.isSpaceChar(text.charAt(0))) {
      return new Wording(
          String.format(
              Locale.ROOT, "U+%04X looks like a space, but is not one", text.codePointAt(0)),
          "it comes from pasted text; type a space in its place");
    }
    String help;
    if (found.getType() == ANTLRParser.ARG_ACTION) {
      help = "a set of characters belongs in a lexer rule, whose name starts with a capital";
    } else if (text.startsWith("\"")) {
      help = "literal text goes in single quotes";
    } else if (text.matches("[‘’“”`´].*")) {
      help = "literal text goes in straight single quotes: 'text'";
    } else if (text.equals("->")) {
      help = "commands such as '-> skip' belong in lexer rules, and a rule starts 'name :'";
    } else {
      help =
          "a grammar starts with 'grammar Name;', a rule is 'name : alternatives ;', and literal text goes in single quotes";
    }
    return new Wording("'" + text.lines().findFirst().orElse("") + "' cannot stand here", help);
  }

  private static String rulesIn(Object cycles) {
    return ((Collection<?>) cycles)
        .stream()
            .flatMap(cycle -> ((Collection<?>) cycle).stream())
            .map(rule -> ((Rule) rule).name)
            .sorted()
            .distinct()
            .collect(Collectors.joining(", "));
  }
}
