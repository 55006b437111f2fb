package dev.loopless.classroom.grade;

/** The reference's tokens from {@code first} to {@code last}. Outer stretches sort before inner. */
record Stretch(int first, int last) implements Comparable<Stretch> {
  boolean holds(Stretch other) {
    return first <= other.first && other.last <= last;
  }

  boolean meets(Stretch other) {
    return first <= other.last && other.first <= last;
  }

  @Override
  public int compareTo(Stretch other) {
    return first != other.first
        ? Integer.compare(first, other.first)
        : Integer.compare(other.last, last);
  }
}
