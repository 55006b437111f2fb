package dev.loopless.classroom;

import java.util.Locale;

/** What the table {@code [weights]} can give points for. */
public enum Criterion {
  EXAMPLES("Gets the task's examples right"),
  ACCEPTS("Accepts every text of the language"),
  REJECTS("Rejects every other text"),
  UNAMBIGUOUS("Gives each text one tree"),
  GROUPING("Groups as the task says");

  private final String title;

  Criterion(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The name in {@code exercise.toml} and in reports. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
