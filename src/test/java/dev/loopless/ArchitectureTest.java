package dev.loopless;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of packages in the manual. */
class ArchitectureTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\|[^|]*\\|([^|]*)\\|$");
  private static final Pattern NAME = Pattern.compile("`(\\w+)`");

  /** A row names only rows above it, so the arrows have no cycle. */
  private static Map<String, Set<String>> allowed() throws IOException {
    Map<String, Set<String>> allowed = new LinkedHashMap<>();
    Matcher row = ROW.matcher(Files.readString(Path.of("docs/architecture.md")));
    while (row.find()) {
      Set<String> reached = new TreeSet<>(Set.of(row.group(1)));
      NAME.matcher(row.group(2))
          .results()
          .forEach(name -> reached.addAll(allowed.get(name.group(1))));
      allowed.put(row.group(1), reached);
    }
    return allowed;
  }

  @Test
  void packagesUseOnlyWhatTheManualAllows() throws IOException {
    Map<String, Set<String>> allowed = allowed();
    JavaClasses classes = new ClassFileImporter().importPath("target/classes");
    assertThat(
            classes.stream()
                .map(type -> type.getPackageName().replaceAll("dev\\.loopless\\.|\\..*", "")))
        .hasSameElementsAs(allowed.keySet());
    allowed.forEach(
        (user, reached) ->
            noClasses()
                .that()
                .resideInAPackage("dev.loopless." + user + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                    allowed.keySet().stream()
                        .filter(name -> !reached.contains(name))
                        .map(name -> "dev.loopless." + name + "..")
                        .toArray(String[]::new))
                .check(classes));
  }
}
