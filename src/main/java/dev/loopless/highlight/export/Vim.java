package dev.loopless.highlight.export;

import static java.util.stream.Collectors.joining;

import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.machine.ColourPattern;
import dev.loopless.highlight.machine.SyntaxRegion;
import dev.loopless.highlight.machine.SyntaxRegion.Step;
import dev.loopless.highlight.regex.RegexPrinter;
import dev.loopless.highlight.regex.Regexes;
import dev.loopless.highlight.token.Kind;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes a Vim syntax file. A loop is a region and a link is a {@code nextgroup}. Each step has a
 * group of its own, named after its kind, and each frame a cluster of those.
 */
record Vim(Title title, RegexPrinter printer, SymbolClasses alphabet, List<SyntaxRegion> frames) {
  private static final String SCRIPT =
      """
      " %1$s
      if exists('b:current_syntax')
        finish
      endif
      let s:cpo_save = &cpo
      set cpo&vim

      syntax case match
      syntax sync fromstart

      " Where several items match, the last one wins.
      %2$s
      let b:current_syntax = '%3$s'
      let &cpo = s:cpo_save
      unlet s:cpo_save
      """;

  String write(Set<Diagnostic> warnings) {
    StringBuilder out = new StringBuilder();
    for (int index = 0; index < frames.size(); index++) {
      frame(index, out);
      lineEnd(index).warning().ifPresent(warnings::add);
    }
    for (Kind kind : Kind.values()) {
      if (kind != Kind.PLAIN) {
        out.append("highlight default link " + group(kind) + " " + kind.vimGroup() + "\n");
      }
    }
    return SCRIPT.formatted(title.notice(), out, title.id());
  }

  private void frame(int index, StringBuilder out) {
    SyntaxRegion frame = frames.get(index);
    List<String> members = new ArrayList<>();
    List<Step> steps = lineEnd(index).steps();
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      ColourPattern pattern = step.pattern();
      if (frame.isEnd(step)) {
        continue;
      }
      String name =
          group(pattern.kind())
              + (index == 0 && step.move() instanceof SyntaxRegion.Stay
                  ? ""
                  : "_" + index + "_" + at);
      String options = index == 0 ? "" : " contained";
      members.add(name);
      if (!(step.move() instanceof SyntaxRegion.Enter enter)) {
        out.append(match(name, printer.print(pattern.regex()), options));
        link(name, pattern.kind(), out);
      } else if (frames.get(enter.frame()).isLoop()) {
        out.append(region(name, pattern, enter.frame(), options));
      } else {
        chain(name, pattern, enter.frame(), options, out);
      }
    }
    if (index > 0 && !members.isEmpty()) {
      out.append(
          "syntax cluster " + cluster(index) + " contains=" + String.join(",", members) + "\n");
    }
    out.append('\n');
  }

  private String region(String name, ColourPattern start, int target, String options) {
    StringBuilder line = new StringBuilder("syntax region " + name + options);
    line.append(
        " matchgroup=" + group(start.kind()) + " start=" + delimited(printer.print(start.regex())));
    List<ColourPattern> ends = frames.get(target).ends();
    for (ColourPattern end : ends) {
      line.append(
          " matchgroup=" + group(end.kind()) + " end=" + delimited(printer.print(end.regex())));
    }
    return line + (ends.isEmpty() ? " end=/.\\%^/" : "") + " contains=@" + cluster(target) + "\n";
  }

  /**
   * A region's end is tried between the items of a {@code nextgroup} chain, but not within a match.
   * So each token of a chain lies in a match that reaches into the next one, which then extends it.
   */
  private void chain(
      String name, ColourPattern pattern, int target, String options, StringBuilder out) {
    SyntaxRegion link = frames.get(target);
    String token = printer.print(pattern.regex());
    boolean endsWithLine = lineEnd(target).endsChain();
    String next =
        link.ends().stream()
                .map(end -> printer.print(Regexes.ahead(end.regex(), false)))
                .collect(joining())
            + "\\_.";
    String reach = endsWithLine ? "\\%(\\n\\@!" + next + "\\)\\=" : "\\n*\\%(" + next + "\\)\\=";
    out.append(
        match(name, "\\%(" + token + "\\)" + reach, options + " contains=" + name + "_token"));
    String skip = endsWithLine ? "" : " skipnl skipempty";
    out.append(match(name + "_token", token, " contained nextgroup=@" + cluster(target) + skip));
    link(name + "_token", pattern.kind(), out);
  }

  private VimLineEnd lineEnd(int frame) {
    return new VimLineEnd(frames.get(frame), frame, alphabet);
  }

  private static String match(String name, String regex, String options) {
    return "syntax match " + name + " " + delimited(regex) + options + "\n";
  }

  /** Only the newer of Vim's two engines takes wide ranges. */
  private static String delimited(String regex) {
    return (regex.contains("-\\u") || regex.contains("-\\U") ? "/\\%#=2" : "/") + regex + "/";
  }

  private void link(String name, Kind kind, StringBuilder out) {
    if (kind != Kind.PLAIN && !name.equals(group(kind))) {
      out.append("highlight default link " + name + " " + group(kind) + "\n");
    }
  }

  private String group(Kind kind) {
    return title.id() + kind.name().charAt(0) + kind.label().substring(1);
  }

  private String cluster(int frame) {
    return title.id() + "Frame" + frame;
  }
}
