package dev.loopless.lower.roll;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Optimization;
import dev.loopless.compiler.Options;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.NativeProgram;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds the small code for a Cortex-M4, and runs it on qemu's model of that processor. */
@Tag("toolchain")
class CortexM4Test {
  private static final String GCC =
      "arm-none-eabi-gcc -Os -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -fno-math-errno -Wall -Werror";

  private static final String CALLER =
      """
      #include "k.h"
      void print_char(char c);
      static void print(const float *numbers, int count) {
        for (int k = 0; k < count; k++) {
          union { float number; uint32_t bits; } word = {numbers[k]};
          for (int shift = 28; shift >= 0; shift -= 4) print_char("0123456789abcdef"[word.bits >> shift & 15]);
          print_char('\\n');
        }
      }
      int main(void) {
      %s
        return 0;
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"fuse24, 1536", "ins_predict24, 6144", "joseph24, 4096"})
  void fitsItsFlashAndGivesTheInterpretersBits(String name, int flash)
      throws IOException, InterruptedException {
    Path source = Path.of("src/bench/small", name + ".mx");
    NativeProgram program = new NativeProgram(folder);
    program.compile(Files.readString(source), "--optimize=size", "--float=f32");
    // A call for each entry would be slower than plain loops.
    assertThat(folder.resolve("k.c")).content().doesNotContain("noinline");
    program.run(GCC + " -c k.c");
    String text =
        program.run("arm-none-eabi-size k.o").lines().toList().get(1).strip().split("\\s+", 2)[0];
    assertThat(Integer.parseInt(text)).isBetween(100, flash);

    Options options = Options.DEFAULTS.withOptimization(Optimization.SIZE).withFloatType(DType.F32);
    Routine routine =
        Routine.of(new Compiler(options).compile(SourceFile.read(source)).functions().get(0));
    Sample sample = RandomSamples.of(routine.inputs(), 1, 1).get(0);
    Files.writeString(folder.resolve("main.c"), CALLER.formatted(call(routine, sample)));
    Files.copy(Path.of("src/bench/board.c"), folder.resolve("board.c"));
    program.run(
        GCC
            + " -ffp-contract=off -ffreestanding -nostdlib -Wl,--section-start=.vectors=0,--entry=reset board.c main.c k.c");
    program.run(
        "qemu-system-arm -M mps2-an386 -nodefaults -display none -no-reboot -serial file:printed -kernel a.out");
    double[] found =
        Files.readAllLines(folder.resolve("printed")).stream()
            .mapToDouble(bits -> Float.intBitsToFloat(Integer.parseUnsignedInt(bits, 16)))
            .toArray();
    assertThat(found)
        .doesNotContain(Double.NaN)
        .isEqualTo(
            routine.outputs(sample, Semantics.STANDARD).stream()
                .flatMapToDouble(Arrays::stream)
                .toArray());
  }

  private static String call(Routine routine, Sample sample) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    List<String> arguments = new ArrayList<>();
    for (long[] cells : routine.buffers(sample)) {
      String array = "p" + arguments.size();
      Role role = routine.kernel().parameters().get(arguments.size()).role();
      before.append(
          Arrays.stream(cells)
              .mapToObj(cell -> Double.toHexString(DType.F32.decode(cell)))
              .collect(Collectors.joining(", ", "static float " + array + "[] = {", "};\n")));
      after.append(role == Role.OUTPUT ? "print(" + array + ", " + cells.length + ");\n" : "");
      arguments.add(role == Role.VALUE ? array + "[0]" : array);
    }
    return before + routine.name() + "(" + String.join(", ", arguments) + ");\n" + after;
  }
}
