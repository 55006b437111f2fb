package dev.loopless.lang.uir.editor;

import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Markdown;
import dev.loopless.lang.uir.OpTable;
import dev.loopless.lang.uir.UirOutline;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows the dtype, shape and interval of a UIR name, and the meaning of an op. */
record UirFindings(UirOutline outline, List<Diagnostic> diagnostics) implements EditorFindings {
  @Override
  public Optional<Remark> hover(Cursor cursor) {
    for (UirOutline.Symbol name : outline.symbols()) {
      Optional<Span> mention =
          Stream.concat(Stream.of(name.definition()), name.uses().stream())
              .filter(cursor::touches)
              .findFirst();
      if (mention.isPresent()) {
        return Optional.of(new Remark(mention.get(), describe(name)));
      }
    }
    return outline.ops().stream()
        .filter(op -> cursor.touches(op.span()))
        .findFirst()
        .map(op -> new Remark(op.span(), describe(op.row())));
  }

  private static String describe(UirOutline.Symbol name) {
    Span definition = name.definition();
    return Markdown.paragraphs(
        Markdown.code("uir", definition.file().lineText(definition.line()).strip()),
        name.type() == null
            ? "It has no type, because of an error."
            : "Type: `" + name.type() + "`",
        name.interval() == null ? "" : "Interval: `" + name.interval() + "`");
  }

  private static String describe(OpTable.Row op) {
    return Markdown.paragraphs(Markdown.code("", op.usage()), op.documentation());
  }

  @Override
  public List<Remark> shapes(SourceFile file) {
    return outline.symbols().stream()
        .filter(name -> name.type() != null && !name.type().equals(Type.VOID))
        .map(name -> new Remark(name.definition(), String.valueOf(name.type())))
        .toList();
  }
}
