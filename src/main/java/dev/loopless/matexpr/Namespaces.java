package dev.loopless.matexpr;

import dev.loopless.matexpr.resolve.Namespace;
import dev.loopless.matexpr.resolve.Unit;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the packages around one main file as they are needed, and each file once. */
final class Namespaces {
  /** The packages in the jar, which any file can name. */
  private static final List<String> SHIPPED = List.of("Lie");

  private static final Path PRIVATE = Path.of("private");

  private final Sources sources;
  private final Map<Path, SourceFile> texts = new HashMap<>();
  private final Map<String, Namespace> shipped = new LinkedHashMap<>();
  private final Map<SourcePackage, Namespace> declared = new HashMap<>();
  private final List<SourceFile> resources = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final Unit main;
  private final Namespace home;

  Namespaces(SourceFile file, @Nullable SourcePackage around, Sources sources) {
    this.sources = sources;
    Path path = Path.of(file.name());
    texts.put(Sources.identity(path), file);
    SHIPPED.forEach(name -> shipped.put(name, shipped(name)));
    Path root =
        around == null
            ? null
            : around.members().stream()
                .filter(member -> Sources.identity(member.path()).equals(Sources.identity(path)))
                .map(SourcePackage.Member::root)
                .findFirst()
                .orElse(null);
    main = load(place(root, path), file);
    home = around == null ? new Lazy(null, List::of, () -> shipped) : namespace(around);
  }

  Unit main() {
    return main;
  }

  Namespace home() {
    return home;
  }

  List<Link> links() {
    return links;
  }

  boolean isShipped(SourceFile file) {
    return resources.contains(file);
  }

  private Namespace shipped(String name) {
    return new Lazy(
        null,
        () -> {
          SourceFile file =
              SourceFile.resource(Namespaces.class, "/dev/loopless/library/" + name + ".mx");
          resources.add(file);
          return List.of(load(new Unit.Place(Path.of(""), null), file));
        },
        Map::of);
  }

  private Namespace namespace(SourcePackage source) {
    return declared.computeIfAbsent(
        source, unused -> new Lazy(source.manifest(), () -> units(source), () -> packages(source)));
  }

  private Map<String, Namespace> packages(SourcePackage source) {
    Map<String, Namespace> packages = new LinkedHashMap<>(shipped);
    packages.put(source.name(), namespace(source));
    source.dependencies().forEach((name, dependency) -> packages.put(name, namespace(dependency)));
    return packages;
  }

  private List<Unit> units(SourcePackage source) {
    List<Unit> units = new ArrayList<>();
    for (SourcePackage.Member member : source.members()) {
      Unit.Place place = place(member.root(), member.path());
      try {
        SourceFile file = read(member.path());
        units.add(file.equals(main.file()) ? main : load(place, file));
      } catch (DiagnosticException e) {
        List<SourceFile> empty = List.of(new SourceFile(member.path().toString(), ""));
        units.add(new Unit(place, empty, List.of(), List.of(), e.diagnostics(), false));
      }
    }
    return units;
  }

  private Unit load(Unit.Place place, SourceFile file) {
    return new Loader(this::read, links).load(place, sources.parse(file));
  }

  private SourceFile read(Path path) {
    return texts.computeIfAbsent(Sources.identity(path), unused -> sources.read(path));
  }

  /** Only a folder below the root can be private: the project itself may lie in one so named. */
  private static Unit.Place place(@Nullable Path root, Path path) {
    Path folder = Sources.identity(path.toAbsolutePath().resolveSibling(""));
    Path top = root == null ? folder : Sources.identity(root);
    for (Path at = folder;
        at != null && at.startsWith(top) && !at.equals(top);
        at = at.getParent()) {
      if (at.endsWith(PRIVATE)) {
        return new Unit.Place(folder, at);
      }
    }
    return new Unit.Place(folder, null);
  }

  private static final class Lazy implements Namespace {
    private final @Nullable SourceFile manifest;
    private final Supplier<List<Unit>> reader;
    private final Supplier<Map<String, Namespace>> packages;
    private @Nullable List<Unit> units;

    Lazy(
        @Nullable SourceFile manifest,
        Supplier<List<Unit>> reader,
        Supplier<Map<String, Namespace>> packages) {
      this.manifest = manifest;
      this.reader = reader;
      this.packages = packages;
    }

    @Override
    public @Nullable SourceFile manifest() {
      return manifest;
    }

    @Override
    public List<Unit> units() {
      if (units == null) {
        units = reader.get();
      }
      return units;
    }

    @Override
    public Map<String, Namespace> packages() {
      return packages.get();
    }
  }
}
