package dev.loopless.lang.matexpr.syntax;

import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression or a statement, which Julia does not tell apart. An operator is a {@link Call} of
 * the {@link Name} that spells it.
 */
public sealed interface Node {
  Span span();

  /** The nodes directly inside, in source order, without the names of fields and keywords. */
  default List<Node> children() {
    return List.of();
  }

  /** A {@code BOOL}, {@code I64} or {@code F64}, held as {@link DType} describes. */
  record Literal(Span span, DType dtype, long value) implements Node {}

  /** A string, without its quotes. */
  record Text(Span span, String text) implements Node {}

  /** {@code :L}, or with an empty name the colon that indexes a whole dimension. */
  record Symbol(Span span, String name) implements Node {}

  /** {@code begin} or {@code end} as an index. */
  record Edge(Span span, boolean last) implements Node {}

  /** A name, normalized as Julia does, so that names that look alike are equal. */
  record Name(Span span, String text) implements Node {}

  /** A statement that did not parse, with the names that it seemed to define. */
  record Broken(Span span, List<Name> defined) implements Node {}

  /** Operators of one precedence, applied from the left, or a chain of comparisons. */
  record Chain(Span span, List<Node> operands, List<Name> operators, boolean compares)
      implements Node {
    @Override
    public List<Node> children() {
      return operands;
    }

    /** Whether some operator is dotted. */
    public boolean broadcasts() {
      return operators.stream().anyMatch(operator -> operator.text().startsWith("."));
    }
  }

  /** Also {@code ?:}, {@code &&} and {@code ||}. */
  record If(Span span, Node condition, Node then, Node otherwise) implements Node {
    @Override
    public List<Node> children() {
      return List.of(condition, then, otherwise);
    }
  }

  /** {@code name = value} in a call or a named tuple. */
  record Keyword(Name name, Node value) {}

  /** {@code f(x; k = 1)}, or {@code f.(x)} if it broadcasts. */
  record Call(
      Span span, Node callee, List<Node> arguments, List<Keyword> keywords, boolean broadcasts)
      implements Node {
    @Override
    public List<Node> children() {
      return join(List.of(callee), arguments, keywords.stream().map(Keyword::value).toList());
    }

    /** Whether the callee is written as this name. */
    public boolean calls(String name) {
      return callee instanceof Name written && written.text().equals(name);
    }
  }

  /** A function of the language that syntax stands for, which no variable can hide. */
  record Operator(Span span, String name) implements Node {}

  /** {@code xs...} */
  record Splat(Span span, Node items) implements Node {
    @Override
    public List<Node> children() {
      return List.of(items);
    }
  }

  /** {@code A[i, j]}, which is an array literal if the target turns out to be a type. */
  record Index(Span span, Node target, List<Node> indices) implements Node {
    @Override
    public List<Node> children() {
      return join(List.of(target), indices, List.of());
    }
  }

  /** {@code C.L} */
  record Field(Span span, Node target, Name name) implements Node {
    @Override
    public List<Node> children() {
      return List.of(target);
    }
  }

  /** {@code SMatrix{3,3}} */
  record Instance(Span span, Node type, List<Node> parameters) implements Node {
    @Override
    public List<Node> children() {
      return join(List.of(type), parameters, List.of());
    }
  }

  /** {@code x::Real} */
  record Annotated(Span span, Node value, Node type) implements Node {
    @Override
    public List<Node> children() {
      return List.of(value, type);
    }
  }

  /** A named tuple has a name for each item, and a plain one has none. */
  record Tuple(Span span, List<Node> items, List<Name> names) implements Node {
    @Override
    public List<Node> children() {
      return items;
    }
  }

  /** {@code [a, b]} */
  record Listing(Span span, List<Node> items) implements Node {
    @Override
    public List<Node> children() {
      return items;
    }
  }

  /** {@code [a b; c d]} */
  record Rows(Span span, List<List<Node>> rows) implements Node {
    @Override
    public List<Node> children() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /** {@code Float64[a b]} or {@code SA[f(i) for i in 1:3]} */
  record TypedArray(Span span, Node type, Node array) implements Node {
    @Override
    public List<Node> children() {
      return List.of(type, array);
    }
  }

  /** {@code target in source} */
  record Loop(Node target, Node source) {}

  /**
   * A generator, or a comprehension if it is collected.
   *
   * @param clauses the loops after each {@code for}
   */
  record Generator(
      Span span, Node body, List<List<Loop>> clauses, @Nullable Node filter, boolean collected)
      implements Node {
    @Override
    public List<Node> children() {
      List<Node> loops =
          clauses.stream()
              .flatMap(List::stream)
              .flatMap(loop -> Stream.of(loop.target(), loop.source()))
              .toList();
      return join(List.of(body), loops, filter == null ? List.of() : List.of(filter));
    }
  }

  /** {@code for i in a, j in b} is one of these inside another. */
  record For(Span span, Loop loop, Node body) implements Node {
    @Override
    public List<Node> children() {
      return List.of(loop.target(), loop.source(), body);
    }
  }

  /** {@code let a = 1, b = 2} is one of these inside another. */
  record Let(Span span, Node target, @Nullable Node value, Node body) implements Node {
    @Override
    public List<Node> children() {
      return value == null ? List.of(target, body) : List.of(target, value, body);
    }
  }

  /** Statements in order. Its value is the last one's, or {@code nothing}. */
  record Block(Span span, List<Node> statements) implements Node {
    @Override
    public List<Node> children() {
      return statements;
    }
  }

  /**
   * An assignment.
   *
   * @param operator the {@code +} of {@code +=}
   * @param dotted whether it writes into the target's entries, as {@code .=} does
   */
  record Assign(Span span, Node target, @Nullable String operator, boolean dotted, Node value)
      implements Node {
    @Override
    public List<Node> children() {
      return List.of(target, value);
    }
  }

  /** What {@link Modified} says of its names. */
  enum Modifier {
    CONST,
    LOCAL,
    GLOBAL
  }

  /** {@code const}, {@code local} or {@code global} before names or an assignment to them. */
  record Modified(Span span, Modifier modifier, Node target, @Nullable Assign assignment)
      implements Node {
    @Override
    public List<Node> children() {
      return List.of(assignment == null ? target : assignment);
    }
  }

  /** A {@code return} without a value returns an empty {@link Block}. */
  record Return(Span span, Node value) implements Node {
    @Override
    public List<Node> children() {
      return List.of(value);
    }
  }

  /** {@code @assert condition "message"} */
  record Assert(Span span, Node condition, @Nullable String message) implements Node {
    @Override
    public List<Node> children() {
      return List.of(condition);
    }
  }

  /** {@code using LinearAlgebra, StaticArrays}, or with members {@code using Lie: hat, vee} */
  record Using(Span span, List<Name> packages, List<Name> members) implements Node {}

  /** {@code include("other.mx")} */
  record Include(Span span, String path) implements Node {}

  /**
   * A function's parameter.
   *
   * @param target a name, or a tuple that takes the argument apart
   */
  record Parameter(Node target, @Nullable Node type, @Nullable Node defaultValue) {}

  /** {@code T <: Real} after {@code where}. */
  record TypeVariable(Name name, @Nullable Node bound) {}

  /**
   * A line of {@code @declare}.
   *
   * @param dimensions absent for an output
   */
  record Declaration(
      Span span, Name name, @Nullable Node dimensions, Structure structure, boolean packed) {}

  /** {@code @declare}, which a function takes from the start of its body. */
  record Declare(Span span, List<Declaration> declarations) implements Node {}

  /** What a function's first line says, after its name. */
  record Signature(
      List<Parameter> positional,
      List<Parameter> keywords,
      List<TypeVariable> typeVariables,
      @Nullable Node resultType) {
    /** The positional parameters, then the keywords. */
    public List<Parameter> parameters() {
      return Stream.concat(positional.stream(), keywords.stream()).toList();
    }
  }

  /**
   * A function in long, short or anonymous form.
   *
   * @param documentation its docstring, or empty
   */
  record Function(
      Span span,
      @Nullable Name name,
      Signature signature,
      List<Declaration> declarations,
      Node body,
      boolean isKernel,
      String documentation)
      implements Node {
    @Override
    public List<Node> children() {
      List<@Nullable Node> parts = new ArrayList<>();
      for (Parameter parameter : signature.parameters()) {
        parts.addAll(Arrays.asList(parameter.target(), parameter.type(), parameter.defaultValue()));
      }
      declarations.forEach(declaration -> parts.add(declaration.dimensions()));
      parts.addAll(Arrays.asList(signature.resultType(), body));
      return parts.stream().filter(Objects::nonNull).toList();
    }

    /** Its name, or what to call it if it has none. */
    public String title() {
      return name == null ? "the anonymous function" : name.text();
    }

    /** Where to point at it. */
    public Span head() {
      return name == null ? span : name.span();
    }
  }

  private static List<Node> join(List<Node> first, List<Node> second, List<Node> third) {
    List<Node> all = new ArrayList<>(first);
    all.addAll(second);
    all.addAll(third);
    return all;
  }
}
