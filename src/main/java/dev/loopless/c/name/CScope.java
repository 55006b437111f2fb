package dev.loopless.c.name;

import dev.loopless.abi.Member;
import dev.loopless.abi.Signature;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The identifiers of one C function. Its parameters have the first choice. */
public final class CScope {
  private final Set<String> taken = new HashSet<>();
  private final List<Member> members;
  private final Map<Node, Integer> positions = new HashMap<>();
  private final List<String> memberNames = new ArrayList<>();
  private final List<Place> places = new ArrayList<>();
  private final Set<String> updated = new HashSet<>();
  private int temporaries;

  /**
   * Where a buffer lies.
   *
   * @param variable the C parameter that it is, or that points to the struct that holds it
   * @param expression that variable, or a field such as {@code cart->drag}
   * @param isScalarField whether the expression is the buffer's one cell, not an array
   */
  public record Place(String variable, String expression, boolean isScalarField) {
    /** What a function takes that has the buffer as a parameter of its own. */
    public String asArgument() {
      return isScalarField ? "(&" + expression + ")" : expression;
    }
  }

  /** That of a function with one parameter for each buffer. */
  public CScope(UirFunction kernel) {
    this(kernel, Signature.of(kernel));
  }

  public CScope(UirFunction kernel, Signature signature) {
    this(kernel, signature.members());
  }

  /** That of a function whose parameters hold the buffers as some members say. */
  public CScope(UirFunction kernel, List<Member> members) {
    this.members = members.stream().filter(member -> !member.isUpdate()).toList();
    taken.add(kernel.name());
    members.forEach(member -> member.structs().forEach(struct -> taken.add(struct.type())));
    for (Member member : members) {
      String name;
      if (member instanceof Member.Struct struct && struct.isUpdate()) {
        name =
            memberNames.get(
                this.members.stream().map(Member::name).toList().indexOf(struct.replaces()));
        updated.add(name);
      } else {
        name = fresh(member.name());
        memberNames.add(name);
      }
      if (member instanceof Member.Struct struct) {
        placeFields(kernel, struct, name, name + "->");
      } else {
        places.add(new Place(name, name, false));
      }
    }
    kernel.parameters().forEach(parameter -> positions.put(parameter.buffer(), positions.size()));
  }

  private void placeFields(
      UirFunction kernel, Member.Struct struct, String variable, String start) {
    Iterator<String> names = CNames.fields(struct).iterator();
    for (Member field : struct.fields()) {
      String expression = start + names.next();
      if (field instanceof Member.Struct inner) {
        placeFields(kernel, inner, variable, expression + ".");
      } else {
        int size = kernel.parameters().get(places.size()).buffer().type().size();
        places.add(new Place(variable, expression, size == 1));
      }
    }
  }

  /** What its parameters are, in order. */
  public List<Member> declared() {
    return members;
  }

  /** Their C names. */
  public List<String> members() {
    return memberNames;
  }

  /** Whether a result is stored into the parameter of this C name, which is also read. */
  public boolean isUpdated(String name) {
    return updated.contains(name);
  }

  public Place place(int slot) {
    return places.get(slot);
  }

  /** A buffer's slot in UIR text need not be its position among the parameters. */
  public Place place(Node buffer) {
    return places.get(Objects.requireNonNull(positions.get(buffer)));
  }

  /** The C expression for each buffer, in order: without structs, the names of the parameters. */
  public List<String> parameters() {
    return places.stream().map(Place::asArgument).toList();
  }

  /** A new identifier as near to a wish as C allows. */
  public String fresh(String wish) {
    return CNames.fresh(wish, name -> !CNames.hidesSomething(name) && taken.add(name));
  }

  /** The next of {@code t0}, {@code t1}, … that is free. */
  public String temporary() {
    String name = "t" + temporaries++;
    while (taken.contains(name)) {
      name = "t" + temporaries++;
    }
    return name;
  }
}
