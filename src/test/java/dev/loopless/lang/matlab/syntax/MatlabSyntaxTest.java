package dev.loopless.lang.matlab.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.source.DiagnosticPrinter;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, ⏎ is a line end. */
class MatlabSyntaxTest {
  private static MatlabFile parse(String text) {
    return MatlabSyntax.parse(new SourceFile("a.m", text.replace('⏎', '\n')));
  }

  private static MatlabFile valid(String text) {
    MatlabFile file = parse(text);
    assertThat(file.errors()).isEmpty();
    return file;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
      -2^2 → uminus(mpower(2 2))
      2^3^2 → mpower(mpower(2 3) 2)
      a^-1^2 → mpower(mpower(a uminus(1)) 2)
      A^2' → ctranspose(mpower(A 2))
      A'^2 → mpower(ctranspose(A) 2)
      ~a == b → eq(not(a) b)
      1:n' → Range(1 ctranspose(n))
      1:2:a+1:9 → Range(Range(1 2 plus(a 1)) 9)
      a < 1:3 → lt(a Range(1 3))
      a | b & c || d && e → either(or(a and(b c)) both(d e))
      --a++b → plus(uminus(uminus(a)) uplus(b))
      1./a.^2.' → rdivide(1 transpose(power(a 2)))
      1.e1 + .5D+1 + 2j → plus(plus(10 5) 2i)
      1...⏎+2 → plus(1 2)
      [0xFF 0x100 0xFFs8 0b101u32] → [uint8(255) uint16(256) int8(-1) uint32(5)]
      a'*b'' → mtimes(ctranspose(a) ctranspose(ctranspose(b)))
      a ' * b ' → mtimes(ctranspose(a) ctranspose(b))
      [a' b' 'it''s %'] → [ctranspose(a) ctranspose(b) <it's %>]
      [a 'b'] → [a <b>]
      [a -b, a - b, a-b, a -b + c] → [a uminus(b) minus(a b) minus(a b) a plus(uminus(b) c)]
      [a ++b] → [a uplus(uplus(b))]
      [a ~b, a ~= b] → [a not(b) ne(a b)]
      [f (1) f(1 -2) c{1 -2} {1 -2}] → [f Parenthesized(1) f(minus(1 2)) c{minus(1 2)} {1 uminus(2)}]
      [1 2 % note⏎⏎ 3 ... note⏎ -4;⏎] → [1 2; 3 uminus(4)]
      [1 - ...⏎ 2-...⏎ 3] → [minus(minus(1 2) 3)]
          [1 -...⏎ 2] → Foreign()
      [1, ...⏎%{⏎ 2, ...⏎%}⏎ 3] → [1 3]
      [1; ...⏎% 2; ...⏎ 3] → [1; 3]
      [1, ...⏎% 2, ...⏎ 3] → Foreign()
      {@(x) x + 1 @() -1, @sin} → {Lambda(plus(x 1)) Lambda(uminus(1)) @sin}
      {@(x) 'a'} → {Lambda(<a>)}
      s(end).a{:, end'}.(n).end → s(end).a{: ctranspose(end)}.(n).end
      x([1 end -1]) → x([1 end uminus(1)])
      f(1, Gain=2) → f(1 NamedArgument(2))
      area@pkg.Shape(obj) → SuperCall(obj)
          obj.area@Shape(2).value → Indexed(SuperCall(obj 2))
      ["a\\" "b""c"] → ["a\\" "b""c"]
      !a != b → ne(not(a) b)
      """)
  void expressionsGroupAsInMatlab(String source, String expected) {
    assertThat(Spelled.of(valid("y = " + source).script().get(0).children().get(1)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
      hold on, format long g % note → Evaluate(hold(<on>)) Evaluate(format(<long> <g>))
      disp 'a, b''s'c; cd .. → Evaluate(disp(<a, b'sc>)) Evaluate(cd(<..>))
      a -b → Evaluate(a(<-b>))
      a - b → Evaluate(minus(a b))
      a = 1; a -b → Assign(a 1) Evaluate(minus(a b))
      x (2) =3 → Assign(x(2) 3)
      x(2) = []; x{2} = []; x = [] → Delete(x(2)) Assign(x{2} []) Assign(x [])
      [a, ~, s.b] = f; [c d] = g → MultiAssign(a s.b f) MultiAssign(c d g)
      if a b = 1 else disp no, end → If(a){Assign(b 1)}{Evaluate(disp(<no>))}
      if (a) [b, c] = f; elseif d, end → If(Parenthesized(a) d){MultiAssign(b c f)}{}{}
      if a, else if b, end, end → If(a){}{If(b){}{}}
      for (k = 1:2) x(k) = k; end; → For(Range(1 2)){Assign(x(k) k)}
      parfor (k = v, 4), break, end → For(v){Jump()}
      switch a⏎% note⏎case'b', c⏎otherwise d⏎end → Switch(a <b>){Evaluate(c)}{Evaluate(d)}
      try a, catch e, b, end → Try(){Evaluate(a)}{Evaluate(b)}
      try, catch disp(1), end → Try(){}{Evaluate(disp(1))}
      methods = 1; arguments(2) = events → Assign(methods 1) Assign(arguments(2) events)
      a⏎%{⏎b⏎ %{⏎c⏎ %}⏎d %}⏎%}⏎e %{⏎f → Evaluate(a) Evaluate(e) Evaluate(f)
      !ls 'x⏎global a b → Unsupported() Declare()
      while a, a -= 1 + b; a++; endwhile # note → While(a){Assign(a minus(a plus(1 b))) Assign(a plus(a 1))}
      endif = 1; if a, endif, end → Assign(endif 1) If(a){Evaluate(endif)}{}
      """)
  void statementsEndAsInMatlab(String source, String expected) {
    assertThat(Spelled.block(valid(source).script())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
      a = 1 +⏎b → 1:8 expected a value after `+`, but found the end of the line
      a = 1 b → 1:7 expected an operator or a comma after `1`, but found `b`
      a = f(1;⏎b = 2; → 1:6 this `(` is not closed
      a = [1 2⏎if b, end → 1:5 this `[` is not closed
      a = (1] → 1:5 this `(` is closed by `]`
      a = 1) → 1:6 this `)` has no bracket to close
      a = 'b → 1:5 this text is not closed on its line
      a = "b → 1:5 this string is not closed on its line
      a = $ → 1:5 MATLAB has no character `$` outside text and comments
      if a = 1, end → 1:6 a condition cannot assign
      a + 1 = 2 → 1:1 only a variable or a part of one can be assigned to
      a = [~] → 1:6 a `~` alone can only stand for an output, left of `=`
      ⏎for a = b⏎c → 2:1 this `for` has no `end`
      a⏎end → 2:1 this `end` has no block to close
      while a⏎else⏎end → 2:1 this `else` is not directly inside `if`
      a = end → 1:5 `end` is a keyword, and cannot stand in an expression
      function f⏎if a⏎function g → 2:1 this `if` has no `end` before the next function
      function f⏎function g⏎end → 1:1 this `function` has no `end`, as other functions of the file have
      a = 0x100u8 → 1:5 this number has too many digits for 8 bits
      """)
  void anErrorNamesItsCause(String source, String expected) {
    assertThat(parse(source).errors())
        .extracting(error -> String.valueOf(error.span()).substring(4) + " " + error.message())
        .containsExactly(expected);
  }

  @Test
  void functionsNestOnlyIfTheyEnd() {
    MatlabFile open = valid("function f⏎if a⏎end⏎% About g.⏎function [a b] = g(~, varargin) a = 1");
    MatlabFile closed =
        valid("\uFEFFfunction f\r\nfunction g, end\r\nb\r\nend % \uFFFD\r\nfunction h\r\nend");

    assertThat(open.functions())
        .extracting(function -> function.span().text())
        .containsExactly("function f\nif a\nend", "function [a b] = g(~, varargin) a = 1");
    assertThat(closed.functions())
        .extracting(function -> function.nested().size())
        .containsExactly(1, 0);
    assertThat(closed.isScript()).isFalse();
    assertThat(valid("a = 1⏎function f⏎end").isScript()).isTrue();
  }

  @Test
  void argumentsBlocksDeclare() {
    FunctionDefinition function =
        valid(
                """
        function y = f(x, ~, options)
        arguments
          x (3,:) double {mustBeFinite, mustBeInRange(x, 0, 1)} = [1; 2; 3]
          ~
          options.Gain pkg.Gain
          options.?pkg.Style
        end
        arguments (Output), y, end
        arguments = 1;
        """)
            .functions()
            .get(0);
    List<Declaration> inputs = function.argumentsBlocks().get(0).declarations();

    assertThat(inputs)
        .extracting(each -> each.name().text())
        .containsExactly("x", "~", "options.Gain", "options");
    assertThat(inputs.get(0).size()).extracting(Spelled::of).containsExactly("3", ":");
    assertThat(inputs.get(0).validators()).hasSize(2);
    assertThat(function.argumentsBlocks().get(1).attributes().has("Output")).isTrue();
    assertThat(function.body()).hasSize(1);
  }

  @Test
  void aClassHasItsMembers() {
    MatlabFile file =
        valid(
            """
        classdef (Sealed) Box < handle & pkg.Shape
          properties (Constant, ~Hidden, Access = 'private')
            side double = 2; events
          end
          events, Moved, end
          enumeration, Small (1), Large (2), end
          methods (Static)
            [a, b] = elsewhere(c)
          end
          methods
            function n = end(obj, k, count), n = methods(obj); end
            function v = get.side(obj), v = obj.side(end); end
          end
        end
        function helper
        end
        """);
    ClassDefinition box = Objects.requireNonNull(file.classDefinition());
    Attributes attributes = box.properties().get(0).attributes();

    assertThat(box.superclasses())
        .extracting(DottedName::text)
        .containsExactly("handle", "pkg.Shape");
    assertThat(box.properties())
        .extracting(ClassDefinition.Property::name)
        .containsExactly("side", "events");
    assertThat(attributes.all())
        .extracting(Attributes.Attribute::value)
        .containsExactly("true", "false", "private");
    assertThat(box.methods())
        .extracting(method -> method.definition().name().text() + " " + method.hasBody())
        .containsExactly("elsewhere false", "end true", "get.side true");
    assertThat(box.enumerators()).hasSize(2);
    assertThat(file.functions()).hasSize(1);
  }

  @Test
  void depthIsLimitedAndLengthIsNot() {
    int most = MatlabSyntax.MAX_NESTING;
    assertThat(parse("a = " + "(".repeat(100 * most)).errors().get(0).message())
        .contains("limit of " + most);
    assertThat(parse("if a⏎".repeat(most + 1)).errors().get(0).message())
        .contains("limit of " + most);
    assertThat(
            parse("function f⏎".repeat(2 * most) + "end⏎".repeat(2 * most))
                .errors()
                .get(0)
                .message())
        .contains("limit of " + most);
    assertThat(parse("a = " + "-".repeat(1000) + "b").errors().get(0).message())
        .contains("chained operators");
    assertThat(valid("function f⏎".repeat(2 * most)).functions()).hasSize(2 * most);
    assertThat(valid("a = b" + "'+b".repeat(10_000)).script().get(0).children().get(1).children())
        .hasSize(10_001);
  }

  @Test
  void anEditorReadsAroundBrokenLines() {
    SourceFile file = new SourceFile("a.m", "function f(x)\na = sin(x,\nb = 2;\nc = * 3\nend\n");
    assertThat(Spelled.block(MatlabSyntax.parseAroundErrors(file).functions().get(0).body()))
        .isEqualTo("Assign(b 2)");
  }

  @Test
  void anyTokensGiveATreeOrALocatedError() {
    String[] pieces =
        "a|1.|'|\"| | |⏎|⏎|,|;|(|)|[|]|{|}|=|-|++|~|@|?|.|:|^|...|%|%{|%}|!|end|if |else|for |switch |case |try|catch |function |classdef |methods|properties|arguments|import |global |endif"
            .split("\\|", -1);
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      String text =
          random
              .ints(1 + random.nextInt(8), 0, pieces.length)
              .mapToObj(at -> pieces[at])
              .collect(Collectors.joining());
      MatlabFile file = parse(text);
      assertThat(DiagnosticPrinter.PLAIN.print(file.errors())).as(text).matches("(?s)|a\\.m:.*");
      assertThat(SyntaxListing.of(file).isEmpty())
          .as(text)
          .isEqualTo(file.script().isEmpty() && file.isScript());
    }
  }
}
