package dev.loopless.c.name;

import dev.loopless.abi.Member;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Spells users' names in C, and says which are taken there. */
public final class CNames {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** Generated helpers and types end in a type, as {@code ll_max_f32} and {@code ll_i64x4} do. */
  private static final Pattern OURS =
      Pattern.compile(
          "ll_([a-z]+[0-9]*_)?([fiu](32|64)|bool)(x[0-9]+)?|ll_(setup|lanes|flat|part[0-9]+|few|one|tile|grid|table)_.*|ll_(ahead|aligned|inline|make|per_thread)|LOOPLESS_.*");

  /** The types and the few functions of {@code <arm_neon.h>} that generated code uses. */
  private static final Pattern NEON =
      Pattern.compile(
          "v(ld1|st1|dup|fm[as]|maxv?|min|sqrt|rnd[mnp]?)q_(n_)?[fu](32|64)|(b?float|u?int|poly)[0-9]+(x[0-9]+)*_t");

  /** CUDA's run-time interface and its vector types. */
  private static final Pattern CUDA =
      Pattern.compile(
          "cuda[A-Z][a-zA-Z]*(_t)?|(u?(char|short|int|long|longlong)|float|double)[1-4]");

  /** The headers of vector instructions, which include each other. */
  private static final Pattern INTRINSICS =
      Pattern.compile("[a-z0-9]*intrin|__.*|arm_(acle|bf16|fp16|mve|neon|sve|vector_types).*");

  private static final List<String> GREEK =
      List.of(
          ("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
                  + " sigma sigma tau upsilon phi chi psi omega")
              .split(" "));

  private CNames() {}

  /** A name in ASCII letters, digits and underscores: {@code ω₀} is {@code omega0}. */
  public static String identifier(String name) {
    StringBuilder text = new StringBuilder();
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKD);
    for (int i = 0; i < plain.length(); i = plain.offsetByCodePoints(i, 1)) {
      text.append(spell(plain.codePointAt(i)));
    }
    return text.isEmpty() || Character.isDigit(text.charAt(0)) ? "x" + text : text.toString();
  }

  /** The C names of a struct's fields, in order. */
  public static List<String> fields(Member.Struct struct) {
    Set<String> taken = new HashSet<>(Set.of(struct.type()));
    // In C++ a field may not hide the type of another.
    struct.structs().forEach(inner -> taken.add(inner.type()));
    return struct.fields().stream()
        .map(field -> fresh(field.name(), name -> !isWordOrOurs(name) && taken.add(name)))
        .toList();
  }

  /** The identifier nearest to a wish that a scope can claim. */
  public static String fresh(String wish, Predicate<String> claim) {
    String spelled = identifier(wish);
    // Every name that starts like LOOPLESS_ is reserved, so such a one needs a prefix instead.
    String base =
        spelled.startsWith("_") || hidesSomething(spelled + "_0") ? "x" + spelled : spelled;
    String name = base;
    for (int tries = 1; !claim.test(name); tries++) {
      name = base + "_" + (tries == 1 ? "" : tries);
    }
    return name;
  }

  /** Why no C function can have this name, as a clause that follows it; empty if one can. */
  public static Optional<String> conflict(String name) {
    if (!IDENTIFIER.matcher(name).matches()) {
      return Optional.of("is not a C identifier");
    }
    if (name.startsWith("_")) {
      return Optional.of("starts with an underscore, which C keeps to itself");
    }
    if (OURS.matcher(name).matches()) {
      return Optional.of("has the form of a helper in the generated C");
    }
    return hidesSomething(name) || Reserved.FUNCTIONS.contains(name)
        ? Optional.of("is a name that C, C++ or their libraries already use")
        : Optional.empty();
  }

  /**
   * Whether {@code STEM.h} would be found in place of a system header once its folder is on the
   * include path. Case does not count, as on the file systems of macOS and Windows.
   */
  public static boolean hidesHeader(String stem) {
    String small = stem.toLowerCase(Locale.ROOT);
    return Reserved.HEADERS.contains(small) || INTRINSICS.matcher(small).matches();
  }

  /** Whether a parameter of this name would be an error, draw a warning or hide a needed name. */
  static boolean hidesSomething(String name) {
    return isWordOrOurs(name)
        || Reserved.isCalled(name)
        || NEON.matcher(name).matches()
        || CUDA.matcher(name).matches();
  }

  private static boolean isWordOrOurs(String name) {
    return Reserved.WORDS.contains(name) || OURS.matcher(name).matches();
  }

  private static String spell(int letter) {
    if (letter < 128) {
      return Character.isLetterOrDigit(letter)
          ? Character.toString(letter)
          : letter == '!' || letter == ']' ? "" : "_";
    }
    if (letter >= 'α' && letter <= 'ω') {
      return GREEK.get(letter - 'α');
    }
    if (letter >= 'Α' && letter <= 'Ω') {
      String small = GREEK.get(letter - 'Α');
      return small.substring(0, 1).toUpperCase(Locale.ROOT) + small.substring(1);
    }
    return switch (letter) {
      case 0x300, 0x301, 0x327 -> ""; // grave, acute, cedilla
      case 0x302 -> "_hat";
      case 0x303 -> "_tilde";
      case 0x304, 0x305 -> "_bar";
      case 0x307 -> "_dot";
      case 0x308 -> "_ddot";
      case '′' -> "_prime";
      case '∂' -> "d";
      case '∇' -> "grad";
      default -> "u" + Integer.toHexString(letter);
    };
  }
}
