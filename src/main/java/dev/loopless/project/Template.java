package dev.loopless.project;

import dev.loopless.source.DiagnosticException;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The project that {@code init} makes. */
public final class Template {
  private static final List<String> FILES =
      List.of(Manifest.FILE_NAME, "src/main.mx", "src/model.mx");

  private Template() {}

  /** Writes all of its files and returns them, or writes none if one exists. */
  public static List<Path> write(Path folder) {
    Map<Path, String> texts = new LinkedHashMap<>();
    for (String name : FILES) {
      Path path = folder.resolve(name);
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        throw new DiagnosticException(null, path + " already exists, so nothing was written");
      }
      String text = SourceFile.resource(Template.class, "template/" + name).text();
      texts.put(path, text.replace("@NAME@", packageName(folder)));
    }
    if (!Files.exists(folder.resolve(".gitignore"), LinkOption.NOFOLLOW_LINKS)) {
      texts.put(folder.resolve(".gitignore"), "/build/\n");
    }
    OutputFiles.write(texts);
    return List.copyOf(texts.keySet());
  }

  /** The folder's name, as a word that code can use. */
  private static String packageName(Path folder) {
    String name = Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "");
    String word = name.replaceAll("[^\\p{L}\\p{M}0-9_]+", "_");
    return word.matches("\\p{L}.*") ? word : "project_" + word;
  }
}
