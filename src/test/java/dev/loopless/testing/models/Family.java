package dev.loopless.testing.models;

import static dev.loopless.testing.models.Draft.list;

/**
 * Kinds of model. Each writes statements that compute a vector {@code y} from a state {@code x}.
 */
enum Family {
  /** Masses joined by springs: differences of a law of differences. */
  CHAIN {
    @Override
    void write(Draft draft, int most) {
      chain(draft, most);
      draft.line("y = " + draft.joined("update", "x", draft.scaled("step", "rate(x)")));
    }
  },

  /** A difference scheme on a line or a grid. */
  STENCIL {
    @Override
    void write(Draft draft, int most) {
      stencil(draft, most);
      draft.line("y = " + draft.joined("update", "x", draft.scaled("step", "rate(x)")));
    }
  },

  /** One step of an integrator. */
  RUNGE_KUTTA {
    @Override
    void write(Draft draft, int most) {
      int scheme = draft.genes.below("scheme", 5);
      int size = scheme == 4 ? (most + 3) / 4 : (most + 1) / 2;
      switch (draft.genes.below("system", 3)) {
        case 0 -> chain(draft, size);
        case 1 -> stencil(draft, size);
        default -> plant(draft, size);
      }
      boolean given = draft.genes.oneIn("step given", 3);
      draft.line("h = " + (given ? draft.scalar("k") + " / 50" : "0.02"));
      draft.line("k1 = rate(x)");
      draft.line(
          switch (scheme) {
            case 0 -> "y = x + h * k1";
            case 1, 2 -> "y = x + h * rate(x + h / 2 * k1)";
            case 3 -> "y = x - h / 2 * (-k1 - rate(x + h * k1))";
            default ->
                "k2 = rate(x + h / 2 * k1); k3 = rate(x + h / 2 * k2);"
                    + " y = x + h / 6 * (k1 + 2k2 + 2k3 + rate(x + h * k3))";
          });
    }
  },

  /** Steps of an integrator for as long as the data say, in loops that run at run time. */
  ITERATION {
    @Override
    void write(Draft draft, int most) {
      Genes genes = draft.genes;
      int size = (most + 3) / 4;
      switch (genes.below("system", 3)) {
        case 0 -> chain(draft, size);
        case 1 -> stencil(draft, size);
        default -> plant(draft, size);
      }
      draft.line(
          (genes.oneIn("out of line", 2) ? "@noinline " : "") + "advance(z, h) = z + h * rate(z)");
      draft.line("y = " + genes.among("start", "x", "x", "zero(x) .+ x[1]", "advance(x, 0.01)"));
      String step =
          genes.among(
              "step",
              "y = advance(y, h)",
              "y = (advance(x, h) + y) / 2",
              "w = zeros(length(y)); w .= y; w[end] = advance(y, h)[1]; y = w");
      String exit =
          genes.among(
              "exit", "h /= 2", "y[1] > 0.7 && break", "y[end] < 0.3 && continue; h *= 0.9");
      String head =
          genes.among(
              "loop",
              "for _ in 1:(x[1] > 0.2 ? 3 : 1); t += 1",
              "while t < min(2.3, 1.1 + x[end]); t += 1",
              "while true; t += 1; t > 1.5 + sin(x[1]) && break");
      String loop = "t = 0; %s; %s; %s; end".formatted(head, step, exit);
      draft.line("h = 0.02");
      draft.line(
          genes
              .among(
                  "around",
                  "%s",
                  "%s",
                  "if x[1] > -0.5; %s; end",
                  "for _ in 1:(x[end] > 0 ? 2 : 1); %s; end")
              .formatted(loop));
    }
  },

  /** Motion carried out along the links of an arm, and perhaps forces carried back. */
  LINKS {
    @Override
    void write(Draft draft, int most) {
      Genes genes = draft.genes;
      int n = genes.size("size", (most + 3) / 4);
      boolean dynamics = n <= 4 && genes.oneIn("dynamics", 2);
      draft.vector("x", n);
      draft.line("w = zeros(3); p = " + genes.among("base", "zeros(3)", "[0, 0, 9.81]"));
      for (int i = 1; i <= n; i++) {
        String turn =
            genes.among(
                "axis " + i,
                "[c -s 0; s c 0; 0 0 1]",
                "[1 0 0; 0 c -s; 0 s c]",
                "[c 0 s; 0 1 0; -s 0 c]",
                "[1 0 0; 0 0 -1; 0 1 0] * [c -s 0; s c 0; 0 0 1]",
                "[c -s 0; 0 0 1; -s -c 0]");
        String offset =
            genes.among("offset " + i, "[1, 0, 0]", "[0, -0.3, 0]", "[0.1, 0, -1]", "[1, -2, 0.5]");
        draft.line("s, c = sincos(x[%1$s]); R%1$s = %2$s; r%1$s = %3$s".formatted(i, turn, offset));
        draft.line(
            dynamics
                ? "p = R%1$s' * (p + w × (w × r%1$s)); w = R%1$s' * w + [0, 0, %2$s[%1$s]]; f%1$s = p"
                    .formatted(i, draft.vector("u", n))
                : "p = R%s * %s".formatted(i, draft.joined("reach", "p", "r" + i)));
      }
      for (int i = n; dynamics && i > 1; i--) {
        draft.line(
            "f%s = %s"
                .formatted(
                    i - 1, draft.joined("load", "f" + (i - 1), "(R%1$s * f%1$s)".formatted(i))));
      }
      draft.line(
          dynamics
              ? "y = [" + list(n, ", ", i -> "(r%1$s × f%1$s)[3]".formatted(i)) + "]"
              : "y = p");
    }
  },

  /** A Kalman filter's prediction or update, with structured matrices. */
  FILTER {
    @Override
    void write(Draft draft, int most) {
      Genes genes = draft.genes;
      boolean updates = genes.oneIn("update", 2);
      int n = genes.size("size", updates ? (most + 3) / 4 : (most + 1) / 2);
      draft.vector("x", n);
      draft.square("P", n, "Symmetric", "Diagonal");
      if (updates) {
        int m = genes.size("measurements", Math.min(n, 3));
        draft.line("z = " + draft.law("sensor") + ".(" + draft.matrix("C", m, n) + " * x)");
        draft.line("H = " + genes.among("linearized", "C", "C", "jacobian(z, x)"));
        draft.line("S = H * P * H' + " + draft.square("R", m, "Diagonal", "Symmetric"));
        draft.line(
            "K = P * H' " + genes.among("gain", "/ S", "* inv(S)", "/ cholesky(Symmetric(S))"));
        draft.line("y = x + K * " + draft.joined("innovation", draft.vector("u", m), "z"));
        draft.line(
            "M = Symmetric(" + genes.among("form", "P - K * S * K'", "(I - K * H) * P") + ")");
      } else {
        draft.square("A", n, "Dense", "UpperTriangular", "LowerTriangular", "Diagonal");
        draft.line("F = " + genes.among("transition", "A", "I + 0.1 * A", "I - A", "-A'"));
        draft.line("y = F * " + draft.law("law") + ".(x)");
        draft.square("Q", n, "Diagonal", "Symmetric", "IdentityStruct", "ZeroStruct");
        draft.line("M = Symmetric(" + draft.joined("noise", "(F * P * F')", "Q") + ")");
      }
      if (n > 1 && genes.oneIn("packed result", 3)) {
        draft.packOutput("M");
      }
    }
  },

  /** The terms of an energy: of bonds, of all pairs, of a quadratic form or of a finite element. */
  ENERGY {
    @Override
    void write(Draft draft, int most) {
      Genes genes = draft.genes;
      String law = draft.law("law");
      int kind = genes.below("energy", 4);
      if (kind == 3) {
        int n = genes.size("size", most < 24 ? 2 : 3);
        draft.line("F = 2I + reshape(%s, %s, %s) / 4".formatted(draft.vector("x", n * n), n, n));
        draft.line("E = " + genes.among("strain", "F' * F - I", "F + F' - 2I", "I - inv(F)"));
        String volume = genes.among("volume", "det(F)", "logdet(F' * F)", "tr(E)", "norm(F)");
        draft.line("y = [%s(%s), %s]".formatted(law, volume, draft.scaled("shear", "sum(E .* E)")));
        return;
      }
      int n = genes.size("size", kind == 0 ? most : (most + 3) / 4);
      draft.vector("x", n);
      String bond = draft.scaled("bond", law + draft.joined("gap", "x[i]", "x[j]"));
      draft.line(
          switch (kind) {
            case 0 -> "y = [%s for (i, j) in zip(1:%s, [2:%2$s; 1])]".formatted(bond, n);
            case 1 -> "y = [sum(%s for j in 1:i) for i in 1:%s]".formatted(bond, n);
            default ->
                "y = x .* (%s %s %s.(x))"
                    .formatted(
                        draft.square("A", n, "Symmetric", "Dense", "LowerTriangular", "Diagonal"),
                        genes.among("form", "*", "\\"),
                        law);
          });
    }
  };

  /** The state has at most {@code most} entries, and fewer where each costs much. */
  abstract void write(Draft draft, int most);

  private static void chain(Draft draft, int most) {
    Genes genes = draft.genes;
    int dimension = Math.min(most, 1 + genes.below("dimension", 5) * 2 / 3);
    int n = genes.size("size", most / dimension);
    draft.vector("x", n * dimension);
    String law = dimension == 1 ? draft.law("law") : draft.vectorLaw("pull");
    String zero = dimension == 1 ? "0" : "zeros(" + dimension + ")";
    draft.line("function rate(z)");
    draft.line(
        "    at(i) = " + (dimension == 1 ? "z[i]" : "z[%1$s*(i-1)+1:%1$s*i]".formatted(dimension)));
    String first = genes.among("anchor", "at(1)", "-at(1)", "at(1) - at(" + n + ")");
    draft.line(
        "    f = [%s(i == 1 ? %s : %s) for i in 1:%s]"
            .formatted(law, first, draft.joined("gap", "at(i)", "at(i - 1)"), n));
    String inner = draft.scaled("force", draft.joined("net", "f[i+1]", "f[i]"));
    String last = genes.among("end", zero, "-f[i]", "f[i]", "at(i)");
    int pinned = genes.oneIn("pinned", 4) ? 1 + genes.below("pin", n) : 0;
    draft.line(
        "    reduce(vcat, [i == %s ? %s : i == %s ? %s : %s for i in 1:%3$s])"
            .formatted(pinned, zero, n, last, inner));
    draft.line("end");
  }

  private static void stencil(Draft draft, int most) {
    Genes genes = draft.genes;
    int rows = most >= 4 && genes.oneIn("grid", 4) ? 2 + genes.below("rows", 2) : 1;
    int n = rows * genes.size("size", most / rows);
    draft.vector("x", n);
    String outside = genes.among("boundary", "0", "z[mod1(i, N)]", "z[clamp(i, 1, N)]", "-1.5");
    String law = draft.law("law");
    String transport =
        genes.among(
            "transport",
            "(at(i - 1) - 2at(i) + at(i + 1))",
            "(at(i) * (at(i + 1) - at(i - 1)))",
            "((at(i + 1) - at(i - 2)) * at(i - 1))",
            "(LAW(at(i + 1) - at(i)) - LAW(at(i) - at(i - 1)))",
            "(at(i) > 0 ? at(i) * (at(i) - at(i - 1)) : at(i) * (at(i + 1) - at(i)))");
    String source =
        rows > 1
            ? "%s(at(i - %s) - at(i + %2$s))".formatted(law, rows)
            : genes.oneIn("forced", 3) ? draft.vector("u", n) + "[i]" : law + "(at(i))";
    draft.line("function rate(z)");
    draft.line("    N = %s; at(i) = 1 <= i <= N ? z[i] : %s".formatted(n, outside));
    draft.line(
        "    [%s for i in 1:N]"
            .formatted(
                draft.joined("net", draft.scaled("flow", transport.replace("LAW", law)), source)));
    draft.line("end");
  }

  /** A linear system with a nonlinear input. */
  private static void plant(Draft draft, int most) {
    int n = draft.genes.size("size", (most + 1) / 2);
    draft.vector("x", n);
    draft.square("A", n, "Dense", "Diagonal", "UpperTriangular", "Symmetric");
    draft.line("rate(z) = " + draft.joined("net", "(A * z)", draft.vectorLaw("pull") + "(z)"));
  }
}
