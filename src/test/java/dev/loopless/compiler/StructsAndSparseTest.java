package dev.loopless.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Structs, sparse results and sizes, as a caller in C meets them. */
class StructsAndSparseTest {
  private static final String CART =
      """
      struct Wheel{T}
          radius::T
          tilt::SMatrix{2,2,T,4}
      end
      struct Cart
          x::SVector{4}
          wheel::Wheel{Float64}
          moves::Bool
          steps::Int
          int::NTuple{2,Float64}
      end
      const Gains = @NamedTuple{kp::Float64, kd::SVector{2}}
      @matexpr function advance(cart::Cart, g::Gains)
          g.kp < 0 && error("unstable")
          x = cart.moves ? g.kp * reverse(cart.x) : cart.x
          wheel = Wheel(cart.int[2], SMatrix{2,2}(cart.wheel.tilt'))
          Cart(x, wheel, !cart.moves, cart.steps + 1, (cart.wheel.radius, cart.int[1]))
      end
      @matexpr function effort(cart::Cart, g::Gains)
          cost = g.kp * cart.x[2] + cart.steps * cart.wheel.tilt[1, 2] * g.kd[2]
          cost, deriv(cost, cart), deriv(cost, g)
      end
      """;

  private static final String CHAIN =
      """
      @matexpr function chain(x::SVector{4}, k)
          @declare begin
              output(J, Sparse())
              output(none, Sparse())
          end
          J = deriv([k * x[i+1]^2 - x[i] for i in 1:3], x)
          none = deriv(k, x)
          J, none
      end
      """;

  @TempDir Path folder;

  private Cli on(String command, String source, Object... flags) throws Exception {
    return Cli.run(command, Files.writeString(folder.resolve("k.mx"), source), flags);
  }

  @Test
  void staticFieldsAndPlainConstructorsDrawNoWarningAboutMethods() throws Exception {
    Cli check =
        on(
            "check",
            """
            struct Body
                x::SVector{2,Float64}
            end
            rate(::SVector) = 2
            rate(::Vector) = error("not static")
            @matexpr drift(b::Body) = Body(rate(b.x) * b.x + [1, 0])
            """);
    assertThat(check.err()).isEmpty();
    assertThat(check.exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"portable", "native"})
  void structsGoInAndOutAndInPlace(String target) throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(CART, "--target", target, "--shared", "g", "--layout", "row");
    assertThat(
            program.printedBy(
                """
                Cart cart = {{1, 2, 3, 4}, {5, {6, 7, 8, 9}}, true, 10, {11, 12}}, slope;
                Gains g = {.kp = 2, .kd = {3, 4}}, bad = {-1, {0, 0}}, by;
                double cost;
                effort(&cart, &g, &cost, &slope, &by);
                printf("%g %g %g %d %g %g\\n", cost, slope.x[1], slope.wheel.tilt[1], (int)slope.steps, by.kp, by.kd[1]);
                if (advance(&cart, &bad, &cart) != advance_ERROR_UNSTABLE || advance(&cart, &g, &cart)) return 1;
                printf("%g %g %g %g %d %d %g %g\\n", cart.x[0], cart.x[3], cart.wheel.radius, cart.wheel.tilt[1],
                       cart.moves, (int)cart.steps, cart.int_.item1, cart.int_.item2);
                double x[4][2] = {{1, 5}, {2, 6}, {3, 7}, {4, 8}}, radius[2] = {0}, tilt[8] = {0}, one[2] = {0}, two[2] = {0};
                bool moves[] = {false, true};
                int64_t steps[] = {1, 2};
                int32_t status[2];
                advance_batch(2, *x, radius, tilt, moves, steps, one, two, &g, *x, radius, tilt, moves, steps, one, two, status);
                printf("%g %g %d\\n", x[0][0], x[0][1], (int)steps[1]);
                """))
        .isEqualTo("284 2 40 0 2 70\n8 2 12 8 0 11 5 11\n1 16 3\n");
  }

  @Test
  void runAndVerifyTakeStructs() throws Exception {
    String source =
        CART
            + """
            cart = Cart(SVector(1, 2, 3, 4), Wheel(5.0, SMatrix{2,2}(6.0, 8, 7, 9)), true, 10, (11, 12))
            effort(cart, (kp = 2.0, kd = [3.0, 4]))[3]
            advance(cart, Gains((2, SVector(3, 4)))).x[1]
            """;
    assertThat(on("run", source).out()).isEqualTo("(kp = 2.0, kd = [0.0, 70.0])\n8.0\n");
    Cli verified =
        on("verify", source + CHAIN, "--shared", "cart", "--float", "f32", "--samples", 3);
    assertThat(verified.out()).contains("1 from the file").endsWith("no mismatch\n");
  }

  @Test
  void derivativesOfVectorsComeInBlocksOrAsOneMatrix() throws Exception {
    String source =
        """
        struct P
            a::Float64
            b::SVector{2}
            n::Int
        end
        let p = P(2, SVector(3, 4), 5), u = 6.0
            r = p.a * p.n * p.b * u
            @assert deriv(r, p).a == [90, 120] && deriv(r, p).b == [60 0; 0 60]
            @assert jacobian(r, [p; u]) == [90 60 0 30; 120 0 60 40]
            @assert deriv(P(p.b[2], r, 1), p) == [0 0 1; 90 60 0; 120 0 60]
        end
        let q = (m = 2, on = true)
            deriv(q.m^3, q)
        end
        """;
    assertThat(on("run", source).out()).endsWith("on = false)\n").startsWith("(m = 12");
  }

  @Test
  void aReturnedNamedTupleIsAStructOnlyIfTheSignatureDeclaresIt() throws Exception {
    assertThat(
            new NativeProgram(folder)
                .compile(
                    """
                    const Span = @NamedTuple{low::Float64, high::Float64}
                    @matexpr flat(x) = (low = x, more = (high = 2x,))
                    @matexpr around(x)::Span = (low = x, high = 2x)
                    @matexpr swap(p::@NamedTuple{a, b}) = (a = p.b, b = 1)
                    """,
                    "--prefix",
                    "my_"))
        .contains(
            "void my_flat(double x, double *low, double *high);",
            "void my_around(double x, my_Span *result);",
            "void my_swap(const my_swap_p *p, my_swap_p *result);");
  }

  @ParameterizedTest
  @ValueSource(strings = {"portable", "native"})
  void aSparseResultHasOnlyItsPresentEntries(String target) throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(CHAIN, "--target", target, "--layout", "row");
    assertThat(
            program.printedBy(
                """
                double x[chain_SIZE_x] = {1, 2, 3, 4}, J[chain_SIZE_J], none[chain_SIZE_none];
                chain(x, 5, J, none);
                for (int j = 0; j < chain_COLS_J; j++)
                  for (int k = chain_COLPTR_J[j]; k < chain_COLPTR_J[j + 1]; k++)
                    printf("(%d,%d)=%g ", chain_ROWIND_J[k], j, J[k]);
                printf("%d %g", chain_ROWS_J, none[0]);
                """))
        .isEqualTo("(0,0)=-1 (0,1)=20 (1,1)=-1 (1,2)=30 (2,2)=-1 (2,3)=40 3 0");
  }

  @Test
  void newNamesGiveWayAndTwoHeadersMayShareThem() throws Exception {
    NativeProgram program = new NativeProgram(folder);
    String header =
        program.compile(
            CHAIN
                + """
                struct Inner
                    f_SIZE_x::Float64
                end
                const Part = Inner
                struct Outer
                    Inner::Part
                    other::Part
                end
                const Whole = Outer
                @matexpr f(x::SVector{2}, Outer::Whole, o::Whole) = x * Outer.Inner.f_SIZE_x
                @matexpr chain_SIZE_J(chain_ROWS_J) = 2chain_ROWS_J
                """);
    assertThat(header).contains("f_SIZE_x_ 2", "chain_SIZE_J_ 6", "chain_ROWS_J_ 3");
    Files.move(folder.resolve("k.mx"), folder.resolve("twin.mx"));
    Cli.run("compile", folder.resolve("twin.mx"), "-o", folder);
    Files.writeString(folder.resolve("both.c"), "#include \"twin.h\"\n#include \"k.c\"\n");
    assertThat(program.run("gcc -std=c99 -Wall -Wextra -Wpedantic -Wshadow -c both.c")).isEmpty();
  }

  @Test
  void whatCCannotHoldIsRefusedByName() throws Exception {
    assertThat(on("compile", "struct S\n v::Vector{Float64}\nend\n@matexpr f(s::S) = 1").err())
        .contains("k.mx:4:15: error: the C function needs every size of s.v");
    assertThat(on("compile", "struct S\n v\nend\n@matexpr f(s::S) = S([s.v, 1])").err())
        .contains("k.mx:1:8: error: two structs with different fields", "double v[2];");
    assertThat(on("compile", "struct FILE\n v\nend\n@matexpr f(s::FILE) = s.v").err())
        .contains("the struct's C name FILE is a name that C");
  }
}
