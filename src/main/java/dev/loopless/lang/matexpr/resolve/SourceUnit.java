package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file with all that it includes, which together have one scope of globals. */
public final class SourceUnit {
  /**
   * Where a file lies in its package.
   *
   * @param privateFolder the innermost folder named {@code private} around it, if there is one
   */
  public record Place(Path folder, @Nullable Path privateFolder) {
    /** Of a file that is under no root. */
    public static final Place OUTSIDE = new Place(Path.of(""), null);

    /** What a private folder holds is seen from inside it and from the folder just above. */
    boolean sees(Place other) {
      Path hidden = other.privateFolder();
      return hidden == null || folder.startsWith(hidden) || folder.equals(hidden.getParent());
    }
  }

  private final Place place;
  private final List<SourceFile> files;
  private final List<Tree> statements;
  private final List<Tree.Using> usings;
  private final List<Diagnostic> errors;
  private final boolean isComplete;

  public SourceUnit(
      Place place,
      List<SourceFile> files,
      List<Tree> statements,
      List<Tree.Using> usings,
      List<Diagnostic> errors,
      boolean isComplete) {
    this.place = place;
    this.files = List.copyOf(files);
    this.statements = List.copyOf(statements);
    this.usings = List.copyOf(usings);
    this.errors = List.copyOf(errors);
    this.isComplete = isComplete;
  }

  Place place() {
    return place;
  }

  public SourceFile file() {
    return files.get(0);
  }

  /** Its own file, then those that it includes. */
  public List<SourceFile> files() {
    return files;
  }

  /** The top-level statements in the order they run, with each include spliced in. */
  public List<Tree> statements() {
    return statements;
  }

  public List<Tree.Using> usings() {
    return usings;
  }

  /** What went wrong in reading and parsing it. */
  public List<Diagnostic> errors() {
    return errors;
  }

  /** Whether every file was read, so that a name which none defines is worth reporting. */
  boolean isComplete() {
    return isComplete;
  }

  /** The names of its functions and constants, which other files may use. */
  List<Tree.Name> shared() {
    List<Tree.Name> names = new ArrayList<>();
    Deque<Tree> pending = new ArrayDeque<>(statements);
    while (!pending.isEmpty()) {
      Tree node = pending.pop();
      if (node instanceof Tree.Block || node instanceof Tree.If) {
        pending.addAll(node.children());
      } else if (node instanceof Tree.Function
          || node instanceof Tree.TypeDefinition
          || node instanceof Tree.Broken) {
        names.addAll(node.defined());
      } else if (node instanceof Tree.Modified modified
          && modified.modifier() == Tree.Modifier.CONST) {
        names.addAll(modified.target().boundNames());
      }
    }
    return names;
  }
}
