package dev.loopless.lang.matlab.octave;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Expressions without needless parentheses, and reads, assignments and deletions of elements. Some
 * are errors.
 */
record RandomStatements(Random random) {
  private String oneOf(String choices) {
    String[] all = choices.split(" ", -1);
    return all[random.nextInt(all.length)];
  }

  String next() {
    String array = oneOf("u c A B T n t");
    return switch (random.nextInt(8)) {
      case 0 -> "r = " + array + subscripts("k-1 k-2:k-1 []");
      case 1 ->
          "r = %s; r%s = %s"
              .formatted(
                  array,
                  subscripts("k-2"),
                  oneOf(array.equals("t") ? "true false" : "a b 7 b u(1:2) c(1:2) W(:,1:2) []"));
      case 2 -> "r = [%s%s%s%s%s]".formatted(scalar(), gap(), scalar(), gap(), scalar());
      default -> "r = " + expression(3, oneOf("a a n m"));
    };
  }

  /**
   * An array does not grow at an index of run time, so an assignment is given none that lies past
   * its end.
   */
  private String subscripts(String varying) {
    return Stream.generate(
            () -> oneOf(": : 1 2 end end-1 1:2 end:-1:1 [2,1] [1;1] [true,false] end+1 " + varying))
        .limit(1 + random.nextInt(5) / 2)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private String scalar() {
    return oneOf("a b k 2 .5 1e1 a' (b) u(2) ~z");
  }

  /** What parts two elements or joins them. An underscore stands for a space. */
  private String gap() {
    return oneOf("_ , _-_ _- -_ _+_ _*_ _==_ ,_").replace('_', ' ');
  }

  /** Only one variable may be of an integer class. */
  private String expression(int depth, String special) {
    if (depth == 0) {
      return oneOf("a b k z g u c A t 2 0.5 3 u' " + special + " " + special);
    }
    String left = expression(depth - 1, special);
    return switch (random.nextInt(10)) {
      case 0 -> "(" + left + ")" + oneOf("' .' ");
      case 1 -> oneOf("- ~ +") + "(" + left + ")" + oneOf(" .^2");
      case 2 -> left + oneOf(".^2 .^-1 .^3 .^2.^-1 *2 /4 *a");
      case 3 ->
          oneOf(
                  "abs(%s) floor(%s) round(%s) sign(%s) sum(double(%s)) max(%s) isnan(%s) cumsum(double(%s))")
              .formatted(left);
      case 4 ->
          "%s(double(%s), double(%s))"
              .formatted(oneOf("max min"), left, expression(depth - 1, special));
      default ->
          left
              + " "
              + oneOf("+ + - - .* .* ./ .\\ < >= == ~= & |")
              + " "
              + oneOf("   -1*")
              + expression(depth - 1, special);
    };
  }
}
