package dev.loopless.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.classroom.grade.Fault;
import dev.loopless.classroom.grade.Finding;
import dev.loopless.classroom.grade.Grade;
import dev.loopless.classroom.grade.Grader;
import dev.loopless.classroom.grade.ReferenceGrammar;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each cap is far beyond what short and random texts reach. */
class CapsTest {
  private static final int CAP = 100;
  private static final String SPACE = " SPACE : ' ' -> skip ;";

  private static final String UP_TO_511 =
      "s : '#' A0? A1? A2? A3? A4? A5? A6? A7? A8? EOF ; " + chain("A", 8, "@ @", "'1'");

  private static Grade grade(String reference, String answer) {
    return new Grader(exercise(reference)).grade(grammar(answer));
  }

  private static Exercise exercise(String reference) {
    SourceFile none = new SourceFile("none", "");
    return new Exercise(
        "caps",
        new Task(none),
        grammar(reference),
        none,
        List.of(),
        false,
        List.of(),
        Map.of(),
        null);
  }

  private static SourceFile grammar(String rules) {
    return new SourceFile("G.g4", "grammar G; " + rules);
  }

  /** At most {@link #CAP} of an item. */
  private static String upToCap(String item) {
    return ("(" + item + " ").repeat(CAP) + ")?".repeat(CAP);
  }

  /** Rules NAME0, NAME1 and so on, in which each @ stands for the next. */
  private static String chain(String name, int length, String body, String last) {
    return IntStream.range(0, length)
            .mapToObj(at -> name + at + " : " + body.replace("@", name + (at + 1)) + " ; ")
            .collect(Collectors.joining())
        + (name + length + " : " + last + " ;");
  }

  static Stream<Arguments> caps() {
    String comment = "s : 'x' EOF ; C : C0 -> skip ; ";
    return Stream.of(
        Arguments.of(
            "a loop", "s : 'a'* EOF ;", "s : " + upToCap("'a'") + " EOF ;", "a".repeat(CAP + 1)),
        Arguments.of(
            "a nesting",
            "s : e EOF ; e : '(' e ')' | 'x' ;",
            "s : e0 EOF ; " + chain("e", CAP, "'(' @ ')' | 'x'", "'x'"),
            "(".repeat(CAP + 1) + "x" + ")".repeat(CAP + 1)),
        Arguments.of(
            "a nesting through loops",
            "s : e EOF ; e : ('(' e ')')* ;",
            "s : e0 EOF ; " + chain("e", CAP, "('(' @ ')')*", ""),
            "(".repeat(CAP + 1) + ")".repeat(CAP + 1)),
        Arguments.of(
            "one use of a shared rule",
            "s : ('a' list | 'bb' list) EOF ; list : '(' items ')' ; items : more ; more : 'x'* ;",
            "s : ('a' '(' 'x'* | 'bb' '(' " + upToCap("'x'") + ") ')' EOF ;",
            "bb(" + "x".repeat(CAP + 1) + ")"),
        Arguments.of(
            "a token",
            "s : N EOF ; N : '#' [0-9]* ;",
            "s : N EOF ; N : '#' " + upToCap("[0-9]") + " ;",
            "#" + "1".repeat(CAP + 1)),
        Arguments.of(
            "rules that double", "s : N EOF ; N : '#' '1'* ;", UP_TO_511, "#" + "1".repeat(512)),
        Arguments.of(
            "nested comments",
            comment + "fragment C0 : '<' C0? '>' ;",
            comment + chain("C", 60, "'<' @? '>'", "'<>'").replaceAll("(C\\d+ :)", "fragment $1"),
            "x" + "<".repeat(62) + ">".repeat(62)),
        Arguments.of(
            "white space",
            "s : 'a' EOF ;" + SPACE,
            "s : ' '* 'a' " + upToCap("' '") + " EOF ;",
            "a" + " ".repeat(CAP + 1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("caps")
  void aCapFailsJustPastIt(String name, String endless, String capped, String shortest) {
    assertThat(grade(endless, capped).findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.fault()).isEqualTo(Fault.WRONGLY_REJECTS);
              assertThat(finding.text()).hasSameSizeAs(shortest);
            });
  }

  @Test
  void aHandoutFindsACapPastItsLabels() {
    Grader grader = new Grader(new ReferenceGrammar(exercise("s : 'a'* EOF ;")).handout());
    assertThat(grader.grade(grammar("s : " + upToCap("'a'") + " EOF ;")).findings())
        .singleElement()
        .satisfies(finding -> assertThat(finding.text()).isEqualTo("a".repeat(CAP + 1)));
  }

  @Test
  void aLoopFailsWhereTheReferenceHasACap() {
    Finding finding = grade(UP_TO_511, "s : N EOF ; N : '#' '1'* ;").findings().get(0);
    assertThat(finding.fault()).isEqualTo(Fault.WRONGLY_ACCEPTS);
    assertThat(finding.text()).isEqualTo("#" + "1".repeat(512));
    assertThat(finding.detail()).contains("The language sets a limit where your grammar has none");
  }

  @Test
  void copiesThatEndInALoopAreNoCap() {
    Grade grade =
        grade(
            "s : 'a'* EOF ;", "s : " + "('a' ".repeat(CAP) + "'a'*" + ")?".repeat(CAP) + " EOF ;");
    assertThat(grade.findings()).isEmpty();
    assertThat(grade.extent().longest()).isGreaterThan(CAP);
    assertThat(grade.extent().repetitionsCutShort()).isZero();
  }
}
