package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.source.Span;
import java.util.Locale;
import java.util.TreeMap;

/** What {@code explain --stage bindings} prints: a line for each name in the main file. */
public final class BindingListing implements Binding.Visitor<String, Mention> {
  private BindingListing() {}

  public static String of(MatlabNames names) {
    TreeMap<Integer, String> lines = new TreeMap<>();
    for (Mention mention : names.mainMentions()) {
      if (mention.kind() != Mention.Kind.VARIABLE
          || mention.scope().variable(mention.head().text()).isPresent()) {
        Reference reference = names.reference(mention);
        Span span = mention.head().span();
        lines.merge(
            span.start(),
            place(span)
                + " "
                + reference.name()
                + ": "
                + reference.binding().accept(new BindingListing(), mention)
                + "\n",
            String::concat);
      }
    }
    for (Expression.End end : names.mainEnds()) {
      lines.put(
          end.span().start(),
          place(end.span())
              + " end: "
              + names.indexOf(end).map(BindingListing::subscript).orElse("in no index")
              + "\n");
    }
    return String.join("", lines.values());
  }

  private static String subscript(Subscript index) {
    return "subscript "
        + (index.position() + 1)
        + " of "
        + index.step().arguments().size()
        + " at "
        + place(index.step().span());
  }

  private static String place(Span span) {
    return span.line() + ":" + span.column();
  }

  private static String outputs(Mention mention) {
    Use use = mention.use();
    return use == null ? "" : ", " + use.outputs() + (use.outputs() == 1 ? " output" : " outputs");
  }

  @Override
  public String visitLocal(Binding.Local binding, Mention mention) {
    Variable variable = binding.variable();
    Use use = mention.use();
    return variable.storage().name().toLowerCase(Locale.ROOT)
        + " variable of "
        + place(variable.definition().span())
        + (use == null ? "" : ", " + use.kind().name().toLowerCase(Locale.ROOT));
  }

  @Override
  public String visitFunction(Binding.Function binding, Mention mention) {
    return "function at "
        + binding.routine().definition().name().span().fileAndLine()
        + outputs(mention);
  }

  @Override
  public String visitConstructor(Binding.Constructor binding, Mention mention) {
    return "class at " + binding.matlabClass().definition().name().span().fileAndLine();
  }

  @Override
  public String visitScript(Binding.Script binding, Mention mention) {
    return "script";
  }

  @Override
  public String visitBuiltin(Binding.Builtin binding, Mention mention) {
    return "built-in" + outputs(mention);
  }

  @Override
  public String visitUnknown(Binding.Unknown binding, Mention mention) {
    return "a method, or unknown" + outputs(mention);
  }

  @Override
  public String visitUnreadable(Binding.Unreadable binding, Mention mention) {
    return "a file with an error";
  }
}
