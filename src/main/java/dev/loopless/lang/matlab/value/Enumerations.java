package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.flow.Merging;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  /** Those that compare members by their numbers if all have one, and else by their names. */
  private static final Set<String> COMPARISONS = Set.of("eq", "ne", "ismember", "mustBeMember");

  /** Those that only pass a member on or ask its class, so it stays one even if it has a number. */
  private static final Set<String> AS_OBJECT =
      Set.of(
          ("class isa isobject isenum mustBeA struct setfield subsasgn deal feval cellfun arrayfun num2cell repmat reshape cat horzcat vertcat"
                  + " transpose ctranspose flip fliplr flipud circshift coder.Constant coder.const coder.nullcopy")
              .split(" "));

  private Enumerations() {}

  public static Container named(
      MatlabContext in, Container object, String name, @Nullable Numbers number) {
    Container named = object.withField(in, 0, NAME, Numbers.chars(name));
    return number == null ? named : named.withField(in, 0, NUMBER, number);
  }

  /** Whether a value is a member, or an array of them. */
  public static boolean areMembers(Datum value) {
    return has(value, NAME);
  }

  /** What stands for members outside MATLAB: their numbers, or else their names. */
  public static Datum plain(MatlabContext in, Container members) {
    return members.hasField(NUMBER) ? numbered(in, members) : names(in, members);
  }

  private static boolean has(Datum value, String property) {
    return value instanceof Container object && object.hasField(property);
  }

  /** The numbers of members that have them. Any other value stays as it is. */
  public static Datum numbered(MatlabContext in, Datum value) {
    if (!has(value, NUMBER)) {
      return value;
    }
    return value.dims().isEmpty()
        ? Numbers.zeros(in.algebra, value.dims(), NumberClass.DOUBLE)
        : ((Grid) Joining.along(in, 0, each((Container) value, NUMBER))).reshaped(in, value.dims());
  }

  private static List<Datum> each(Container members, String property) {
    return IntStream.range(0, members.dims().count())
        .mapToObj(at -> members.field(at, property))
        .toList();
  }

  /** Some arguments, with members as what a built-in takes them for. */
  public static List<Datum> forBuiltin(MatlabContext in, String function, List<Datum> arguments) {
    if (AS_OBJECT.contains(function) || arguments.stream().noneMatch(Enumerations::areMembers)) {
      return arguments;
    } else if (COMPARISONS.contains(function)
        && arguments.stream()
            .anyMatch(
                each -> !has(each, NUMBER) && (areMembers(each) || each.text().isPresent()))) {
      // Two classes may have members of one name, which are not equal.
      boolean withClass = arguments.stream().allMatch(Enumerations::areMembers);
      return arguments.stream()
          .map(each -> areMembers(each) ? strings(in, (Container) each, withClass) : each)
          .toList();
    }
    boolean takesNames =
        BY_NAME.contains(function)
            && (!function.equals("sprintf") || arguments.get(0).text().orElse("").contains("%s"));
    return arguments.stream()
        .map(
            each ->
                takesNames && areMembers(each) ? names(in, (Container) each) : numbered(in, each))
        .toList();
  }

  private static Datum names(MatlabContext in, Container members) {
    return members.dims().isScalar() ? members.field(0, NAME) : strings(in, members, false);
  }

  private static Datum strings(MatlabContext in, Container members, boolean withClass) {
    String start = withClass ? members.className() + "." : "";
    return in.splitAll(
            each(members, NAME),
            names ->
                List.of(
                    new Container(
                        Container.Kind.STRING,
                        members.dims(),
                        names.stream()
                            .<Datum>map(name -> Numbers.chars(start + in.text(name, "a name")))
                            .toList())))
        .get(0);
  }

  /**
   * The one among all members of a class that a text names, whatever its case, or that has a
   * number.
   */
  public static Datum select(MatlabContext in, List<Container> members, Datum key) {
    String problem = members.get(0).className() + " has no member ";
    String name = key.text().orElse(null);
    if (name != null) {
      return Stream.<Predicate<String>>of(name::equals, name::equalsIgnoreCase)
          .flatMap(
              fits ->
                  members.stream()
                      .filter(each -> each.field(0, NAME).text().filter(fits).isPresent()))
          .findFirst()
          .orElseThrow(() -> in.error(problem + name));
    } else if (!(numbered(in, key) instanceof Numbers number
        && key.dims().isScalar()
        && has(members.get(0), NUMBER))) {
      throw in.unfit(
          key,
          "a member of " + members.get(0).className() + " is made from its name or its number");
    } else {
      Algebra algebra = in.algebra;
      Value found = members.get(0);
      Matrix exists = Matrix.bool(false);
      for (int at = members.size() - 1; at >= 0; at--) {
        Container member = members.get(at);
        Matrix fits =
            algebra.map(
                CMPEQ, number.floats(algebra), ((Numbers) member.field(0, NUMBER)).floats(algebra));
        found = Merging.choose(algebra, fits, member, found);
        exists = algebra.map(OR, exists, fits);
      }
      in.raiseIf(algebra.map(NOT, exists), "", problem + "with this number");
      return Datum.of(found);
    }
  }
}
