package dev.loopless.classroom.interpret;

/**
 * How a parser took a text. Both numbers are 0 if it rejected it.
 *
 * @param most the turns of its longest loop, or the depth of its deepest recursion
 */
public record Turns(int tokens, int most) {}
