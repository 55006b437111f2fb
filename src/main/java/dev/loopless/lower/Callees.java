package dev.loopless.lower;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lowers the subroutines of one kernel, each once and as a function of its own. */
final class Callees {
  private final Target target;
  private final Lowering.Style style;
  private final Map<Subroutine, Op.Invoke> lowered = new HashMap<>();

  Callees(Target target, Lowering.Style style) {
    this.target = target;
    this.style = style;
  }

  Op.Invoke of(Subroutine callee) {
    Op.Invoke known = lowered.get(callee);
    if (known == null) {
      Kernel body =
          callee.isLoop() && style == Lowering.Style.FOR_LANES ? waiting(callee) : callee.body();
      UirFunction function =
          Lowering.lower(body, body.name(), target, Layout.COL, style, this).kernel();
      // A result rounds by itself, even if a C compiler inlines the function.
      for (Node node : function.graph().nodes()) {
        if (node.op() == Op.Plain.STORE) {
          function.graph().forbidFusing(node.operand(1));
        }
      }
      known = new Op.Invoke(function, callee.isLoop(), callee.isFallback(), body.span());
      lowered.put(callee, known);
    }
    return known;
  }

  /**
   * A body that changes nothing once its loop has ended, so that a lane can wait for the others.
   */
  private static Kernel waiting(Subroutine loop) {
    Kernel body = loop.body();
    List<Expr> inputs = loop.inputs();
    List<Expr> results = new ArrayList<>();
    for (Expr next : body.results()) {
      results.add(
          body.graph()
              .at(body.span())
              .free(ScalarOp.WHERE, inputs.get(0), next, inputs.get(results.size())));
    }
    return body.withResults(results);
  }
}
