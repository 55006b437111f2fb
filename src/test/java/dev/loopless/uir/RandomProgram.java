package dev.loopless.uir;

import dev.loopless.lang.uir.KernelText;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes valid plain UIR from a seed, leaning to the values and shapes at which rules go wrong. */
final class RandomProgram {
  private static final List<DType> DTYPES = List.of(DType.I32, DType.I32, DType.F32, DType.BOOL);
  private static final Map<DType, String> LITERALS =
      Map.of(
          DType.I32, "0 1 -1 2 2 3 4 4 7 8 -2 -8 12 31 65536 1073741824 2147483647 -2147483648",
          DType.F32, "0.0 -0.0 1.0 -1.0 -1.0 2.0 0.5 3.0 0.1 1e8 1e-45 3e38 inf -inf nan",
          DType.BOOL, "true false");

  /** Some rules need several ops of one family in a row, which a uniform choice seldom gives. */
  private static final List<String> FAMILIES =
      List.of(
          "add mul max cmplt xor shl div mod where cast recip index call",
          "add add mul mul div mod max cmplt",
          "where where xor cmplt cast max add",
          "add mul mul max cmplt cast recip");

  private final Random random;
  private final String family;
  private final List<String> lines = new ArrayList<>();
  private final Map<DType, List<String>> values = new EnumMap<>(DType.class);

  private RandomProgram(long seed) {
    random = new Random(seed);
    family = pick(FAMILIES);
    DTYPES.forEach(dtype -> values.put(dtype, new ArrayList<>()));
  }

  /** Params, arithmetic and an {@code %out}. */
  static String expression(long seed) {
    RandomProgram program = new RandomProgram(seed);
    for (int slot = program.random.nextInt(3); slot >= 0; slot--) {
      DType dtype = program.pick(DTYPES);
      String param = program.value(dtype, "param " + slot + " dtype=" + dtype);
      if (dtype == DType.I32 && program.random.nextBoolean()) {
        program.masked(param, program.pick(List.of(2, 4, 8, 1000)));
      }
    }
    for (int count = 2 + program.random.nextInt(12); count > 0; count--) {
      program.arithmetic();
    }
    return program.text().replaceFirst("%v" + (program.lines.size() - 1) + " =", "%out =");
  }

  /** Buffers and scratch, with loads of any version, stores, and run-time offsets. */
  static String kernel(long seed) {
    RandomProgram program = new RandomProgram(seed);
    List<Storage> memories = new ArrayList<>();
    for (int slot = 0; slot < 4; slot++) {
      DType dtype = program.pick(DTYPES);
      int size = 1 + program.random.nextInt(5);
      String root =
          program.statement(
              slot == 3
                  ? "alloc " + size + " dtype=" + dtype
                  : "buffer " + size + " dtype=" + dtype + " slot=" + slot);
      memories.add(new Storage(dtype, size, new ArrayList<>(List.of(root))));
    }
    for (int count = 0; count < 30; count++) {
      switch (count < 4 ? 0 : program.random.nextInt(4)) {
        case 0 -> program.load(program.pick(memories));
        case 1 -> program.store(program.pick(memories));
        default -> program.arithmetic();
      }
    }
    return program.text();
  }

  static KernelText read(String text) {
    return UirProgram.readValid(new SourceFile("random.uir", text)).units().get(0);
  }

  private record Storage(DType dtype, int size, List<String> versions) {}

  /** Only the newest version takes a run-time offset, so that there is always an order. */
  private void load(Storage memory) {
    boolean newest = random.nextBoolean();
    String version =
        newest ? memory.versions.get(memory.versions.size() - 1) : pick(memory.versions);
    String offset =
        newest ? masked(operand(DType.I32), memory.size) : "" + random.nextInt(memory.size);
    value(memory.dtype, "load " + statement("shrink " + version + " " + offset + " shape=[]"));
  }

  private void store(Storage memory) {
    String version = memory.versions.get(memory.versions.size() - 1);
    int lanes = random.nextInt(memory.size + 1);
    int room = memory.size - Math.max(1, lanes) + 1;
    String offset =
        random.nextBoolean() ? masked(operand(DType.I32), room) : "" + random.nextInt(room);
    String view =
        statement(
            "shrink " + version + " " + offset + " shape=[" + (lanes == 0 ? "" : lanes) + "]");
    String store =
        statement(
            "store "
                + view
                + " "
                + (lanes == 0 ? operand(memory.dtype) : stack(memory.dtype, lanes)));
    memory.versions.add(statement("after " + version + " " + store));
  }

  private void arithmetic() {
    String op = word(family);
    DType any = pick(DTYPES);
    DType number = random.nextInt(4) < (family.endsWith("recip") ? 3 : 1) ? DType.F32 : DType.I32;
    switch (op) {
      case "add", "mul", "max" -> value(number, op + operands(number));
      case "cmplt" -> value(DType.BOOL, op + operands(number));
      case "xor" ->
          value(any.isFloat() ? DType.BOOL : any, op + operands(any.isFloat() ? DType.BOOL : any));
      case "div", "mod" -> value(DType.I32, op + operands(DType.I32));
      case "shl" ->
          value(DType.I32, "shl " + operand(DType.I32) + " " + masked(operand(DType.I32), 32));
      case "where" -> value(any, "where " + operand(DType.BOOL) + operands(any));
      case "cast" -> value(any, "cast " + operand(pick(DTYPES)) + " dtype=" + any);
      case "recip" -> value(DType.F32, "recip " + operand(DType.F32));
      case "index" -> value(any, "index " + stack(any, 3) + " " + masked(operand(DType.I32), 3));
      default -> {
        String param = statement("param 0 dtype=" + number);
        String body =
            statement(word("add mul max") + " " + param + " " + word(LITERALS.get(number)));
        value(number, "call " + body + operands(number));
      }
    }
  }

  private String masked(String integer, int size) {
    return value(DType.I32, "mod " + statement("max " + integer + " 0") + " " + size);
  }

  private String stack(DType dtype, int lanes) {
    return statement(
        Stream.generate(() -> operand(dtype))
            .limit(lanes)
            .collect(Collectors.joining(" ", "stack ", "")));
  }

  private String operands(DType dtype) {
    return " "
        + operand(dtype)
        + " "
        + (random.nextInt(3) == 0 ? word(LITERALS.get(dtype)) : operand(dtype));
  }

  private String operand(DType dtype) {
    List<String> known = values.get(dtype);
    return known.isEmpty() || random.nextInt(10) == 0
        ? word(LITERALS.get(dtype))
        : pick(known.subList(Math.max(0, known.size() - 3), known.size()));
  }

  private String value(DType dtype, String text) {
    String name = statement(text);
    values.get(dtype).add(name);
    return name;
  }

  private String statement(String text) {
    String name = "%v" + lines.size();
    lines.add(name + " = " + text);
    return name;
  }

  private String word(String words) {
    return pick(List.of(words.split(" ")));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String text() {
    return String.join("\n", lines) + "\n";
  }
}
