package dev.loopless.lang.matlab.builtin;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The words that end a call's arguments, as in {@code sort(x, 'descend')}.
 *
 * @param call the call without them
 */
record OptionWords(BuiltinCall call, Set<String> words) {
  /**
   * Any other text past the arguments that are data is refused, as are more than {@code most}
   * arguments before the words.
   */
  static OptionWords of(BuiltinCall call, int data, int most, String... allowed) {
    Set<String> words = new HashSet<>();
    int count = call.count();
    for (int at = call.count() - 1; at >= data; at--) {
      Optional<String> word = call.get(at).text().map(text -> text.toLowerCase(Locale.ROOT));
      if (word.isPresent()
          ? at != count - 1 || !List.of(allowed).contains(word.get())
          : at >= most) {
        throw call.unknownOption(at);
      } else if (word.isPresent()) {
        words.add(word.get());
        count--;
      }
    }
    return new OptionWords(call.with(call.arguments().subList(0, count)), words);
  }

  boolean has(String word) {
    return words.contains(word);
  }
}
