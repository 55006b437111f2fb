package dev.loopless.uir.check;

import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Checks that buffers have slots of their own, and are used as their roles allow. */
final class RoleCheck {
  private RoleCheck() {}

  static void check(UirFunction kernel, Memory memory, Origins origins, UirErrors findings) {
    Map<Integer, Node> bySlot = new HashMap<>();
    Map<Node, Role> roles = new HashMap<>();
    for (UirFunction.BufferParameter parameter : kernel.parameters()) {
      Node buffer = parameter.buffer();
      roles.put(buffer, parameter.role());
      int slot = ((Op.Buffer) buffer.op()).slot();
      Node first = bySlot.putIfAbsent(slot, buffer);
      if (first != null && !findings.isFull()) {
        findings.add(
            Diagnostic.error(origins.span(buffer), "slot " + slot + " is used twice")
                .withNote(origins.span(first), origins.name(first) + " has it too"));
      }
      if (parameter.role() == Role.VALUE && buffer.type().size() != 1) {
        findings.add(
            Diagnostic.error(
                origins.span(buffer), "a buffer passed by value must have one element"));
      }
      if (parameter.role() == Role.STATUS && !isStatus(kernel, parameter, memory)) {
        findings.add(
            Diagnostic.error(
                origins.span(buffer),
                "a status must be one i32 that is stored once, in the last slot, with no other status and no state"));
      }
    }
    for (Node node : kernel.graph().nodes()) {
      if ((node.op() == Plain.LOAD || node.op() == Plain.STORE) && !findings.isFull()) {
        Node root = memory.root(node);
        Role role = roles.getOrDefault(root, Role.STATE);
        if (role != Role.STATE && role.isOnlyWritten() != (node.op() == Plain.STORE)) {
          String access = node.op() == Plain.LOAD ? "load from " : "store into ";
          findings.add(
              Diagnostic.error(
                      origins.span(node),
                      "cannot "
                          + access
                          + origins.name(root)
                          + ", whose role is "
                          + role.name().toLowerCase(Locale.ROOT))
                  .withHelp("a buffer that is both read and written has role=state"));
        }
      }
    }
  }

  private static boolean isStatus(
      UirFunction kernel, UirFunction.BufferParameter status, Memory memory) {
    List<UirFunction.BufferParameter> others =
        kernel.parameters().subList(0, kernel.parameters().size() - 1);
    Node stored = memory.successor(status.buffer());
    return status.buffer().type().equals(Type.memory(DType.I32, 1))
        && stored != null
        && memory.successor(stored) == null
        && others.stream()
            .noneMatch(other -> other.role() == Role.STATUS || other.role() == Role.STATE);
  }
}
