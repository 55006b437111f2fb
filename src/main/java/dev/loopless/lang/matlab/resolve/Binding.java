package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.List;

/** What a name means. */
public sealed interface Binding {
  <R, C> R accept(Visitor<R, C> visitor, C context);

  /** A pass with a method for each kind. */
  interface Visitor<R, C> {
    R visitLocal(Local binding, C context);

    R visitFunction(Function binding, C context);

    R visitConstructor(Constructor binding, C context);

    R visitScript(Script binding, C context);

    R visitBuiltin(Builtin binding, C context);

    R visitUnknown(Unknown binding, C context);

    R visitUnreadable(Unreadable binding, C context);
  }

  /** A variable. While it is undefined, the name means what {@link MatlabNames#hidden} says. */
  record Local(Variable variable) implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitLocal(this, context);
    }
  }

  /** A function of the user's. */
  record Function(Routine routine) implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitFunction(this, context);
    }
  }

  /** A class. A static member after it is left among the steps of the chain. */
  record Constructor(MatlabClass matlabClass) implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitConstructor(this, context);
    }
  }

  /** A script, whose names are bound to its caller's variables. */
  record Script(SourceFile file, List<Statement> statements) implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitScript(this, context);
    }
  }

  /** A row of the table of built-ins. */
  record Builtin(String name) implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitBuiltin(this, context);
    }
  }

  /** Nothing on the path or in the table. */
  record Unknown() implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitUnknown(this, context);
    }
  }

  /** A file that cannot be read or parsed. */
  record Unreadable(List<Diagnostic> errors) implements Binding {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitUnreadable(this, context);
    }
  }
}
