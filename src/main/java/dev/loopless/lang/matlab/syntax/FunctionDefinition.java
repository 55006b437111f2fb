package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;
import java.util.function.Predicate;

/**
 * A function or a method.
 *
 * @param name dotted for an accessor such as {@code get.area}
 * @param inputs with {@code varargin} as written, like {@code varargout} among the outputs
 * @param nested the functions directly inside, which are not among the statements
 */
public record FunctionDefinition(
    Span span,
    Identifier name,
    List<Identifier> inputs,
    List<Identifier> outputs,
    List<ArgumentsBlock> argumentsBlocks,
    List<Statement> body,
    List<FunctionDefinition> nested) {

  /** An {@code arguments} block, with attributes such as {@code Repeating} or {@code Output}. */
  public record ArgumentsBlock(Span span, Attributes attributes, List<Declaration> declarations) {}

  /** The lines of the {@code arguments} blocks of some kind. */
  public List<Declaration> declarations(Predicate<Attributes> kind) {
    return argumentsBlocks.stream()
        .filter(block -> kind.test(block.attributes()))
        .flatMap(block -> block.declarations().stream())
        .toList();
  }

  public boolean hasVarargin() {
    return endsWith(inputs, "varargin");
  }

  public boolean hasVarargout() {
    return endsWith(outputs, "varargout");
  }

  /** How many outputs it has besides {@code varargout}. */
  public int namedOutputCount() {
    return outputs.size() - (hasVarargout() ? 1 : 0);
  }

  private static boolean endsWith(List<Identifier> names, String last) {
    return !names.isEmpty() && names.get(names.size() - 1).text().equals(last);
  }
}
