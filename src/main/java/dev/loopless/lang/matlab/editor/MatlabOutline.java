package dev.loopless.lang.matlab.editor;

import dev.loopless.front.api.editor.Heading;
import dev.loopless.front.api.editor.Role;
import dev.loopless.lang.matlab.resolve.MatlabNames;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.syntax.ClassDefinition;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The outline of a file: its class with the members, and its functions with their variables. */
final class MatlabOutline {
  private MatlabOutline() {}

  static List<Heading> of(MatlabNames names) {
    List<Heading> functions = names.mainRoutines().stream().map(MatlabOutline::function).toList();
    ClassDefinition definition = names.main().classDefinition();
    if (definition == null) {
      return functions;
    }
    int methods = functions.size() - names.main().functions().size();
    List<Heading> members = new ArrayList<>();
    definition
        .properties()
        .forEach(property -> members.add(leaf(property.declaration().name().last(), Role.FIELD)));
    definition.enumerators().forEach(member -> members.add(leaf(member.name(), Role.CONSTANT)));
    members.addAll(functions.subList(0, methods));
    Heading whole =
        new Heading(
            definition.name().text(),
            "",
            Role.TYPE,
            definition.span(),
            definition.name().span(),
            members);
    return Stream.concat(Stream.of(whole), functions.stream().skip(methods)).toList();
  }

  private static Heading function(Routine routine) {
    FunctionDefinition definition = routine.definition();
    Stream<Heading> variables =
        routine.scope().variables().stream()
            .map(Variable::definition)
            .filter(
                name ->
                    name.span().file().equals(routine.file())
                        && !definition.inputs().contains(name))
            .map(name -> leaf(name, Role.VARIABLE));
    return new Heading(
        definition.name().text(),
        definition.inputs().stream()
            .map(Identifier::text)
            .collect(Collectors.joining(", ", "(", ")")),
        Role.FUNCTION,
        definition.span(),
        definition.name().span(),
        Stream.concat(variables, routine.nested().stream().map(MatlabOutline::function)).toList());
  }

  private static Heading leaf(Identifier name, Role role) {
    return new Heading(name.text(), "", role, name.span(), name.span(), List.of());
  }
}
