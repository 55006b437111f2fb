package dev.loopless.highlight.token;

/** A kind, and the reason for it in words for the user. */
public record InferredKind(Kind kind, String reason) {}
