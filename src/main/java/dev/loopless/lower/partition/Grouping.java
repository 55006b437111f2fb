package dev.loopless.lower.partition;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Site;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Latency;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sorts scalars into groups: those of one site with one kind of formula. Costly operations, such as
 * the sines of several joint angles, also join up across sites where none depends on another.
 */
final class Grouping {
  /** Groups of fewer members than this leave lanes idle. */
  private static final int SMALL = 4;

  private Grouping() {}

  /** A group that is being put together. */
  private static final class Draft {
    final List<Scalar> members = new ArrayList<>();
    final List<Draft> users = new ArrayList<>();
    final Site site;
    final @Nullable ScalarOp packableOp;

    /** The most costly groups on any path to this one. Equal depths are independent. */
    int depth;

    int waiting;
    int order;

    Draft(Site site, @Nullable ScalarOp packableOp) {
      this.site = site;
      this.packableOp = packableOp;
    }

    /** The other groups that its members take operands from. */
    Set<Draft> sources(Draft[] draftOf) {
      Set<Draft> sources = new LinkedHashSet<>();
      for (Scalar member : members) {
        for (Scalar operand : member.formula().operands()) {
          Draft source = draftOf[operand.unsigned().id()];
          if (source != null && source != this) {
            sources.add(source);
          }
        }
      }
      return sources;
    }

    boolean isCostly() {
      return packableOp != null && Latency.isLong(packableOp);
    }
  }

  static List<Group> of(List<Scalar> needed, int ids) {
    Draft[] draftOf = new Draft[ids];
    List<Draft> drafts = bySite(needed, draftOf);
    return inOrder(joinCostly(drafts, draftOf), draftOf);
  }

  private static List<Draft> bySite(List<Scalar> needed, Draft[] draftOf) {
    Map<Integer, Map<@Nullable ScalarOp, Draft>> sites = new TreeMap<>();
    BitSet early = EarlyArguments.of(needed, draftOf.length);
    for (Scalar scalar : needed) {
      Draft draft =
          sites
              .computeIfAbsent(
                  2 * scalar.site().serial() + (early.get(scalar.id()) ? 0 : 1),
                  serial -> new LinkedHashMap<>())
              .computeIfAbsent(packableOp(scalar), op -> new Draft(scalar.site(), op));
      draft.members.add(scalar);
      draftOf[scalar.id()] = draft;
    }
    List<Draft> drafts = new ArrayList<>();
    for (Map<@Nullable ScalarOp, Draft> site : sites.values()) {
      drafts.addAll(site.values());
    }
    return drafts;
  }

  /** The operation that a vector of such scalars would do, {@code ADD} standing for any sum. */
  private static @Nullable ScalarOp packableOp(Scalar scalar) {
    if (!scalar.site().packable()) {
      return null;
    }
    if (scalar.formula() instanceof Formula.Apply apply) {
      return apply.operands().get(apply.op().arity() - 1).dtype().isFloat() ? apply.op() : null;
    }
    return scalar.formula() instanceof Formula.Sum && scalar.dtype().isFloat()
        ? ScalarOp.ADD
        : null;
  }

  private static List<Draft> joinCostly(List<Draft> drafts, Draft[] draftOf) {
    for (Draft draft : drafts) {
      for (Draft source : draft.sources(draftOf)) {
        draft.depth = Math.max(draft.depth, source.depth + (source.isCostly() ? 1 : 0));
      }
    }
    List<Draft> joined = new ArrayList<>();
    Map<Integer, Map<@Nullable ScalarOp, Draft>> hosts = new TreeMap<>();
    for (Draft draft : drafts) {
      Draft host =
          draft.isCostly() && draft.members.size() < SMALL
              ? hosts
                  .computeIfAbsent(draft.depth, depth -> new LinkedHashMap<>())
                  .putIfAbsent(draft.packableOp, draft)
              : null;
      if (host == null) {
        joined.add(draft);
        continue;
      }
      for (Scalar member : draft.members) {
        host.members.add(member);
        draftOf[member.id()] = host;
      }
    }
    hosts.values().forEach(atDepth -> atDepth.values().forEach(Grouping::lineUp));
    return joined;
  }

  /** Places follow the operands, so that the sines and cosines of the same angles line up. */
  private static void lineUp(Draft host) {
    if (host.members.stream().allMatch(member -> member.site().serial() == host.site.serial())) {
      return;
    }
    host.members.sort(
        Comparator.comparingInt(member -> member.formula().operands().get(0).unsigned().id()));
    for (int k = 0; k < host.members.size(); k++) {
      host.members.get(k).moveTo(k, 0);
    }
  }

  /** In the order of the sites, as far as their operands allow. */
  private static List<Group> inOrder(List<Draft> drafts, Draft[] draftOf) {
    PriorityQueue<Draft> ready = new PriorityQueue<>(Comparator.comparingInt(draft -> draft.order));
    for (int order = 0; order < drafts.size(); order++) {
      Draft draft = drafts.get(order);
      draft.order = order;
      for (Draft source : draft.sources(draftOf)) {
        source.users.add(draft);
        draft.waiting++;
      }
      if (draft.waiting == 0) {
        ready.add(draft);
      }
    }
    List<Group> groups = new ArrayList<>();
    while (!ready.isEmpty()) {
      Draft draft = ready.remove();
      int pass = draft.isCostly() ? Site.NO_PASS : draft.site.pass();
      groups.add(new Group(draft.members, pass, draft.packableOp != null));
      for (Draft user : draft.users) {
        if (--user.waiting == 0) {
          ready.add(user);
        }
      }
    }
    return groups;
  }
}
