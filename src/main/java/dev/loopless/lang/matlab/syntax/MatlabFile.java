package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed {@code .m} file: a class, a script, or functions. As in MATLAB, a file with a syntax
 * error defines nothing.
 *
 * @param script the statements outside any function
 * @param functions those outside any class or other function
 */
public record MatlabFile(
    SourceFile file,
    @Nullable ClassDefinition classDefinition,
    List<Statement> script,
    List<FunctionDefinition> functions,
    List<Diagnostic> errors) {

  public static MatlabFile broken(SourceFile file, List<Diagnostic> errors) {
    return new MatlabFile(file, null, List.of(), List.of(), errors);
  }

  /** Whether it starts with a function, which the file's name then calls. */
  public boolean isFunctionFile() {
    return classDefinition == null && !isScript();
  }

  public boolean isScript() {
    return classDefinition == null
        && (functions.isEmpty()
            || (!script.isEmpty()
                && script.get(0).span().start() < functions.get(0).span().start()));
  }
}
