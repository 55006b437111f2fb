package dev.loopless.lang.matexpr;

import dev.loopless.front.api.editor.Link;
import dev.loopless.lang.matexpr.resolve.Namespace;
import dev.loopless.lang.matexpr.resolve.SourceUnit;
import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the packages around one main file as they are needed, and each file once. */
final class Namespaces {
  /** The packages in the jar, which any file can name. */
  private static final List<String> SHIPPED = List.of("Lie");

  private final Sources sources;
  private final Map<Path, SourceFile> texts = new HashMap<>();
  private final Map<String, Namespace> shipped = new LinkedHashMap<>();
  private final Map<SourcePackage, Namespace> declared = new HashMap<>();
  private final List<SourceFile> resources = new ArrayList<>();
  private final Set<SourceFile> loaded = new HashSet<>();
  private final List<Link> links = new ArrayList<>();
  private final SourceUnit main;
  private final boolean mainIsMember;
  private final Namespace home;

  Namespaces(SourceFile file, @Nullable SourcePackage around, Sources sources) {
    this.sources = sources;
    Path identity = Sources.identity(Path.of(file.name()));
    texts.put(identity, file);
    SHIPPED.forEach(name -> shipped.put(name, shipped(name)));
    Optional<SourceUnit.Place> place =
        Stream.ofNullable(around)
            .flatMap(source -> source.members().stream())
            .filter(member -> Sources.identity(member.path()).equals(identity))
            .map(Namespaces::place)
            .findFirst();
    mainIsMember = place.isPresent();
    main = load(place.orElse(SourceUnit.Place.OUTSIDE), file);
    home = around == null ? new Lazy(null, List::of, () -> shipped) : namespace(around);
  }

  SourceUnit main() {
    return main;
  }

  boolean mainIsMember() {
    return mainIsMember;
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
          return List.of(load(SourceUnit.Place.OUTSIDE, file));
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

  private List<SourceUnit> units(SourcePackage source) {
    List<SourceUnit> units = new ArrayList<>();
    for (SourcePackage.Member member : source.members()) {
      if (!Matexpr.LANGUAGE.owns(member.path().toString())) {
        continue;
      }
      SourceUnit.Place place = place(member);
      try {
        SourceFile file = read(member.path());
        units.add(file.equals(main.file()) ? main : load(place, file));
      } catch (DiagnosticException e) {
        List<SourceFile> empty = List.of(new SourceFile(member.path().toString(), ""));
        units.add(new SourceUnit(place, empty, List.of(), List.of(), e.diagnostics(), false));
      }
    }
    return units;
  }

  /** Only a folder below the root can be private: the project may itself lie in one so named. */
  private static SourceUnit.Place place(SourcePackage.Member member) {
    Path root = member.root();
    Path folder = member.path().resolveSibling("");
    Path hidden = folder;
    while (hidden != null && !hidden.equals(root) && !hidden.endsWith("private")) {
      hidden = hidden.getParent();
    }
    return new SourceUnit.Place(
        folder.toAbsolutePath(),
        hidden == null || hidden.equals(root) ? null : hidden.toAbsolutePath());
  }

  private SourceUnit load(SourceUnit.Place place, SourceFile file) {
    // A file under the roots of two packages means something in each, so it needs two trees.
    MatexprSyntax syntax =
        loaded.add(file)
            ? sources.parse(file, MatexprSyntax.class, MatexprSyntax::parse)
            : MatexprSyntax.parse(file);
    return new Loader(this::read, links).load(place, syntax);
  }

  private SourceFile read(Path path) {
    return texts.computeIfAbsent(Sources.identity(path), unused -> sources.read(path));
  }

  private static final class Lazy implements Namespace {
    private final @Nullable SourceFile manifest;
    private final Supplier<List<SourceUnit>> reader;
    private final Supplier<Map<String, Namespace>> packages;
    private @Nullable List<SourceUnit> units;

    Lazy(
        @Nullable SourceFile manifest,
        Supplier<List<SourceUnit>> reader,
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
    public List<SourceUnit> units() {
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
