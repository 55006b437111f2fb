package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.matrix.Aggregate;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Packing;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.SourceCall;
import dev.loopless.matrix.Structure;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs or the outputs of one kernel, in the C structs that their values' forms give. */
final class PortList {
  /** Names the struct types of a kernel. Equal structs that would have one name share it. */
  static final class Types {
    private final String kernel;
    private final Map<String, String> outlines = new HashMap<>();

    Types(String kernel) {
      this.kernel = kernel;
      Stream.of("init", "batch", "init_batch", "error_message")
          .forEach(function -> outlines.put(function, ""));
    }

    private String name(String wish, SourceCall.Part struct) {
      String outline =
          struct
              .arrays()
              .filter(SourceCall.Array::isPassed)
              .map(
                  array ->
                      array.path().substring(struct.path().length())
                          + array.className()
                          + array.size())
              .toList()
              .toString();
      String name = wish;
      for (int tries = 2;
          !outlines.computeIfAbsent(name, free -> outline).equals(outline);
          tries++) {
        name = wish + "_" + tries;
      }
      return kernel + "_" + name;
    }
  }

  /** With more matrices than this in its structs, a kernel's interface is past any use. */
  private static final int MOST = 10_000;

  private final List<Kernel.Port> ports = new ArrayList<>();
  private final Types types;
  private final Span span;

  PortList(Types types, Span span) {
    this.types = types;
    this.span = span;
  }

  List<Kernel.Port> ports() {
    return List.copyOf(ports);
  }

  /** A path as a name: {@code links(2).m} is {@code links_2_m}. */
  static String word(String path) {
    return path.replaceAll("\\W+", "_").replaceFirst("_$", "");
  }

  /**
   * An array as its port holds it. One of more than two dimensions is a column, so that no layout
   * reorders it.
   */
  static Shape shape(Dims dims) {
    return dims.isMatrix() ? new Shape(dims.rows(), dims.cols()) : new Shape(dims.count(), 1);
  }

  /** Adds an argument or a result, given the expression of each array in it by its path. */
  void add(SourceCall.Part part, Map<String, Expr> values) {
    add(part, part.path(), word(part.path()), null, null, values);
  }

  /** Adds a result that C stores in place of the argument that it has the form of. */
  void addUpdate(SourceCall.Part argument, String name, Map<String, Expr> values) {
    add(argument, name, word(argument.path()), null, argument.path(), values);
  }

  private void add(
      SourceCall.Part part,
      String name,
      String type,
      @Nullable Aggregate owner,
      @Nullable String replaces,
      Map<String, Expr> values) {
    if (part.arrays().noneMatch(SourceCall.Array::isPassed)) {
      return;
    } else if (ports.size() == MOST) {
      throw new DiagnosticException(span, "the structs are past the limit of " + MOST + " fields");
    }
    if (part instanceof SourceCall.Group group) {
      Aggregate self =
          new Aggregate(name, types.name(type, group), span, ports.size(), owner, replaces);
      for (SourceCall.Part item : group.items()) {
        add(
            item,
            name + item.path().substring(group.path().length()),
            type + "_" + (group.hasFields() ? group.field(item) : "item"),
            self,
            null,
            values);
      }
    } else {
      ports.add(
          new Kernel.Port(
              name,
              span,
              Objects.requireNonNull(values.get(part.path())),
              Structure.DENSE,
              Packing.WHOLE,
              owner));
    }
  }
}
