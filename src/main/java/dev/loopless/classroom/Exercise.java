package dev.loopless.classroom;

import dev.loopless.source.SourceFile;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One grammar exercise, as the teacher has it.
 *
 * @param groups the reference's rules whose nesting a solution must match; empty if it is free
 * @param weights the points for each criterion; empty if there is no partial credit
 * @param referenceFile null for an exercise that ships in the jar
 */
public record Exercise(
    String name,
    Task task,
    SourceFile reference,
    SourceFile starter,
    List<String> hints,
    boolean unambiguous,
    List<String> groups,
    Map<Criterion, BigDecimal> weights,
    @Nullable Path referenceFile)
    implements Assignment {
  private static final Pattern GRAMMAR_NAME = Pattern.compile("(?m)^\\h*grammar\\s+(\\w+)\\s*;");

  /** The starter may have errors on purpose, so its name is not taken from ANTLR. */
  @Override
  public SourceFile handedOut() {
    Matcher declaration = GRAMMAR_NAME.matcher(starter.text());
    return new SourceFile(
        (declaration.find() ? declaration.group(1) : name) + ".g4", starter.text());
  }

  @Override
  public boolean grouped() {
    return !groups.isEmpty();
  }

  /** Whether the settings and the task let a grammar fail a criterion. */
  public boolean checks(Criterion criterion) {
    return switch (criterion) {
      case EXAMPLES -> !task.examples().isEmpty();
      case ACCEPTS, REJECTS -> true;
      case UNAMBIGUOUS -> unambiguous;
      case GROUPING -> grouped();
    };
  }
}
