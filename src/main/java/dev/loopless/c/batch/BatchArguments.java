package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.abi.Member;
import dev.loopless.abi.Signature;
import dev.loopless.c.name.CScope;
import dev.loopless.c.print.Prototype;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** The names in a batch's driver, and the calls that pass them on to the batch's parts. */
final class BatchArguments {
  /** A parameter under its C name, or as a field of a shared struct. */
  record Named(BufferParameter parameter, String name) {
    String declaration() {
      return Prototype.declare(parameter, name);
    }

    /** The C type of its numbers. */
    String type() {
      return ScalarSyntax.type(parameter.buffer().dtype());
    }

    /** A local array with room for it. */
    String array() {
      return type() + " " + name + "[" + parameter.buffer().type().size() + "];\n";
    }
  }

  final CScope scope;

  /** The number of instances. */
  final String n;

  /** What the user passes after {@link #n}: {@link #shared} and {@link #unshared}, in order. */
  final List<Named> all = new ArrayList<>();

  final List<Named> shared = new ArrayList<>();
  final List<Named> unshared = new ArrayList<>();
  final List<Named> tables = new ArrayList<>();
  private final Batch batch;

  BatchArguments(Batch batch, Signature signature) {
    this.batch = batch;
    scope = new CScope(batch.instance(), signature.batchMembers(batch.shared()));
    n = scope.fresh("n");
    List<BufferParameter> ofLanes = batch.unshared();
    for (String name : scope.parameters()) {
      boolean isShared = batch.shared().contains(all.size());
      BufferParameter parameter =
          isShared ? batch.instance().parameters().get(all.size()) : ofLanes.get(unshared.size());
      Named named = new Named(parameter, name);
      all.add(named);
      (isShared ? shared : unshared).add(named);
    }
    for (BufferParameter table : batch.tables()) {
      tables.add(new Named(table, scope.fresh(table.name())));
    }
  }

  /** What the user passes, with each shared struct in one piece. */
  List<String> declareAll() {
    List<String> declarations = declare(List.of());
    Iterator<String> names = scope.members().iterator();
    for (Member member : scope.declared()) {
      BufferParameter first = all.get(member.slots().get(0)).parameter;
      declarations.add(Prototype.declare(member, first, names.next()));
    }
    return declarations;
  }

  /** {@link #n}, then some parameters. */
  List<String> declare(List<Named> parameters) {
    List<String> declarations = new ArrayList<>(List.of("size_t " + n));
    parameters.forEach(parameter -> declarations.add(parameter.declaration()));
    return declarations;
  }

  /** The statements that fill the tables. */
  String setup() {
    StringBuilder text = new StringBuilder();
    if (batch.tables().isEmpty()) {
      shared.forEach(unused -> text.append("(void)").append(unused.name).append(";\n"));
      return text.toString();
    }
    List<String> names = new ArrayList<>();
    shared.forEach(argument -> names.add(argument.name));
    for (Named table : tables) {
      text.append(table.array());
      names.add(table.name);
    }
    return text + call(batch.setup().name(), names) + ";\n";
  }

  /** A call that passes some numbers, then a pointer for each unshared array, then the tables. */
  String pass(String function, List<String> numbers, Function<Named, String> pointer) {
    List<String> values = new ArrayList<>(numbers);
    unshared.forEach(array -> values.add(pointer.apply(array)));
    tables.forEach(table -> values.add(table.name));
    return call(function, values) + ";";
  }

  /**
   * The call of a function that takes the kernel's own parameters, for the instance at an index.
   */
  String instanceAt(String function, String index) {
    List<String> values = new ArrayList<>(List.of(n));
    for (int slot = 0; slot < all.size(); slot++) {
      boolean byValue = batch.instance().parameters().get(slot).role() == Role.VALUE;
      String place = byValue ? "[" + index + "]" : " + " + index;
      values.add(all.get(slot).name + (batch.shared().contains(slot) ? "" : place));
    }
    return call(function, values) + ";";
  }

  /** The call that runs one register of instances, from the one at an index. */
  String lanesAt(String index) {
    return pass(batch.lanes().name(), List.of(n), array -> array.name + " + " + index);
  }
}
