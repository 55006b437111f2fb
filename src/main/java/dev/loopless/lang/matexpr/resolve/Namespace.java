package dev.loopless.lang.matexpr.resolve;

import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A package, as name lookup sees it. */
public interface Namespace {
  /** A lone file has none, nor has a package that ships with loopless. */
  @Nullable SourceFile manifest();

  /** Its source files. They are not read until this is called. */
  List<SourceUnit> units();

  /** The packages that its code can name. */
  Map<String, Namespace> packages();
}
