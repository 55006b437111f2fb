package dev.loopless.cli;

import dev.loopless.front.api.Language;
import dev.loopless.lang.Languages;
import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The values of {@code --language}. */
final class LanguageIds implements ITypeConverter<Language>, Iterable<String> {
  @Override
  public Iterator<String> iterator() {
    return Languages.ALL.stream().map(Language::id).iterator();
  }

  @Override
  public Language convert(String id) {
    return Languages.named(id)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "expected one of " + String.join(", ", this) + " but was '" + id + "'"));
  }
}
