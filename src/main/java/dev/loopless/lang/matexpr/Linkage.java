package dev.loopless.lang.matexpr;

import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Linker;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.resolve.SourceUnit;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file resolved with the packages around it. A package's names mean the same whichever of its
 * sources is the main file, so one linkage serves them all.
 */
final class Linkage {
  final Namespaces namespaces;
  private final Resolution resolution;
  private final Map<SourceFile, Resolution.Part> mainFiles = new HashMap<>();

  /** A class of its own, since {@link Sources#cache} goes by class. */
  private record Shared(Map<SourcePackage, Linkage> byPackage) {}

  static Linkage of(SourceFile file, @Nullable SourcePackage home, Sources sources) {
    Map<SourcePackage, Linkage> shared =
        sources.cache(Shared.class, () -> new Shared(new HashMap<>())).byPackage();
    Linkage linkage = shared.get(home);
    if (linkage == null || !linkage.mainFiles.containsKey(file)) {
      linkage = new Linkage(file, home, sources);
      if (linkage.isShared()) {
        shared.put(home, linkage);
      }
    }
    return linkage;
  }

  private Linkage(SourceFile file, @Nullable SourcePackage home, Sources sources) {
    namespaces = new Namespaces(file, home, sources);
    resolution = Linker.resolve(namespaces.main(), namespaces.home(), Builtins.names());
    for (Resolution.Part part : resolution.parts()) {
      SourceUnit unit = part.unit();
      if (unit.equals(namespaces.main()) || (isShared() && part.home().equals(namespaces.home()))) {
        mainFiles.put(unit.file(), part);
      }
    }
  }

  /** Whether it was made for a source of the package, and so holds nothing but the packages. */
  private boolean isShared() {
    return namespaces.mainIsMember();
  }

  /** The resolution with a file that it serves as the main one. */
  Resolution from(SourceFile file) {
    Resolution.Part main = Objects.requireNonNull(mainFiles.get(file));
    List<Resolution.Part> parts = new ArrayList<>(resolution.parts());
    parts.removeIf(part -> part.unit().equals(main.unit()));
    parts.add(0, main);
    return resolution.reordered(parts);
  }
}
