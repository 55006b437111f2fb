package dev.loopless.classroom;

import dev.loopless.source.SourceFile;
import java.util.List;

/**
 * One grammar exercise.
 *
 * @param task what the student reads
 * @param unambiguous whether a text with two parse trees is a fault
 * @param groups the reference's rules whose nesting a solution must match; empty if it is free
 */
public record Exercise(
    String name,
    Task task,
    SourceFile reference,
    SourceFile starter,
    List<String> hints,
    boolean unambiguous,
    List<String> groups) {}
