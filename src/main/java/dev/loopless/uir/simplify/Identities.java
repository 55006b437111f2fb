package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.QUOT;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.scalar.ScalarOp.SHR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;
import static dev.loopless.scalar.ScalarOp.XOR;
import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.uir.Op.Plain;
import java.util.List;

/** The rules that remove an operation which does nothing, or whose result is fixed. */
final class Identities {
  static final List<Rule> RULES =
      List.of(
          rule(
                  "zero-identity",
                  "x + 0 → x for integers, and so for -, xor, or and shifts",
                  ADD,
                  SUB,
                  XOR,
                  OR,
                  SHL,
                  SHR)
              .when(t -> !t.isFloat() && t.b().isExactly(0))
              .then(UirTerm::a),
          rule("add-negative-zero", "x + -0.0 → x", ADD)
              .when(t -> t.b().isExactly(-0.0))
              .then(UirTerm::a),
          rule("add-positive-zero", "x + 0.0 → x, if x is never -0.0", ADD)
              .when(t -> t.b().isExactly(0.0) && !t.a().floats().maybeNegativeZero())
              .then(UirTerm::a),
          rule("subtract-zero", "x - 0.0 → x", SUB)
              .when(t -> t.b().isExactly(0.0))
              .then(UirTerm::a),
          rule("one-identity", "x * 1 → x and x / 1 → x", MUL, DIV, QUOT, FDIV)
              .when(t -> t.b().isExactly(1))
              .then(UirTerm::a),
          rule("zero-absorbs", "x * 0 → 0 for integers, and so for and", MUL, AND)
              .when(t -> !t.isFloat() && t.b().isExactly(0))
              .then(UirTerm::b),
          rule("all-ones", "x and true → x, and x or true → true", AND, OR)
              .when(t -> t.b().isExactly(-1))
              .then(t -> t.is(AND) ? t.a() : t.b()),
          rule("cancel-self", "x xor x → 0, and x - x → 0 for integers", XOR, SUB)
              .when(t -> !t.isFloat() && t.a().equals(t.b()))
              .then(t -> t.constant(0)),
          rule("idempotent", "max(x, x) → x, and so for min, and, or", MAX, MIN, AND, OR)
              .when(t -> t.a().equals(t.b()))
              .then(UirTerm::a),
          rule("involution", "-(-x) → x and not(not x) → x", NEG, NOT)
              .when(t -> t.a().is(t.op()))
              .then(t -> t.a().a()),
          rule("abs-of-signed", "|-x| → |x| and ||x|| → |x|", ABS)
              .when(t -> t.a().is(NEG) || t.a().is(ABS))
              .then(t -> t.with(t.a().a())),
          rule(
                  "merge-constants",
                  "(x op j) op k → x op (j op k), unless op rounds",
                  ADD,
                  MUL,
                  XOR,
                  MAX,
                  MIN,
                  AND,
                  OR)
              .when(t -> !t.isFloat() || t.is(MAX) || t.is(MIN))
              .when(t -> t.b().isConstant() && t.a().isByConstant(t.op()))
              .then(t -> t.with(t.a().a(), t.with(t.a().b(), t.b()))),
          rule("where-constant", "where true a b → a, and where false a b → b", WHERE)
              .when(t -> t.a().isConstant())
              .then(Identities::chosen),
          rule("where-same", "where c x x → x", WHERE)
              .when(t -> t.b().equals(t.c()))
              .then(UirTerm::b),
          rule(
                  "fallback-constant",
                  "fallback false slow fast → fast, and so for true",
                  Plain.FALLBACK)
              .when(t -> t.a().isConstant())
              .then(Identities::chosen),
          rule("cast-same", "a cast to the same dtype → x", Plain.CAST)
              .when(t -> t.dtype() == t.a().dtype())
              .then(UirTerm::a),
          rule("bitcast-back", "a bitcast there and back → x", Plain.BITCAST)
              .when(t -> t.a().is(Plain.BITCAST) && t.a().a().dtype() == t.dtype())
              .then(t -> t.a().a()));

  private Identities() {}

  private static UirTerm chosen(UirTerm choice) {
    return choice.a().isExactly(1) ? choice.b() : choice.c();
  }
}
