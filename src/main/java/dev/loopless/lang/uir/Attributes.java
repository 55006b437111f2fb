package dev.loopless.lang.uir;

import dev.loopless.grammar.UirParser.AttributeContext;
import dev.loopless.grammar.UirParser.LiteralContext;
import dev.loopless.grammar.UirParser.ValueContext;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.commons.text.StringEscapeUtils;

/** The attributes of one line, each read as the kind of value that its key calls for. */
final class Attributes {
  private final Context context;
  private final Map<String, ValueContext> values = new HashMap<>();

  /** Refuses an attribute that is badly spaced, repeated, or not among the keys of its owner. */
  Attributes(
      Context context,
      ParserRuleContext owner,
      List<AttributeContext> given,
      List<String> required,
      List<String> optional) {
    this.context = context;
    int previousEnd = -1;
    for (AttributeContext attribute : given) {
      Token key = attribute.getStart();
      String name = key.getText();
      if (attribute.value().getStart().getStartIndex() != key.getStopIndex() + 2) {
        throw context.refuse(attribute, "an attribute has no space at its '='");
      }
      if (key.getStartIndex() == previousEnd) {
        throw context.refuse(attribute, "attributes are separated by spaces");
      }
      if (!required.contains(name) && !optional.contains(name)) {
        throw context.refuse(attribute, owner.getStart().getText() + " has no attribute " + name);
      }
      if (values.put(name, attribute.value()) != null) {
        throw context.refuse(attribute, "the attribute " + name + " is given twice");
      }
      previousEnd = attribute.getStop().getStopIndex() + 1;
    }
    for (String key : required) {
      if (!has(key)) {
        throw context.refuse(
            owner,
            owner.getStart().getText() + " needs the attribute " + key,
            key + "= takes " + expectation(key));
      }
    }
  }

  /** What may follow {@code key=}, in words. */
  static String expectation(String key) {
    return switch (key) {
      case "dtype" -> "bool, i32 or f32";
      case "shape" -> "a list of one size, such as [4]";
      case "slot", "cell" -> "an integer of 0 or more";
      case "role" -> "value, input, output, state or status";
      case "fuse" -> "true or false";
      case "name" -> "a name in double quotes";
      case "line" -> "a file and a line in double quotes";
      case "target" -> "a target, such as portable or avx2";
      default -> "a list, such as [1 2 3]";
    };
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  ValueContext value(String key) {
    return Objects.requireNonNull(values.get(key));
  }

  DType dtype() {
    DType dtype = word("dtype", DType.values());
    if (!context.dialect().has(dtype)) {
      context.requireExtended(value("dtype"), dtype.toString());
    }
    return dtype;
  }

  /** The size in the shape, or 0 for a scalar. */
  int shape(boolean mayBeEmpty) {
    List<LiteralContext> sizes = list("shape");
    if (sizes.size() > 1 || (sizes.isEmpty() && !mayBeEmpty)) {
      throw wrong("shape");
    }
    return sizes.isEmpty() ? 0 : new Literals(context).size(sizes.get(0));
  }

  int slot() {
    return natural("slot");
  }

  int natural(String key) {
    LiteralContext number = value(key).literal();
    if (number == null || number.getText().startsWith("-")) {
      throw wrong(key);
    }
    return new Literals(context).natural(number, "a " + key);
  }

  List<LiteralContext> list(String key) {
    if (value(key).list() == null) {
      throw wrong(key);
    }
    return value(key).list().literal();
  }

  Role role() {
    context.requireExtended(value("role"), "a role");
    return word("role", Role.values());
  }

  boolean fuse() {
    ValueContext fuse = value("fuse");
    context.requireExtended(fuse, "leave to fuse");
    if (fuse.literal() == null || fuse.literal().BOOLEAN() == null) {
      throw wrong("fuse");
    }
    return Boolean.parseBoolean(fuse.getText());
  }

  Target target() {
    return word("target", Target.values());
  }

  String name() {
    context.requireExtended(value("name"), "a parameter's name");
    return string("name");
  }

  String string(String key) {
    ValueContext text = value(key);
    if (text.STRING() == null) {
      throw wrong(key);
    }
    return unquote(text.STRING().getSymbol(), text);
  }

  String unquote(Token string, ParserRuleContext place) {
    String text = string.getText();
    try {
      return StringEscapeUtils.unescapeJava(text.substring(1, text.length() - 1));
    } catch (IllegalArgumentException e) {
      throw context.refuse(place, "a Unicode escape needs four hexadecimal digits");
    }
  }

  private <E extends Enum<E>> E word(String key, E[] choices) {
    String text = value(key).getStart().getText();
    for (E choice : choices) {
      if (choice.name().toLowerCase(Locale.ROOT).equals(text)) {
        return choice;
      }
    }
    throw wrong(key);
  }

  private DiagnosticException wrong(String key) {
    return context.refuse(value(key), key + "= takes " + expectation(key));
  }
}
