package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Site;
import dev.loopless.lower.partition.Group;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The ways to deal a group's members into vectors. */
final class Arrangements {
  private final Machine machine;

  private final Map<Integer, DirectionLanes> passes = new HashMap<>();

  /** Along what the lanes run. */
  enum Axis {
    COLUMNS,
    ROWS,
    /** Through all members in turn, which fills every vector. */
    FLAT
  }

  /** Vectors of members, and the members left over. */
  record Arrangement(Axis axis, int width, List<Lanes> vectors, List<Scalar> scalars) {}

  Arrangements(Machine machine, List<Group> groups) {
    this.machine = machine;
    for (Group group : groups) {
      if (group.packable() && group.pass() != Site.NO_PASS) {
        passes.computeIfAbsent(group.pass(), pass -> new DirectionLanes()).add(group);
      }
    }
  }

  static Map<Integer, Integer> numbered(Iterable<Integer> coordinates) {
    Map<Integer, Integer> positions = new HashMap<>();
    for (int coordinate : coordinates) {
      positions.put(coordinate, positions.size());
    }
    return positions;
  }

  /** For each axis and width, the most regular arrangement comes first. Some may be alike. */
  List<Arrangement> of(Group group) {
    List<Arrangement> all = new ArrayList<>();
    List<Scalar> members = group.members();
    int narrowest = Math.max(machine.block(), machine.widest() / 2);
    for (int width = machine.widest(); width >= narrowest; width /= 2) {
      DirectionLanes directions = passes.get(group.pass());
      if (directions != null) {
        all.add(lines(members, Axis.ROWS, width, directions.positions(width)));
      }
      if (members.size() > 1) {
        addLines(members, Axis.COLUMNS, width, all);
        addLines(members, Axis.ROWS, width, all);
        all.add(flat(members, width));
      }
    }
    return all;
  }

  private void addLines(List<Scalar> members, Axis axis, int width, List<Arrangement> all) {
    Map<Integer, Integer> closed = closedUp(members, axis);
    all.add(lines(members, axis, width, closed));
    Map<Integer, Integer> spaced = new HashMap<>();
    closed.keySet().forEach(coordinate -> spaced.put(coordinate, coordinate));
    if (!spaced.equals(closed)) {
      all.add(lines(members, axis, width, spaced));
    }
    // A short remainder of every line makes fuller vectors if it is taken crosswise.
    int whole = closed.size() / width * width;
    if (whole > 0 && whole < closed.size()) {
      List<Scalar> main = new ArrayList<>();
      List<Scalar> rest = new ArrayList<>();
      for (Scalar member : members) {
        (closed.getOrDefault(along(member, axis), 0) < whole ? main : rest).add(member);
      }
      Axis across = axis == Axis.COLUMNS ? Axis.ROWS : Axis.COLUMNS;
      Arrangement first = lines(main, axis, width, closedUp(main, axis));
      Arrangement second = lines(rest, across, width, closedUp(rest, across));
      first.vectors().addAll(second.vectors());
      first.scalars().addAll(second.scalars());
      all.add(first);
    }
  }

  /** Positions that leave out the rows or columns in which nothing is computed. */
  private static Map<Integer, Integer> closedUp(List<Scalar> members, Axis axis) {
    TreeSet<Integer> coordinates = new TreeSet<>();
    for (Scalar member : members) {
      coordinates.add(along(member, axis));
    }
    return numbered(coordinates);
  }

  /** Cuts each line into vectors at the same positions, so that the lines share operands. */
  private Arrangement lines(
      List<Scalar> members, Axis axis, int width, Map<Integer, Integer> positions) {
    int length = 0;
    for (int position : positions.values()) {
      length = Math.max(length, position + 1);
    }
    Map<Long, Lanes> vectors = new TreeMap<>();
    List<Scalar> scalars = new ArrayList<>();
    for (Scalar member : members) {
      int position = positions.getOrDefault(along(member, axis), 0);
      int room = Math.min(width, length - position / width * width);
      if (room == 1) {
        scalars.add(member);
        continue;
      }
      long line = axis == Axis.COLUMNS ? member.col() : member.row();
      Lanes vector = vectors.get(line << 32 | position / width);
      if (vector == null) {
        vector = new Lanes(machine.widthFor(room));
        vectors.put(line << 32 | position / width, vector);
      }
      vector.set(position % width, member, false);
    }
    return new Arrangement(axis, width, new ArrayList<>(vectors.values()), scalars);
  }

  private Arrangement flat(List<Scalar> members, int width) {
    List<Scalar> ordered = new ArrayList<>(members);
    ordered.sort(Comparator.comparingLong(member -> (long) member.col() << 32 | member.row()));
    List<Lanes> vectors = new ArrayList<>();
    int from = 0;
    for (; from + 1 < ordered.size(); from += width) {
      int count = Math.min(width, ordered.size() - from);
      Lanes vector = new Lanes(machine.widthFor(count));
      for (int lane = 0; lane < count; lane++) {
        vector.set(lane, ordered.get(from + lane), false);
      }
      vectors.add(vector);
    }
    List<Scalar> last = ordered.subList(Math.min(from, ordered.size()), ordered.size());
    return new Arrangement(Axis.FLAT, width, vectors, last);
  }

  private static int along(Scalar member, Axis axis) {
    return axis == Axis.COLUMNS ? member.row() : member.col();
  }
}
