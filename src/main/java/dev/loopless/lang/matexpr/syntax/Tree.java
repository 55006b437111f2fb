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
public sealed interface Tree {
  Span span();

  /** The nodes directly inside, in source order, without the names of fields and keywords. */
  default List<Tree> children() {
    return List.of();
  }

  /** A {@code BOOL}, {@code I64} or {@code F64}, held as {@link DType} describes. */
  record Literal(Span span, DType dtype, long value) implements Tree {}

  /** A string, without its quotes. */
  record Text(Span span, String text) implements Tree {}

  /** {@code :L}, or with an empty name the colon that indexes a whole dimension. */
  record Symbol(Span span, String name) implements Tree {}

  /** {@code begin} or {@code end} as an index. */
  record Edge(Span span, boolean last) implements Tree {}

  /** A name, normalized as Julia does, so that names that look alike are equal. */
  record Name(Span span, String text) implements Tree {}

  /** A statement that did not parse, with the names that it seemed to define. */
  record Broken(Span span, List<Name> defined) implements Tree {}

  /** Operators of one precedence, applied from the left, or a chain of comparisons. */
  record Chain(Span span, List<Tree> operands, List<Name> operators, boolean compares)
      implements Tree {
    @Override
    public List<Tree> children() {
      return operands;
    }

    /** Whether some operator is dotted. */
    public boolean broadcasts() {
      return operators.stream().anyMatch(operator -> operator.text().startsWith("."));
    }
  }

  /** Also {@code ?:}, {@code &&} and {@code ||}. */
  record If(Span span, Tree condition, Tree then, Tree otherwise) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(condition, then, otherwise);
    }
  }

  /** {@code name = value} in a call or a named tuple. */
  record Keyword(Name name, Tree value) {}

  /** {@code f(x; k = 1)}, or {@code f.(x)} if it broadcasts. */
  record Call(
      Span span, Tree callee, List<Tree> arguments, List<Keyword> keywords, boolean broadcasts)
      implements Tree {
    @Override
    public List<Tree> children() {
      return join(List.of(callee), arguments, keywords.stream().map(Keyword::value).toList());
    }

    /** Whether the callee is written as this name. */
    public boolean calls(String name) {
      return callee instanceof Name written && written.text().equals(name);
    }
  }

  /** A function of the language that syntax stands for, which no variable can hide. */
  record Operator(Span span, String name) implements Tree {}

  /** {@code xs...} */
  record Splat(Span span, Tree items) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(items);
    }
  }

  /** {@code A[i, j]}, which is an array literal if the target turns out to be a type. */
  record Index(Span span, Tree target, List<Tree> indices) implements Tree {
    @Override
    public List<Tree> children() {
      return join(List.of(target), indices, List.of());
    }
  }

  /** {@code C.L} */
  record Field(Span span, Tree target, Name name) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(target);
    }
  }

  /** {@code SMatrix{3,3}} */
  record Instance(Span span, Tree type, List<Tree> parameters) implements Tree {
    @Override
    public List<Tree> children() {
      return join(List.of(type), parameters, List.of());
    }
  }

  /** {@code x::Real} */
  record Annotated(Span span, Tree value, Tree type) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(value, type);
    }
  }

  /** A named tuple has a name for each item, and a plain one has none. */
  record Tuple(Span span, List<Tree> items, List<Name> names) implements Tree {
    @Override
    public List<Tree> children() {
      return items;
    }
  }

  /** {@code [a, b]} */
  record Listing(Span span, List<Tree> items) implements Tree {
    @Override
    public List<Tree> children() {
      return items;
    }
  }

  /** {@code [a b; c d]} */
  record Rows(Span span, List<List<Tree>> rows) implements Tree {
    @Override
    public List<Tree> children() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /** {@code Float64[a b]} or {@code SA[f(i) for i in 1:3]} */
  record TypedArray(Span span, Tree type, Tree array) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(type, array);
    }
  }

  /** {@code target in source} */
  record Loop(Tree target, Tree source) {}

  /**
   * A generator, or a comprehension if it is collected.
   *
   * @param clauses the loops after each {@code for}
   */
  record Generator(
      Span span, Tree body, List<List<Loop>> clauses, @Nullable Tree filter, boolean collected)
      implements Tree {
    @Override
    public List<Tree> children() {
      List<Tree> loops =
          clauses.stream()
              .flatMap(List::stream)
              .flatMap(loop -> Stream.of(loop.target(), loop.source()))
              .toList();
      return join(List.of(body), loops, filter == null ? List.of() : List.of(filter));
    }
  }

  /** {@code for i in a, j in b} is one of these inside another. */
  record For(Span span, Loop loop, Tree body) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(loop.target(), loop.source(), body);
    }
  }

  /** {@code let a = 1, b = 2} is one of these inside another. */
  record Let(Span span, Tree target, @Nullable Tree value, Tree body) implements Tree {
    @Override
    public List<Tree> children() {
      return value == null ? List.of(target, body) : List.of(target, value, body);
    }
  }

  /** Statements in order. Its value is the last one's, or {@code nothing}. */
  record Block(Span span, List<Tree> statements) implements Tree {
    @Override
    public List<Tree> children() {
      return statements;
    }
  }

  /**
   * An assignment.
   *
   * @param operator the {@code +} of {@code +=}
   * @param dotted whether it writes into the target's entries, as {@code .=} does
   */
  record Assign(Span span, Tree target, @Nullable String operator, boolean dotted, Tree value)
      implements Tree {
    @Override
    public List<Tree> children() {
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
  record Modified(Span span, Modifier modifier, Tree target, @Nullable Assign assignment)
      implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(assignment == null ? target : assignment);
    }
  }

  /** A {@code return} without a value returns an empty {@link Block}. */
  record Return(Span span, Tree value) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(value);
    }
  }

  /** {@code @assert condition "message"} */
  record Assert(Span span, Tree condition, @Nullable String message) implements Tree {
    @Override
    public List<Tree> children() {
      return List.of(condition);
    }
  }

  /** {@code using LinearAlgebra, StaticArrays}, or with members {@code using Lie: hat, vee} */
  record Using(Span span, List<Name> packages, List<Name> members) implements Tree {}

  /** {@code include("other.mx")} */
  record Include(Span span, String path) implements Tree {}

  /**
   * A function's parameter.
   *
   * @param target a name, or a tuple that takes the argument apart
   */
  record Parameter(Tree target, @Nullable Tree type, @Nullable Tree defaultValue) {}

  /** {@code T <: Real} after {@code where}. */
  record TypeVariable(Name name, @Nullable Tree bound) {}

  /**
   * A line of {@code @declare}.
   *
   * @param dimensions absent for an output
   */
  record Declaration(
      Span span, Name name, @Nullable Tree dimensions, Structure structure, boolean packed) {}

  /** {@code @declare}, which a function takes from the start of its body. */
  record Declare(Span span, List<Declaration> declarations) implements Tree {}

  /** What a function's first line says, after its name. */
  record Signature(
      List<Parameter> positional,
      List<Parameter> keywords,
      List<TypeVariable> typeVariables,
      @Nullable Tree resultType) {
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
      Tree body,
      boolean isKernel,
      String documentation)
      implements Tree {
    @Override
    public List<Tree> children() {
      List<@Nullable Tree> parts = new ArrayList<>();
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

  private static List<Tree> join(List<Tree> first, List<Tree> second, List<Tree> third) {
    List<Tree> all = new ArrayList<>(first);
    all.addAll(second);
    all.addAll(third);
    return all;
  }
}
