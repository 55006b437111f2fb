package dev.loopless.c;

/** The texts of {@code STEM.h} and {@code STEM.c}. */
public record CFiles(String header, String source) {}
