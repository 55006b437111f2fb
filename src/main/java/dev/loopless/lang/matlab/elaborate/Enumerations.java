package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A member of an enumeration is an object with its name, and any number, in properties that no
 * program can spell.
 */
public final class Enumerations {
  private static final String NAME = "(name)";
  private static final String NUMBER = "(number)";

  /** The built-ins that see a member as its name. */
  private static final Set<String> BY_NAME =
      Set.of("char", "string", "strcmp", "strcmpi", "sprintf");

  /** The built-ins that see a member as an object, even if it has a number. */
  private static final Set<String> AS_OBJECT =
      Set.of("class", "isa", "struct", "deal", "feval", "isobject");

  private Enumerations() {}

  static Container named(
      MatlabContext in, Container object, String name, @Nullable Numbers number) {
    Container named = object.withField(in, 0, NAME, Numbers.chars(name));
    return number == null ? named : named.withField(in, 0, NUMBER, number);
  }

  public static boolean isMember(Datum value) {
    return has(value, NAME);
  }

  /** What stands for a member outside MATLAB: its number, or else its name. */
  public static Datum plain(Container member) {
    return member.field(0, member.hasField(NUMBER) ? NUMBER : NAME);
  }

  private static boolean has(Datum value, String property) {
    return value instanceof Container object
        && object.hasField(property)
        && object.dims().isScalar();
  }

  /**
   * Some arguments, with each member as what a built-in takes it for. Text is compared as one
   * string.
   */
  static List<Datum> forBuiltin(MatlabContext in, String function, List<Datum> arguments) {
    if (AS_OBJECT.contains(function) || arguments.stream().noneMatch(each -> has(each, NAME))) {
      return arguments;
    }
    boolean comparesNames =
        (function.equals("eq") || function.equals("ne"))
            && arguments.stream()
                .anyMatch(
                    each -> !has(each, NUMBER) && (has(each, NAME) || each.text().isPresent()));
    return arguments.stream()
        .map(
            each -> {
              if (has(each, NAME) && (comparesNames || BY_NAME.contains(function))) {
                Datum name = ((Container) each).field(0, NAME);
                return comparesNames
                    ? in.split(name, one -> Container.string(in.text(one, "a name")))
                    : name;
              }
              return has(each, NUMBER) ? ((Container) each).field(0, NUMBER) : each;
            })
        .toList();
  }
}
