package dev.loopless.front.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CellArrayTest {
  @Test
  void everyVersionKeepsItsOwnCells() {
    Random random = new Random(1);
    Cell[] zeros = new Cell[5];
    Arrays.fill(zeros, Cell.Structural.ZERO);
    List<Cell[]> copies = new ArrayList<>(Collections.singletonList(zeros.clone()));
    List<CellArray> versions = new ArrayList<>(List.of(new CellArray(zeros)));
    for (int step = 0; step < 500; step++) {
      int changed = random.nextInt(versions.size());
      int at = random.nextInt(zeros.length);
      Cell[] copy = copies.get(changed).clone();
      copy[at] = new Cell.Constant(step);
      copies.add(copy);
      versions.add(versions.get(changed).with(at, copy[at]));
      int read = random.nextInt(versions.size());
      assertThat(IntStream.range(0, zeros.length).mapToObj(versions.get(read)::get))
          .containsExactly(copies.get(read));
    }
  }
}
