package dev.loopless.uir.check;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Type;
import dev.loopless.uir.Type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operands of one statement, with the demands that typing rules make of them. */
record TypedOperands(Op op, List<Node> nodes, Type declared) {
  Type type(int position) {
    return nodes.get(position).type();
  }

  void count(int wanted) {
    if (nodes.size() != wanted) {
      throw new TypeException(
          nodes.size() > wanted ? wanted : TypeException.STATEMENT,
          op.mnemonic()
              + " takes "
              + wanted
              + (wanted == 1 ? " operand" : " operands")
              + ", not "
              + nodes.size(),
          null);
    }
  }

  /** Demands no operand, and gives the type that the attributes declare. */
  Type none() {
    count(0);
    return declared;
  }

  /** Demands one or more operands, all of them values, and gives the type of the first. */
  Type values() {
    if (nodes.isEmpty()) {
      throw new TypeException(TypeException.STATEMENT, op.mnemonic() + " needs an operand", null);
    }
    for (int position = 0; position < nodes.size(); position++) {
      value(position);
    }
    return type(0);
  }

  Type values(int wanted) {
    count(wanted);
    return values();
  }

  Type value(int position) {
    Type type = type(position);
    if (type.kind() != Kind.VALUE) {
      throw refuse(
          position,
          "a value",
          type.kind() == Kind.MEMORY
              ? "memory is an operand only of shrink, load, store and after; load it to get a value"
              : "assert and store have no value");
    }
    return type;
  }

  Type memory(int position) {
    if (type(position).kind() != Kind.MEMORY) {
      throw refuse(position, "memory");
    }
    return type(position);
  }

  void exactly(int position, Type wanted) {
    Type type = value(position);
    if (type.size() != wanted.size()) {
      throw refuse(position, wanted.toString());
    }
    if (type.dtype() != wanted.dtype()) {
      throw refuse(
          position,
          wanted.toString(),
          "nothing converts implicitly: " + conversion(position, wanted));
    }
  }

  private String conversion(int position, Type wanted) {
    boolean integerLiteral = nodes.get(position).isConstant() && type(position).dtype().isInteger();
    return integerLiteral && wanted.dtype().isFloat()
        ? "a float literal has a point, as in 1.0"
        : "use cast with dtype=" + wanted.dtype();
  }

  TypeException refuse(int position, String wanted) {
    return refuse(position, wanted, null);
  }

  TypeException refuse(int position, String wanted, @Nullable String help) {
    return new TypeException(
        position, op.mnemonic() + " needs " + wanted + " here, not " + type(position), help);
  }
}
