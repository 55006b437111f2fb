package dev.loopless.lang.matexpr.syntax;

import dev.loopless.matrix.Packing;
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

  <R, C> R accept(TreeVisitor<R, C> visitor, C context);

  /** The nodes directly inside, in source order, without the names of fields and keywords. */
  default List<Tree> children() {
    return List.of();
  }

  /** Those children that are outside any scope that this opens. */
  default List<Tree> childrenInScope() {
    return children();
  }

  /** The names that this binds as a left side. An entry or a field binds none. */
  default List<Name> boundNames() {
    return List.of();
  }

  /** The names that this binds as a statement, without the statements inside it. */
  default List<Name> defined() {
    return List.of();
  }

  /** The expressions that may give this its value, one for each branch. */
  default List<Tree> tails() {
    return List.of(this);
  }

  /** Whether this holds a {@code break} or a {@code continue}, of whichever loop. */
  default boolean holdsJump() {
    return this instanceof Jump || children().stream().anyMatch(Tree::holdsJump);
  }

  /** An entry or a field of a target. */
  sealed interface Part extends Tree {
    Tree target();
  }

  /** An array in square brackets. */
  sealed interface Bracketed extends Tree {}

  /** A {@code BOOL}, {@code I64} or {@code F64}, held as {@link DType} describes. */
  record Literal(Span span, DType dtype, long value) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitLiteral(this, context);
    }
  }

  /** A string, without its quotes. */
  record Text(Span span, String text) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitText(this, context);
    }
  }

  /** {@code :L}, or with an empty name the colon that indexes a whole dimension. */
  record Symbol(Span span, String name) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitSymbol(this, context);
    }
  }

  /** {@code begin} or {@code end} as an index. */
  record Edge(Span span, boolean last) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitEdge(this, context);
    }
  }

  /** A name, normalized as Julia does, so that names that look alike are equal. */
  record Name(Span span, String text) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitName(this, context);
    }

    @Override
    public List<Name> boundNames() {
      return text.equals("_") ? List.of() : List.of(this);
    }
  }

  /** A statement that did not parse, with the names that it seemed to define. */
  record Broken(Span span, List<Name> defined) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitBroken(this, context);
    }
  }

  /** Operators of one precedence, applied from the left, or a chain of comparisons. */
  record Chain(Span span, List<Tree> operands, List<Name> operators, boolean compares)
      implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitChain(this, context);
    }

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
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitIf(this, context);
    }

    @Override
    public List<Tree> tails() {
      return join(then.tails(), otherwise.tails(), List.of());
    }

    @Override
    public List<Tree> children() {
      return List.of(condition, then, otherwise);
    }
  }

  /** {@code name = value} in a call or a named tuple. */
  record Keyword(Name name, Tree value) {
    /** The name of a keyword that is written {@code pairs...}, and stands for several. */
    public static final String SPREAD = "...";
  }

  /** {@code f(x; k = 1)}, or {@code f.(x)} if it broadcasts. */
  record Call(
      Span span, Tree callee, List<Tree> arguments, List<Keyword> keywords, boolean broadcasts)
      implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitCall(this, context);
    }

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
  record Operator(Span span, String name) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitOperator(this, context);
    }
  }

  /** {@code xs...} */
  record Splat(Span span, Tree items) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitSplat(this, context);
    }

    @Override
    public List<Name> boundNames() {
      return items.boundNames();
    }

    @Override
    public List<Tree> children() {
      return List.of(items);
    }
  }

  /**
   * {@code A[i, j]}, which is an array literal if the target turns out to be a type.
   *
   * @param isView whether it stands under {@code @view} or {@code @views}, and so makes no copy
   */
  record Index(Span span, Tree target, List<Tree> indices, boolean isView) implements Part {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitIndex(this, context);
    }

    @Override
    public List<Tree> children() {
      return join(List.of(target), indices, List.of());
    }
  }

  /** {@code C.L} */
  record Field(Span span, Tree target, Name name) implements Part {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitField(this, context);
    }

    @Override
    public List<Tree> children() {
      return List.of(target);
    }
  }

  /** {@code SMatrix{3,3}} */
  record Instance(Span span, Tree type, List<Tree> parameters) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitInstance(this, context);
    }

    @Override
    public List<Tree> children() {
      return join(List.of(type), parameters, List.of());
    }
  }

  /** {@code x::Real} */
  record Annotated(Span span, Tree value, Tree type) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitAnnotated(this, context);
    }

    @Override
    public List<Name> boundNames() {
      return value.boundNames();
    }

    @Override
    public List<Tree> children() {
      return List.of(value, type);
    }
  }

  /** A named tuple has a name for each item, and a plain one has none. */
  record Tuple(Span span, List<Tree> items, List<Name> names) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitTuple(this, context);
    }

    @Override
    public List<Name> boundNames() {
      return items.stream().flatMap(item -> item.boundNames().stream()).toList();
    }

    @Override
    public List<Tree> children() {
      return items;
    }
  }

  /** {@code [a, b]} */
  record Listing(Span span, List<Tree> items) implements Bracketed {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitListing(this, context);
    }

    @Override
    public List<Tree> children() {
      return items;
    }
  }

  /** {@code [a b; c d]} */
  record Rows(Span span, List<List<Tree>> rows) implements Bracketed {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitRows(this, context);
    }

    @Override
    public List<Tree> children() {
      return rows.stream().flatMap(List::stream).toList();
    }
  }

  /** {@code Float64[a b]} or {@code SA[f(i) for i in 1:3]} */
  record TypedArray(Span span, Tree type, Tree array) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitTypedArray(this, context);
    }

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
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitGenerator(this, context);
    }

    @Override
    public List<Tree> childrenInScope() {
      return List.of();
    }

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
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitFor(this, context);
    }

    @Override
    public List<Tree> childrenInScope() {
      return List.of(loop.source());
    }

    @Override
    public List<Tree> children() {
      return List.of(loop.target(), loop.source(), body);
    }
  }

  /** {@code while condition … end} */
  record While(Span span, Tree condition, Tree body) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitWhile(this, context);
    }

    @Override
    public List<Tree> childrenInScope() {
      return List.of(condition);
    }

    @Override
    public List<Tree> children() {
      return List.of(condition, body);
    }
  }

  /** Leaves a loop, or else only its present turn. */
  record Jump(Span span, boolean breaks) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitJump(this, context);
    }
  }

  /** {@code let a = 1, b = 2} is one of these inside another. */
  record Let(Span span, Tree target, @Nullable Tree value, Tree body) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitLet(this, context);
    }

    @Override
    public List<Tree> tails() {
      return body.tails();
    }

    @Override
    public List<Tree> childrenInScope() {
      return value == null ? List.of() : List.of(value);
    }

    @Override
    public List<Tree> children() {
      return value == null ? List.of(target, body) : List.of(target, value, body);
    }
  }

  /** Statements in order. Its value is the last one's, or {@code nothing}. */
  record Block(Span span, List<Tree> statements) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitBlock(this, context);
    }

    @Override
    public List<Tree> tails() {
      return statements.isEmpty() ? List.of(this) : statements.get(statements.size() - 1).tails();
    }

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
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitAssign(this, context);
    }

    @Override
    public List<Tree> tails() {
      return List.of(target);
    }

    @Override
    public List<Name> defined() {
      return dotted ? List.of() : target.boundNames();
    }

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
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitModified(this, context);
    }

    @Override
    public List<Tree> children() {
      return List.of(assignment == null ? target : assignment);
    }
  }

  /** A {@code return} without a value returns an empty {@link Block}. */
  record Return(Span span, Tree value) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitReturn(this, context);
    }

    @Override
    public List<Tree> tails() {
      return value.tails();
    }

    @Override
    public List<Tree> children() {
      return List.of(value);
    }
  }

  /** {@code @assert condition "message"} */
  record Assert(Span span, Tree condition, @Nullable String message) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitAssert(this, context);
    }

    @Override
    public List<Tree> children() {
      return List.of(condition);
    }
  }

  /**
   * {@code using LinearAlgebra, StaticArrays}, or with members {@code using Lie: hat, vee}
   *
   * @param isImport whether it is written {@code import}, which lets its members be given methods
   * @param alias the {@code LA} of {@code import LinearAlgebra as LA}
   */
  record Using(
      Span span, List<Name> packages, List<Name> members, boolean isImport, @Nullable Name alias)
      implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitUsing(this, context);
    }
  }

  /** {@code include("other.mx")} */
  record Include(Span span, String path) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitInclude(this, context);
    }
  }

  /**
   * A function's parameter.
   *
   * @param target a name, a tuple that takes the argument apart, or a splat that takes all the rest
   */
  record Parameter(Tree target, @Nullable Tree type, @Nullable Tree defaultValue) {
    public boolean takesRest() {
      return target instanceof Splat;
    }
  }

  /** {@code T <: Real} after {@code where}. */
  record TypeVariable(Name name, @Nullable Tree bound) {}

  /**
   * A line of {@code @declare}.
   *
   * @param dimensions absent for an output
   */
  record Declaration(
      Span span, Name name, @Nullable Tree dimensions, Structure structure, Packing packing) {
    public boolean packed() {
      return packing == Packing.PACKED;
    }
  }

  /** {@code @declare}, which a function takes from the start of its body. */
  record Declare(Span span, List<Declaration> declarations) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitDeclare(this, context);
    }
  }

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
   * @param isOutOfLine whether it is marked {@code @noinline}
   * @param documentation its docstring, or empty
   */
  record Function(
      Span span,
      @Nullable Name name,
      Signature signature,
      List<Declaration> declarations,
      Tree body,
      boolean isKernel,
      boolean isOutOfLine,
      String documentation)
      implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitFunction(this, context);
    }

    @Override
    public List<Tree> childrenInScope() {
      return List.of();
    }

    @Override
    public List<Name> defined() {
      return name == null ? List.of() : List.of(name);
    }

    @Override
    public List<Tree> children() {
      List<@Nullable Tree> parts = new ArrayList<>();
      signature.typeVariables().forEach(variable -> parts.add(variable.bound()));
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

  /**
   * A method for something that is defined elsewhere.
   *
   * @param owner the {@code Base.sin} that it is added to. Without one it is called through its
   *     first parameter: the object of {@code (p::Poly)(x)}, or the type of {@code Point{T}(x)}.
   */
  record Method(Span span, @Nullable Field owner, Function function) implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitMethod(this, context);
    }

    @Override
    public List<Tree> children() {
      return owner == null ? List.of(function) : List.of(owner, function);
    }
  }

  /** The words that open a {@link TypeDefinition}. */
  enum TypeKind {
    STRUCT,
    MUTABLE_STRUCT,
    ABSTRACT_TYPE
  }

  /**
   * A struct or an abstract type.
   *
   * @param layout its parameters, fields and supertype, as the type variables, keywords and result
   *     type of a function, whose scope rules they follow. It also holds the docstring.
   * @param hasKeywords whether {@code @kwdef} stands before it
   */
  record TypeDefinition(
      Span span,
      Name name,
      TypeKind kind,
      Function layout,
      boolean hasKeywords,
      List<Tree> constructors)
      implements Tree {
    @Override
    public <R, C> R accept(TreeVisitor<R, C> visitor, C context) {
      return visitor.visitTypeDefinition(this, context);
    }

    @Override
    public List<Name> defined() {
      return List.of(name);
    }

    @Override
    public List<Tree> childrenInScope() {
      return List.of();
    }

    @Override
    public List<Tree> children() {
      return join(List.of(layout), constructors, List.of());
    }

    public List<Name> fields() {
      return layout.signature().keywords().stream().map(field -> (Name) field.target()).toList();
    }
  }

  private static List<Tree> join(List<Tree> first, List<Tree> second, List<Tree> third) {
    List<Tree> all = new ArrayList<>(first);
    all.addAll(second);
    all.addAll(third);
    return all;
  }
}
