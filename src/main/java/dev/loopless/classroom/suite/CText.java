package dev.loopless.classroom.suite;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the words of a C file show of its loops and its calls. Macros are not expanded. */
final class CText {
  /** A comment or a string, or in its group a word or a symbol. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "//[^\\n]*+|/\\*.*?\\*/|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(\\w++|[^\\s\\w])",
          Pattern.DOTALL);

  private static final List<String> LOOP_WORDS = List.of("for", "while", "do", "goto");

  private final Set<String> loopWords = new HashSet<>();

  /** The functions that the file defines, each with those that it calls. */
  private final Map<String, Set<String>> calls = new LinkedHashMap<>();

  CText(String source) {
    String previous = "";
    String head = "";
    Set<String> callees = new HashSet<>();
    int depth = 0;
    for (Matcher found = TOKEN.matcher(source); found.find(); ) {
      String token = found.group(1);
      if (token == null) {
        continue;
      }
      if (LOOP_WORDS.contains(token)) {
        loopWords.add(token);
      } else if (token.equals("(") && depth == 0) {
        head = previous;
      } else if (token.equals("(")) {
        callees.add(previous);
      } else if (token.equals("{") && depth == 0 && previous.equals(")")) {
        callees = new HashSet<>();
        calls.put(head, callees);
      } else if (token.equals("}") && depth == 1) {
        callees = new HashSet<>();
      }
      depth += "({".contains(token) ? 1 : ")}".contains(token) ? -1 : 0;
      previous = token;
    }
  }

  Optional<String> loopWord() {
    return LOOP_WORDS.stream().filter(loopWords::contains).findFirst();
  }

  /** A function that calls itself, directly or through others. */
  Optional<String> recursiveFunction() {
    return calls.keySet().stream().filter(this::reachesItself).findFirst();
  }

  private boolean reachesItself(String function) {
    Set<String> reached = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(function));
    while (!pending.isEmpty()) {
      calls.getOrDefault(pending.pop(), Set.of()).stream()
          .filter(reached::add)
          .forEach(pending::push);
    }
    return reached.contains(function);
  }
}
