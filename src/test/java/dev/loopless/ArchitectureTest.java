package dev.loopless;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the code to the table of packages in the manual. */
class ArchitectureTest {
  private static final String ROOT = "dev.loopless.";
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([\\w.]+)` \\|[^|]*\\|([^|]*)\\|$");
  private static final Pattern NAME = Pattern.compile("`([\\w.]+)`");

  /** A row names only rows above it, so the arrows have no cycle. */
  private static Map<String, Set<String>> allowed() throws IOException {
    Map<String, Set<String>> allowed = new LinkedHashMap<>();
    Matcher row = ROW.matcher(Files.readString(Path.of("docs/architecture.md")));
    while (row.find()) {
      Set<String> reached = new TreeSet<>(Set.of(row.group(1)));
      NAME.matcher(row.group(2))
          .results()
          .map(name -> name.group(1))
          .forEach(
              name -> {
                reached.add(name);
                allowed.get(name).stream()
                    .filter(further -> !further.startsWith("lang."))
                    .forEach(reached::add);
              });
      allowed.put(row.group(1), reached);
    }
    return allowed;
  }

  /** The row of the innermost package around a class that has one. */
  private static String rowOf(JavaClass type, Set<String> rows) {
    for (String name = type.getName().substring(ROOT.length()); name.contains("."); ) {
      name = name.substring(0, name.lastIndexOf('.'));
      if (rows.contains(name)) {
        return name;
      }
    }
    throw new AssertionError("no row covers " + type.getName());
  }

  @Test
  void packagesUseOnlyWhatTheManualAllows() throws IOException {
    Map<String, Set<String>> allowed = allowed();
    Set<String> rows = allowed.keySet();
    JavaClasses classes = new ClassFileImporter().importPath("target/classes");
    assertThat(classes.stream().map(type -> rowOf(type, rows))).hasSameElementsAs(rows);
    List<String> forbidden = new ArrayList<>();
    for (JavaClass user : classes) {
      Set<String> reached = allowed.get(rowOf(user, rows));
      for (Dependency use : user.getDirectDependenciesFromSelf()) {
        JavaClass used = use.getTargetClass().getBaseComponentType();
        if (used.getName().startsWith(ROOT) && !reached.contains(rowOf(used, rows))) {
          forbidden.add(use.getDescription());
        }
      }
    }
    assertThat(forbidden).isEmpty();
  }
}
