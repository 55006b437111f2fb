import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A step of the build, which rewrites a folder of classes in place. javac leaves each lambda, and
 * each record's {@code equals} and {@code hashCode}, for Java to generate at its first use. A
 * command meets a thousand of them and would spend a fifth of its time on that, so they are
 * generated here instead. The classes mean the same with or without this step.
 */
public final class Prelink {
  private static final String CLOSURE = "$$Closure";
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Map<Type, Type> BOXES =
      Map.of(
          Type.BOOLEAN_TYPE, Type.getType(Boolean.class),
          Type.CHAR_TYPE, Type.getType(Character.class),
          Type.BYTE_TYPE, Type.getType(Byte.class),
          Type.SHORT_TYPE, Type.getType(Short.class),
          Type.INT_TYPE, Type.getType(Integer.class),
          Type.LONG_TYPE, Type.getType(Long.class),
          Type.FLOAT_TYPE, Type.getType(Float.class),
          Type.DOUBLE_TYPE, Type.getType(Double.class));

  private final Map<String, ClassNode> classes = new TreeMap<>();
  private final Map<String, ClassNode> changed = new TreeMap<>();

  private Prelink() {}

  public static void main(String[] arguments) throws IOException {
    new Prelink().rewrite(Path.of(arguments[0]));
  }

  private void rewrite(Path folder) throws IOException {
    List<Path> oldClosures = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        if (file.getFileName().toString().contains(CLOSURE)) {
          oldClosures.add(file);
        } else {
          ClassNode type = new ClassNode();
          new ClassReader(Files.readAllBytes(file)).accept(type, 0);
          classes.put(type.name, type);
        }
      }
    }
    // A closure that no class claims is left over from a source that has been compiled again.
    classes.values().stream()
        .filter(type -> type.nestMembers != null)
        .flatMap(type -> type.nestMembers.stream())
        .forEach(member -> oldClosures.remove(folder.resolve(member + ".class")));
    for (Path file : oldClosures) {
      Files.delete(file);
    }
    classes.values().forEach(this::link);
    for (ClassNode type : changed.values()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.accept(writer);
      Files.write(folder.resolve(type.name + ".class"), writer.toByteArray());
    }
  }

  private void link(ClassNode owner) {
    int closures = 0;
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (!(instruction instanceof InvokeDynamicInsnNode site)) {
          continue;
        }
        if (site.bsm.getName().equals("metafactory")) {
          method.instructions.set(site, closure(owner, owner.name + CLOSURE + closures++, site));
          changed.put(owner.name, owner);
        } else if (site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
            && !site.name.equals("toString")) {
          recordMethod(Type.getObjectType(owner.name), method, site);
          changed.put(owner.name, owner);
        }
      }
    }
  }

  /** Adds a lambda's class, and returns the instruction that gives an instance of it. */
  private AbstractInsnNode closure(ClassNode owner, String name, InvokeDynamicInsnNode site) {
    Type self = Type.getObjectType(name);
    Type face = Type.getReturnType(site.desc);
    Type[] captured = Type.getArgumentTypes(site.desc);
    ClassNode closure = new ClassNode();
    closure.visit(
        owner.version,
        ACC_FINAL | ACC_SYNTHETIC,
        name,
        null,
        OBJECT.getInternalName(),
        new String[] {face.getInternalName()});
    // The lambda's body is a private method, which only the members of its nest may call.
    ClassNode host = owner.nestHostClass == null ? owner : classes.get(owner.nestHostClass);
    closure.visitNestHost(host.name);
    host.visitNestMember(name);
    changed.put(host.name, host);
    changed.put(name, closure);

    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, closure);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int k = 0; k < captured.length; k++) {
      closure.visitField(
          ACC_PRIVATE | ACC_FINAL, "captured" + k, captured[k].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(k);
      code.putField(self, "captured" + k, captured[k]);
    }
    code.returnValue();
    forward(closure, site);

    boolean isConstant = captured.length == 0;
    Method maker = isConstant ? new Method("<clinit>", "()V") : new Method("$make", site.desc);
    code = new GeneratorAdapter(ACC_STATIC, maker, null, null, closure);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    if (isConstant) {
      closure.visitField(ACC_STATIC | ACC_FINAL, "ONLY", face.getDescriptor(), null, null);
      code.putStatic(self, "ONLY", face);
    }
    code.returnValue();
    return isConstant
        ? new FieldInsnNode(Opcodes.GETSTATIC, name, "ONLY", face.getDescriptor())
        : new MethodInsnNode(Opcodes.INVOKESTATIC, name, maker.getName(), site.desc);
  }

  /** Adds the interface's method, which hands the captured values and its arguments to the body. */
  private static void forward(ClassNode closure, InvokeDynamicInsnNode site) {
    Method erased = new Method(site.name, ((Type) site.bsmArgs[0]).getDescriptor());
    Handle body = (Handle) site.bsmArgs[1];
    Type[] declared = ((Type) site.bsmArgs[2]).getArgumentTypes();
    Type[] captured = Type.getArgumentTypes(site.desc);
    Type bodyOwner = Type.getObjectType(body.getOwner());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
    Type result = Type.getReturnType(body.getDesc());

    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, erased, null, null, closure);
    int call;
    switch (body.getTag()) {
      case Opcodes.H_INVOKESTATIC -> call = Opcodes.INVOKESTATIC;
      case Opcodes.H_NEWINVOKESPECIAL -> {
        call = Opcodes.INVOKESPECIAL;
        result = bodyOwner;
        code.newInstance(bodyOwner);
        code.dup();
      }
      default -> {
        call = body.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        wanted.add(0, bodyOwner);
      }
    }
    for (int k = 0; k < captured.length; k++) {
      code.loadThis();
      code.getField(Type.getObjectType(closure.name), "captured" + k, captured[k]);
    }
    for (int k = 0; k < declared.length; k++) {
      code.loadArg(k);
      convert(code, erased.getArgumentTypes()[k], declared[k]);
      convert(code, declared[k], wanted.get(captured.length + k));
    }
    code.visitMethodInsn(call, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
    if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
      convert(code, result, erased.getReturnType());
    }
    code.returnValue();
  }

  /** Casts, boxes, unboxes or widens the value on the stack. */
  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (from.equals(to)) {
      return;
    }
    if (!BOXES.containsKey(to)) {
      code.valueOf(from);
      code.checkCast(to);
    } else if (BOXES.containsKey(from)) {
      code.cast(from, to);
    } else {
      Type unboxed = from.equals(BOXES.get(Type.CHAR_TYPE)) ? Type.CHAR_TYPE : to;
      code.unbox(unboxed);
      code.cast(unboxed, to);
    }
  }

  /** Spells out a record's {@code equals} or {@code hashCode}, as the JDK would compute it. */
  private static void recordMethod(Type self, MethodNode method, InvokeDynamicInsnNode site) {
    List<Handle> fields = Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
    method.instructions.clear();
    method.localVariables = null;
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    if (site.name.equals("equals")) {
      recordEquals(self, fields, code);
    } else {
      recordHashCode(self, fields, code);
    }
  }

  private static void recordEquals(Type self, List<Handle> fields, GeneratorAdapter code) {
    Label same = new Label();
    Label different = new Label();
    code.loadThis();
    code.loadArg(0);
    code.ifCmp(OBJECT, GeneratorAdapter.EQ, same);
    code.loadArg(0);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, different);
    for (Handle field : fields) {
      Type type = Type.getType(field.getDesc());
      code.loadThis();
      code.getField(self, field.getName(), type);
      code.loadArg(0);
      code.checkCast(self);
      code.getField(self, field.getName(), type);
      if (!BOXES.containsKey(type)) {
        callObjects(code, "boolean equals(Object, Object)");
        code.ifZCmp(GeneratorAdapter.EQ, different);
      } else if (type.equals(Type.FLOAT_TYPE) || type.equals(Type.DOUBLE_TYPE)) {
        code.invokeStatic(
            BOXES.get(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
        code.ifZCmp(GeneratorAdapter.NE, different);
      } else {
        code.ifCmp(type, GeneratorAdapter.NE, different);
      }
    }
    for (Label answer : List.of(same, different)) {
      code.mark(answer);
      code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
      code.push(answer.equals(same));
      code.returnValue();
    }
  }

  private static void recordHashCode(Type self, List<Handle> fields, GeneratorAdapter code) {
    code.push(0);
    for (Handle field : fields) {
      Type type = Type.getType(field.getDesc());
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      code.getField(self, field.getName(), type);
      if (BOXES.containsKey(type)) {
        code.invokeStatic(
            BOXES.get(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
      } else {
        callObjects(code, "int hashCode(Object)");
      }
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }

  private static void callObjects(GeneratorAdapter code, String declaration) {
    code.invokeStatic(Type.getObjectType("java/util/Objects"), Method.getMethod(declaration));
  }
}
