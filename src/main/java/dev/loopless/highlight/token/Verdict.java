package dev.loopless.highlight.token;

/** A kind, and the reason for it in words for the user. */
public record Verdict(Kind kind, String reason) {}
