package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.pack.Arrangements.Axis;
import dev.loopless.lower.pack.TilingOptions.Choice;
import dev.loopless.lower.partition.Group;
import dev.loopless.lower.partition.Partition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Chooses a tiling for every group. A tiling is only good if its neighbours suit it, so the search
 * starts from several uniform plans and improves each one group at a time. A change costs time in
 * proportion to the group and its users, and the number of sweeps is bounded.
 */
public final class Planner {
  private static final int MAX_SWEEPS = 4;
  private static final int MOST_FOLLOWERS = 24;

  /** Counted in demands visited, not in time, so that every machine finds the same plan. */
  private static final long ESCAPE_EFFORT = 150_000;

  /** Past this effort no further start is begun, so a huge kernel gets the first one or two. */
  private static final long STARTS_EFFORT = 3_000_000;

  private final Homes homes;
  private final List<TilingOptions> groups = new ArrayList<>();
  private final List<Store> stores;
  private final Map<Scalar, List<Store>> arguments = new LinkedHashMap<>();
  private long total;
  private long effort;

  private Planner(Partition partition, Machine machine) {
    homes = new Homes(machine, partition.ids());
    Packs packs = new Packs(machine, partition.expansion());
    stores = Store.cover(partition.expansion().outputs(), machine.widest(), packs, machine);
    Arrangements arrangements = new Arrangements(machine, partition.groups());
    TilingOptions[] groupOf = new TilingOptions[partition.ids()];
    Set<Demand> known = new HashSet<>();
    for (Group group : partition.groups()) {
      TilingOptions choices = new TilingOptions(group, arrangements, packs, machine);
      groups.add(choices);
      for (Scalar member : group.members()) {
        groupOf[member.id()] = choices;
        if (member.formula() instanceof Formula.Call call && call.callee().isLoop()) {
          arguments.put(member, LoopCells.arguments(call, packs, machine));
        }
        for (Scalar operand : member.formula().operands()) {
          TilingOptions source = groupOf[operand.unsigned().id()];
          if (source != null && source != choices && choices.neighbours.add(source)) {
            source.neighbours.add(choices);
          }
        }
      }
      for (Choice choice : choices.all) {
        for (Demand demand : choice.demands) {
          if (known.add(demand)) {
            register(demand, groupOf);
          }
        }
      }
      acquire(choices.chosen);
    }
    List<Store> all = new ArrayList<>(stores);
    arguments.values().forEach(all::addAll);
    for (Store store : all) {
      register(store, groupOf);
      acquire(store);
    }
  }

  public static Plan plan(Partition partition, Machine machine) {
    Planner planner = new Planner(partition, machine);
    planner.search(machine);
    List<Tiling> tilings = planner.groups.stream().map(group -> group.chosen.tiling).toList();
    List<Store> stores = new ArrayList<>();
    for (Store store : planner.stores) {
      store.choose(planner.homes, stores);
    }
    return new Plan(
        partition.expansion(), tilings, stores, planner.arguments, planner.homes, planner.total);
  }

  /** What the arithmetic alone costs without any vector. */
  public static long scalarCost(Partition partition, Machine machine) {
    long cost = 0;
    for (Group group : partition.groups()) {
      for (Scalar member : group.members()) {
        cost += TilingOptions.scalarCost(member.formula(), machine);
      }
    }
    return cost;
  }

  private static void register(Demand demand, TilingOptions[] groupOf) {
    for (Scalar scalar : demand.wanted()) {
      TilingOptions source = groupOf[scalar.id()];
      if (source != null
          && (source.wantedBy.isEmpty()
              || source.wantedBy.get(source.wantedBy.size() - 1) != demand)) {
        source.wantedBy.add(demand);
      }
    }
  }

  private void search(Machine machine) {
    List<Function<TilingOptions, Choice>> starts = new ArrayList<>();
    for (int lanes : new int[] {machine.widest(), machine.widest() / 2}) {
      starts.add(group -> group.along(group.hasDirections ? Axis.ROWS : Axis.COLUMNS, lanes));
      starts.add(group -> group.along(Axis.ROWS, lanes));
      starts.add(group -> group.hasDirections ? group.along(Axis.ROWS, lanes) : group.all.get(0));
    }
    starts.add(group -> group.all.get(0));
    Set<List<Choice>> tried = new HashSet<>();
    List<Choice> best = List.of();
    long least = Long.MAX_VALUE;
    for (Function<TilingOptions, Choice> start : starts) {
      List<Choice> plan = groups.stream().map(start).toList();
      if (effort < STARTS_EFFORT && tried.add(plan)) {
        chooseAll(plan);
        improve();
        if (total < least) {
          least = total;
          best = groups.stream().map(group -> group.chosen).toList();
        }
      }
    }
    chooseAll(best);
    escape();
  }

  /** Leaves a local minimum by changing a group and letting its neighbours follow. */
  private void escape() {
    List<TilingOptions> largestFirst = new ArrayList<>(groups);
    largestFirst.sort(Comparator.comparingInt(group -> -group.all.get(0).cost));
    long deadline = effort + ESCAPE_EFFORT;
    long before = Long.MAX_VALUE;
    while (total < before) {
      before = total;
      for (TilingOptions group : largestFirst) {
        for (Choice choice : group.all) {
          if (effort < deadline && choice != group.chosen) {
            tryWithNeighbours(group, choice);
          }
        }
      }
    }
  }

  private void tryWithNeighbours(TilingOptions group, Choice choice) {
    long before = total;
    Map<TilingOptions, Choice> undo = new LinkedHashMap<>();
    undo.put(group, group.chosen);
    choose(group, choice);
    Deque<TilingOptions> unsettled = new ArrayDeque<>(group.neighbours);
    for (int visits = 0; visits < MOST_FOLLOWERS && !unsettled.isEmpty(); visits++) {
      TilingOptions follower = unsettled.remove();
      Choice was = follower.chosen;
      if (!undo.containsKey(follower)) {
        improve(follower);
        if (follower.chosen != was) {
          undo.put(follower, was);
          unsettled.addAll(follower.neighbours);
        }
      }
    }
    if (total >= before) {
      undo.forEach(this::choose);
    }
  }

  private void chooseAll(List<Choice> plan) {
    for (int index = 0; index < plan.size(); index++) {
      choose(groups.get(index), plan.get(index));
    }
  }

  private void improve() {
    long before = Long.MAX_VALUE;
    for (int sweep = 0; sweep < MAX_SWEEPS && total < before; sweep++) {
      before = total;
      for (int step = 0; step < groups.size(); step++) {
        improve(groups.get(sweep % 2 == 0 ? step : groups.size() - 1 - step));
      }
    }
  }

  private void improve(TilingOptions group) {
    Choice first = group.chosen;
    Choice best = first;
    long least = total;
    long atStake = atStake(group);
    for (Choice choice : group.all) {
      if (choice != first && choice.cost < atStake) {
        choose(group, choice);
        if (total < least) {
          least = total;
          best = choice;
        }
      }
    }
    choose(group, best);
  }

  /** The most that a change of one group could save. A costlier tiling need not be tried. */
  private static long atStake(TilingOptions group) {
    long stake = group.chosen.cost;
    for (Demand demand : group.chosen.demands) {
      stake += demand.counted;
    }
    for (Demand demand : group.wantedBy) {
      stake += demand.users > 0 ? demand.counted : 0;
    }
    return stake;
  }

  /** Changes one group's tiling and keeps the total cost up to date. */
  private void choose(TilingOptions group, Choice choice) {
    if (group.chosen == choice) {
      return;
    }
    effort += group.wantedBy.size() + choice.demands.length;
    homes.adopt(choice.tiling);
    for (Demand demand : group.wantedBy) {
      if (demand.users > 0) {
        total -= demand.counted;
        demand.counted = demand.cost(homes);
        total += demand.counted;
      }
    }
    acquire(choice);
    total -= group.chosen.cost;
    for (Demand demand : group.chosen.demands) {
      total -= --demand.users == 0 ? demand.counted : 0;
    }
    group.chosen = choice;
  }

  private void acquire(Choice choice) {
    total += choice.cost;
    for (Demand demand : choice.demands) {
      acquire(demand);
    }
  }

  private void acquire(Demand demand) {
    if (demand.users++ == 0) {
      demand.counted = demand.cost(homes);
      total += demand.counted;
    }
  }
}
