package dev.loopless.cli;

import dev.loopless.classroom.Exercise;
import dev.loopless.classroom.Exercises;
import dev.loopless.classroom.HandoutFormat;
import dev.loopless.classroom.grade.ExerciseValidator;
import dev.loopless.classroom.grade.ReferenceGrammar;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.source.Diagnostic;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "exercise",
    description = "Set, solve and grade exercises in writing grammars.",
    subcommands = {
      ExerciseCommand.ListAll.class,
      ExerciseCommand.Start.class,
      ExerciseCheckCommand.class,
      ExercisePlayCommand.class,
      ExerciseTreeCommand.class,
      ExerciseCommand.Validate.class
    })
final class ExerciseCommand {
  static final String NAME = "A name from 'exercise list', or the folder of a teacher's exercise.";
  static final String NAME_OR_HANDOUT =
      "A name from 'exercise list', or the folder of an exercise or of a handout.";

  @Command(name = "list", description = "Show the exercises that ship, easiest first.")
  static final class ListAll implements Subcommand {
    @Override
    public Outcome run(Console console) {
      for (String name : Exercises.shippedNames()) {
        console.println(
            String.format(Locale.ROOT, "%-16s%s", name, Exercises.shippedTask(name).title()));
      }
      return Outcome.SUCCESS;
    }
  }

  @Command(
      name = "start",
      description =
          "Write a handout: the task, a starter grammar and texts to check with. Never over your work.")
  static final class Start implements Subcommand {
    @Parameters(paramLabel = "NAME", description = NAME)
    String name;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "DIR",
        description = "Where to write (default: the current folder).")
    Path folder = Path.of("");

    @Override
    public Outcome run(Console console) {
      Exercise exercise = Exercises.find(name);
      HandoutFormat.Written written =
          HandoutFormat.write(new ReferenceGrammar(exercise).handout(), folder);
      console.println("Read " + written.task() + ", edit " + written.grammar() + ", then run");
      console.println(
          "  loopless exercise check "
              + (exercise.referenceFile() == null ? name : written.labels())
              + " "
              + written.grammar());
      return Outcome.SUCCESS;
    }
  }

  @Command(name = "validate", description = "Check an exercise before you set it.")
  static final class Validate implements Subcommand {
    @Parameters(
        paramLabel = "DIR",
        description =
            "A folder with exercise.toml, task.md, reference.g4, starter.g4 and hints.md.")
    String folder;

    @Override
    public Outcome run(Console console) {
      Exercise exercise = Exercises.find(folder);
      List<Diagnostic> problems = ExerciseValidator.problems(exercise);
      console.report(problems);
      if (problems.stream().anyMatch(problem -> problem.severity() == Diagnostic.Severity.ERROR)) {
        return Outcome.FAILED;
      }
      console.println(
          exercise.name()
              + " is ready: the reference passes, the starter fails and the task's examples hold");
      return Outcome.SUCCESS;
    }
  }
}
