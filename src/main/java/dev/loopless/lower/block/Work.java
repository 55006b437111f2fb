package dev.loopless.lower.block;

import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** How a matrix follows from some that are in memory: products, and arithmetic on each entry. */
public sealed interface Work {
  /** What a grid is to the work that reads it. */
  enum Use {
    /** Of the result's shape, and read entry by entry. */
    ENTRIES,
    /** A left factor, whose columns are loaded as vectors. */
    LEFT,
    /** A right factor, whose entries are copied to all lanes. */
    RIGHT
  }

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of work. */
  interface Visitor<R> {
    R read(Read read);

    R apply(Apply apply);

    R product(Product product);
  }

  Work transposed();

  /** The same with each grid replaced, in a fixed order. */
  Work map(BiFunction<Grid, Use, Grid> change);

  Stream<Product> products();

  /** A matrix as it is. */
  record Read(Grid grid) implements Work {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.read(this);
    }

    @Override
    public Work transposed() {
      return new Read(grid.transposed());
    }

    @Override
    public Work map(BiFunction<Grid, Use, Grid> change) {
      return new Read(change.apply(grid, Use.ENTRIES));
    }

    @Override
    public Stream<Product> products() {
      return Stream.empty();
    }
  }

  /** An operation on each entry, which rounds by itself. */
  record Apply(ScalarOp op, List<Work> operands) implements Work {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.apply(this);
    }

    @Override
    public Work transposed() {
      return new Apply(op, operands.stream().map(Work::transposed).toList());
    }

    @Override
    public Work map(BiFunction<Grid, Use, Grid> change) {
      return new Apply(op, operands.stream().map(operand -> operand.map(change)).toList());
    }

    @Override
    public Stream<Product> products() {
      return operands.stream().flatMap(Work::products);
    }
  }

  /** A matrix product, without the terms for which a factor has no spot. */
  record Product(Grid left, Grid right) implements Work {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.product(this);
    }

    @Override
    public Work transposed() {
      return new Product(right.transposed(), left.transposed());
    }

    @Override
    public Work map(BiFunction<Grid, Use, Grid> change) {
      return new Product(change.apply(left, Use.LEFT), change.apply(right, Use.RIGHT));
    }

    @Override
    public Stream<Product> products() {
      return Stream.of(this);
    }
  }
}
