package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Failures;
import dev.loopless.front.flow.OutlinedCall;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Defines and inlines users' functions. */
final class Functions {

  private final Elaborator in;

  Functions(Elaborator in) {
    this.in = in;
  }

  Value define(Tree.Function function, Frame frame) {
    Tree.Name name = function.name();
    List<Tree.Function> methods = new ArrayList<>();
    if (name != null) {
      Binding binding = in.names.binding(name);
      if (binding.kind() == Binding.Kind.BUILT_IN || binding.type() != null) {
        return in.structs.add(in.names.read(name, frame), function, frame);
      } else if (Builtins.find(name.text()).isPresent()
          && !Character.isLetter(name.text().codePointAt(0))) {
        throw in.algebra
            .at(name.span())
            .error(
                "an operator cannot be defined anew",
                "add a method to it, as in Base.:+(a::Turn, b::Turn) = …");
      }
      Slot.Content earlier = frame.slot(in.names.binding(name)).content;
      if (earlier != null
          && earlier.value() instanceof Closure closure
          && closure.home().equals(frame)) {
        // A file that is included twice defines the very same methods again.
        closure.methods().stream()
            .filter(method -> !method.span().equals(function.span()))
            .forEach(methods::add);
      }
    }
    methods.add(function);
    Closure closure = new Closure(methods, frame, in.operands.last);
    if (name != null) {
      in.names.define(name, new Slot.Content(closure, null), frame);
    }
    if (function.isKernel() && in.flow.activation == null) {
      in.session.register(function);
    }
    return closure;
  }

  Value call(Closure closure, List<Value> given, Map<String, Value> keywords, Span site) {
    List<Value> arguments = given.stream().map(in.flow.memory::refreshed).toList();
    Tree.Function method = Dispatch.select(in, closure, arguments, !keywords.isEmpty(), site);
    if (!method.isOutOfLine() || !in.inKernel || in.flow.activation == null) {
      return inline(closure, method, arguments, keywords, site);
    }
    List<String> names = List.copyOf(keywords.keySet());
    Items all =
        Items.tuple(Stream.concat(arguments.stream(), names.stream().map(keywords::get)).toList());
    in.algebra.at(site);
    return OutlinedCall.of(
        in.flow,
        method.name() == null ? "function" : method.title(),
        method.head(),
        all,
        passed -> {
          List<Value> values = ((Items) passed).values();
          Map<String, Value> named = new LinkedHashMap<>();
          names.forEach(name -> named.put(name, values.get(arguments.size() + named.size())));
          return inline(closure, method, values.subList(0, arguments.size()), named, site);
        });
  }

  private Value inline(
      Closure closure,
      Tree.Function method,
      List<Value> arguments,
      Map<String, Value> keywords,
      Span site) {
    Activation activation = in.flow.newCall(site);
    Frame frame = in.open(method, closure.home());
    List<Aliasing.Storage> lent = new ArrayList<>();
    LongSupplier callersLast = in.operands.last;
    in.flow.activation = activation;
    in.operands.last = closure.last();
    Replay replay = in.replay;
    if (replay != null) {
      replay.enter(method, site);
    }
    try {
      List<Value> bound = new ArgumentBinder(in, method, frame, site).bind(arguments, keywords);
      in.session.noteCall(method);
      if (method.isKernel()) {
        lent.addAll(lend(bound));
      }
      Value ran =
          method.isKernel() && !in.inKernel && replay == null
              ? Kernels.run(in, method, bound, site)
              : null;
      return ran != null ? ran : result(method, frame, activation);
    } catch (DiagnosticException e) {
      throw site.equals(method.head()) ? e : e.noted(site, "in this call of " + method.title());
    } finally {
      in.flow.activation = activation.caller;
      in.operands.last = callersLast;
      if (replay != null) {
        replay.leave();
      }
      lent.forEach(storage -> storage.protection = null);
    }
  }

  /**
   * Forbids assigning into a kernel's arguments, which are constant in C, and returns the arrays to
   * free after the call.
   */
  private List<Aliasing.Storage> lend(List<Value> arguments) {
    List<Aliasing.Storage> lent = new ArrayList<>();
    for (Value value :
        Items.parts(in.flow.memory.current(Items.tuple(arguments)), in.algebra.steps())) {
      for (Aliasing.Claim claim : value.aliasing().claims()) {
        if (claim.storage().protection == null) {
          claim.storage().protection = "an argument of a kernel";
          lent.add(claim.storage());
        }
      }
    }
    return lent;
  }

  private Value result(Tree.Function method, Frame frame, Activation activation) {
    Value result =
        in.flow.inline(
            activation,
            () ->
                in.inKernel && activation.depth == 1
                    ? everyStatement(method, frame)
                    : in.execute(method.body(), frame));
    Tree resultType = method.signature().resultType();
    return resultType == null ? result : Annotations.convert(in, resultType, result, frame);
  }

  /**
   * Runs a kernel's own body, going on after an error to find the errors that do not follow from
   * it.
   */
  private Value everyStatement(Tree.Function kernel, Frame frame) {
    List<Diagnostic> errors = new ArrayList<>();
    boolean failed = false;
    Value last = Value.Singleton.NOTHING;
    for (Tree statement :
        kernel.body() instanceof Tree.Block block ? block.statements() : List.of(kernel.body())) {
      try {
        last = in.execute(statement, frame);
      } catch (Activation.Returned returned) {
        last = returned.value;
        break;
      } catch (Failures.Raised raised) {
        if (!failed) {
          throw raised;
        }
        break;
      } catch (DiagnosticException e) {
        failed = true;
        errors.addAll(e.diagnostics());
        if (in.algebra.steps().isExhausted()) {
          break;
        }
        in.names.spoil(statement, frame, in.resolution.scopeOf(kernel));
      }
    }
    if (failed) {
      throw new DiagnosticException(errors);
    }
    return last;
  }
}
