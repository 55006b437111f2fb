package dev.loopless.highlight.token;

/**
 * Those texts of a rule that are of one kind. Most rules have one part.
 *
 * @param rule the rule, matching only these texts
 */
public record Part(TokenRule rule, InferredKind verdict) {
  public Kind kind() {
    return verdict.kind();
  }
}
