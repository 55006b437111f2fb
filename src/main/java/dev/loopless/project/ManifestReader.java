package dev.loopless.project;

import dev.loopless.c.wrap.Wrapper;
import dev.loopless.compiler.GivenOptions;
import dev.loopless.compiler.Optimization;
import dev.loopless.compiler.Options;
import dev.loopless.front.api.EntryCall;
import dev.loopless.lang.Languages;
import dev.loopless.project.Manifest.Dependency;
import dev.loopless.project.Manifest.EntryPoint;
import dev.loopless.project.Manifest.Location;
import dev.loopless.project.Manifest.Version;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.TomlFile;
import dev.loopless.uir.Layout;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The format of {@code loopless.toml}. It looks at no other file. */
final class ManifestReader {
  private ManifestReader() {}

  static Manifest read(SourceFile file) {
    ManifestTable root =
        ManifestTable.root(new TomlFile(file))
            .allowing("package", "sources", "dependencies", "entrypoints");
    ManifestTable header =
        root.table("package", "[package]")
            .orElseThrow(() -> new DiagnosticException(root.span(), "[package] is missing"))
            .allowing("name", "version");
    String name = header.requiredString("name");
    if (name.isBlank()) {
      throw header.mustBe("name", "a word, as in \"tracker\"");
    }
    return new Manifest(
        file,
        name,
        version(header),
        root.table("sources", "[sources]").flatMap(ManifestReader::roots).orElse(null),
        each(root, "dependencies", ManifestReader::dependency),
        each(root, "entrypoints", ManifestReader::entryPoint));
  }

  private static <T> List<T> each(
      ManifestTable root, String key, BiFunction<ManifestTable, String, T> reader) {
    return root.table(key, "[" + key + "]").stream()
        .flatMap(table -> table.keys().stream().map(name -> reader.apply(table, name)))
        .toList();
  }

  private static Optional<List<Location>> roots(ManifestTable sources) {
    return sources
        .allowing("roots")
        .strings("roots")
        .map(roots -> roots.stream().map(root -> location(sources, "roots", root)).toList());
  }

  private static Dependency dependency(ManifestTable all, String key) {
    ManifestTable table =
        all.table(key, key + " = { path = \"…\" }").orElseThrow().allowing("path", "version");
    Optional<String> name =
        Languages.COMPILED.stream()
            .flatMap(language -> language.dependencyName(key).stream())
            .findFirst();
    if (name.isEmpty()) {
      throw new DiagnosticException(
          all.span(key), "code cannot name a dependency " + key + "; use letters, digits and _");
    }
    return new Dependency(
        name.get(), location(table, "path", table.requiredString("path")), version(table));
  }

  private static EntryPoint entryPoint(ManifestTable all, String name) {
    ManifestTable table =
        all.table(name, "[entrypoints.main]")
            .orElseThrow()
            .allowing(
                "path",
                "target",
                "float",
                "layout",
                "optimize",
                "prefix",
                "max-ops",
                "batch",
                "shared",
                "wrap",
                "args",
                "nargout",
                "search-path",
                "fixed",
                "jacobian",
                "output",
                "depfile");
    if (!isEntryName(name)) {
      throw new DiagnosticException(
          all.span(name), "the name of an entry point has only letters, digits, _ and -");
    }
    if (table.entries().isArray(List.of("path"))) {
      throw table.mustBe("path", "the entry point's file; the folders of --path go in search-path");
    }
    List<Location> searchPath =
        table.oneOrMore("search-path").stream()
            .map(text -> location(table, "search-path", text))
            .toList();
    return new EntryPoint(
        name,
        location(table, "path", table.requiredString("path")),
        searchPath,
        choices(table, call(table, searchPath)),
        table.string("output").map(text -> location(table, "output", text)).orElse(null),
        table.string("depfile").map(text -> location(table, "depfile", text)).orElse(null));
  }

  /** It has no dot or slash, which is how a command tells it from most files. */
  static boolean isEntryName(String name) {
    return !name.isEmpty()
        && name.codePoints().allMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '-');
  }

  private static EntryCall call(ManifestTable table, List<Location> searchPath) {
    String count = "a number of outputs";
    Optional<Long> outputs = table.value("nargout", Long.class, count);
    if (outputs.filter(given -> given < 0 || given > Integer.MAX_VALUE).isPresent()) {
      throw table.mustBe("nargout", count);
    }
    Path manifest = Path.of(table.span().file().name());
    return new EntryCall(
        table.string("args").orElse(null),
        outputs.map(Long::intValue).orElse(null),
        searchPath.stream().map(folder -> manifest.resolveSibling(folder.path())).toList(),
        table.oneOrMore("fixed"),
        table.oneOrMore("jacobian"));
  }

  private static GivenOptions choices(ManifestTable table, EntryCall call) {
    Optional<String> prefix = table.string("prefix");
    if (!prefix.map(Options::isPrefix).orElse(true)) {
      throw table.mustBe("prefix", "the start of a C name");
    }
    Optional<Long> maxOperations = table.value("max-ops", Long.class, "a positive integer");
    if (maxOperations.orElse(1L) < 1) {
      throw table.mustBe("max-ops", "a positive integer");
    }
    return new GivenOptions(
        table.choice("target", GivenOptions.TargetName.values()).orElse(null),
        table.choice("float", GivenOptions.FloatName.values()).orElse(null),
        table.choice("layout", Layout.values()).orElse(null),
        prefix.orElse(null),
        maxOperations.orElse(null),
        table.value("batch", Boolean.class, "true or false").orElse(null),
        table.strings("shared").orElse(null),
        table.choices("wrap", Wrapper.values()).orElse(null),
        table.choice("optimize", Optimization.values()).orElse(null),
        call);
  }

  private static @Nullable Version version(ManifestTable table) {
    Optional<String> text = table.string("version");
    if (!text.orElse("0").matches("[0-9]+(\\.[0-9]+){0,2}([-+][0-9A-Za-z.+-]+)?")) {
      throw table.mustBe("version", "like \"1.2.3\" or \"1.2\"");
    }
    return text.map(given -> new Version(given, table.span("version"))).orElse(null);
  }

  private static Location location(ManifestTable table, String key, String text) {
    try {
      return new Location(Path.of(text), table.span(key));
    } catch (InvalidPathException e) {
      throw table.mustBe(key, "a file name: " + e.getReason());
    }
  }
}
