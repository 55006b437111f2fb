package dev.loopless.matrix.print;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.LookupTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** How each expression of one kernel is referred to, and the assignments that name some of them. */
final class Bindings {
  private final Map<Expr, Text> texts = new HashMap<>();
  private final Map<LookupTable, Text> tables = new HashMap<>();
  private final Set<Expr> named = new HashSet<>();
  private final Set<String> taken = new HashSet<>(Notation.BUILT_INS);
  private final List<String> statements = new ArrayList<>();
  private int temporaries;

  private final Map<Subroutine, String> functions;
  private final Map<CallSite, Text> tuples = new HashMap<>();

  /** {@code functions} has the name of each subroutine that may be called. */
  Bindings(Map<Subroutine, String> functions) {
    this.functions = functions;
    taken.addAll(functions.values());
  }

  String function(Subroutine callee) {
    return Objects.requireNonNull(functions.get(callee));
  }

  /** The name of all the results of a call. */
  Text tuple(CallSite site, Text call) {
    return tuples.computeIfAbsent(
        site,
        unseen -> {
          String name = claim("results");
          statements.add(name + " = " + call);
          return Text.atom(name);
        });
  }

  List<String> statements() {
    return statements;
  }

  Text text(Expr expr) {
    return Objects.requireNonNull(texts.get(expr));
  }

  void define(Expr expr, Text text) {
    texts.put(expr, text);
  }

  /** The name of a table, which is written out when it is first needed. */
  Text table(LookupTable table) {
    if (!tables.containsKey(table)) {
      String name = claim("table");
      List<Text> cells = table.cells().mapToObj(cell -> Text.number(table.dtype(), cell)).toList();
      statements.add(name + " = [" + Text.join(", ", cells) + "]");
      tables.put(table, Text.atom(name));
    }
    return Objects.requireNonNull(tables.get(table));
  }

  /** Claims the wanted name, or one like it if that is taken. */
  String claim(String wanted) {
    String name = wanted;
    for (int suffix = 2; !taken.add(name); suffix++) {
      name = wanted + "_" + suffix;
    }
    return name;
  }

  /** Gives an expression a temporary's name, unless it is a name already. */
  void name(Expr expr) {
    if (!named.contains(expr) && !(expr.op() instanceof Op.Input)) {
      String name = "t" + ++temporaries;
      while (!taken.add(name)) {
        name = "t" + ++temporaries;
      }
      assign(name, expr);
    }
  }

  /** From now on an expression goes by a name that has been claimed. */
  void assign(String name, Expr expr) {
    if (!text(expr).source().equals(name)) {
      statements.add(name + " = " + text(expr));
    }
    named.add(expr);
    define(expr, Text.atom(name));
  }
}
