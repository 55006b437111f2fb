package dev.loopless.c;

/**
 * The texts of {@code STEM.h} and of the source file.
 *
 * @param extension of the source file: {@code .c} or {@code .cu}
 */
public record CFiles(String header, String source, String extension) {}
