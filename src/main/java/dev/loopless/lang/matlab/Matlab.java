package dev.loopless.lang.matlab;

import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.EntryCall;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.lang.matlab.editor.MatlabAnalysis;
import dev.loopless.lang.matlab.kernel.MatlabProgram;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.util.List;

/** MATLAB. The kernel of a file is its first function, as an {@link EntryCall} calls it. */
public enum Matlab implements MatrixLanguage {
  LANGUAGE;

  @Override
  public String title() {
    return "MATLAB";
  }

  @Override
  public List<String> extensions() {
    return List.of(".m");
  }

  @Override
  public LoadedProgram load(SourceFile file, Sources sources, EntryCall call) {
    return new MatlabProgram(file, sources, call);
  }

  @Override
  public String kernelNoun() {
    return "function";
  }

  @Override
  public String howToWriteKernel() {
    return "a script or a class has no kernel: call it from a function in a file of its own";
  }

  @Override
  public EditorAnalysis analyse(SourceFile file, EditorContext context) {
    return new MatlabAnalysis(file, context);
  }

  @Override
  public boolean mayReach(SourceFile file, String name) {
    return file.text().contains(name);
  }
}
