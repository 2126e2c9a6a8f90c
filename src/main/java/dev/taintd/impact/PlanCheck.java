package dev.taintd.impact;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Guards;
import dev.taintd.budget.BudgetService;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.eviction.EvictionPolicy;
import dev.taintd.eviction.NodeEdit;
import dev.taintd.model.Pod;
import dev.taintd.model.Ref;
import dev.taintd.rules.Demand;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.Feed;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.EventSearch;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.pod.PodEvent;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Tells, in a large write's own turn, whether what has happened since its plan was made changes the impact. */
@Component
class PlanCheck {

    private final Feed feed;
    private final BudgetService budgets;

    PlanCheck(Feed feed, BudgetService budgets) {
        this.feed = feed;
        this.budgets = budgets;
    }

    /**
     * @param footprint of the same command, just run for real
     * @return how many victims it has that the plan lacks; empty if the plan has to be made again
     */
    OptionalInt countNewVictims(Plan plan, Footprint footprint, Guards guards) {
        if (!plan.threats().equals(footprint.threats())
                || !hasSameBrakes(plan.before(), footprint.before())
                || (guards.expect() != null && !changesTheSame(plan, footprint))
                || (guards.maxStranded() != null && !hasRoom(plan, footprint))) {
            return OptionalInt.empty();
        }
        List<Pod> changed = changedSince(plan, footprint).orElse(null);
        if (changed == null) {
            return OptionalInt.empty();
        }
        Comparison comparison = new Comparison(footprint, budgets);
        comparison.add(changed);
        Set<String> notices = comparison.result().victims().stream()
                .map(victim -> victim.notice(footprint.draft().now()))
                .collect(Collectors.toCollection(HashSet::new));
        if (!notices.isEmpty()) {
            plan.forecast().victims().forEach(victim -> notices.remove(victim.notice(plan.time())));
        }
        return OptionalInt.of(notices.size());
    }

    private static boolean hasSameBrakes(Fleet then, Fleet now) {
        return EvictionPolicy.of(then).equals(EvictionPolicy.of(now))
                && then.all(DisruptionBudget.KIND).equals(now.all(DisruptionBudget.KIND));
    }

    private static boolean changesTheSame(Plan plan, Footprint footprint) {
        return plan.impact().nodes().equals(footprint.nodes())
                && plan.replacements().equals(footprint.replacements());
    }

    /** No other pods have begun to need room, and every replacement still fits where it was planned. */
    private static boolean hasRoom(Plan plan, Footprint footprint) {
        Map<String, List<Pod>> landings = plan.forecast().replacements().stream()
                .collect(
                        Collectors.groupingBy(pod -> requireNonNull(pod.status().nodeName())));
        for (Host then : plan.before().hosts()) {
            Host now = footprint.before().host(then.name()).orElse(null);
            boolean sameNode = now != null
                    && now.node().meta().version().equals(then.node().meta().version());
            if (now != null
                    && !sameNode
                    && now.usage().pods() > 0
                    && new NodeEdit(then.node(), now.node()).addsThreats()) {
                return false;
            }
            List<Pod> landing = landings.get(then.name());
            if (landing != null
                    && !(now != null && sameNode && now.usage().equals(then.usage()))
                    && !footprint
                            .draft()
                            .fleet()
                            .host(then.name())
                            .filter(host -> takes(host, landing))
                            .isPresent()) {
                return false;
            }
        }
        return true;
    }

    private static boolean takes(Host host, List<Pod> replacements) {
        Host filled = host;
        for (Pod pod : replacements) {
            Instant time = requireNonNull(pod.status().boundAt());
            Judge judge = new Judge(pod.spec(), time);
            if (!judge.fits(filled)) {
                return false;
            }
            filled = filled.plus(
                    Demand.of(pod.withStatus(
                            pod.status().bound(host.name(), requireNonNull(judge.devices(filled)), time))),
                    1);
        }
        return true;
    }

    /** The pods that may have become victims since the plan was made. Empty if they are too many for a turn. */
    private Optional<List<Pod>> changedSince(Plan plan, Footprint footprint) {
        Draft draft = footprint.draft();
        int limit = draft.limits().pods();
        Set<String> nodes = Set.copyOf(footprint.threatenedNodes());
        Set<String> subjects = new HashSet<>();
        if (!nodes.isEmpty()) {
            Set<String> types = Set.of(PodEvent.BOUND.type(), PodEvent.UPDATED.type());
            subjects.addAll(feed.subjects(
                    plan.position(), new EventFilter(types, nodes, Set.of(), Set.of(), EventSearch.NONE), limit + 1));
        }
        // A group's new member is a victim on any node.
        Set<String> namespaces = plan.forecast().victimPods().stream()
                .filter(pod -> pod.group() != null)
                .map(Pod::namespace)
                .collect(Collectors.toSet());
        if (!namespaces.isEmpty()) {
            subjects.addAll(feed.subjects(
                    plan.position(),
                    new EventFilter(Set.of(PodEvent.BOUND.type()), Set.of(), namespaces, Set.of(), EventSearch.NONE),
                    limit + 1));
        }
        if (subjects.size() > limit) {
            return Optional.empty();
        }
        List<Ref> names = subjects.stream()
                .map(subject -> subject.split("/", 2))
                .map(parts -> new Ref(parts[0], parts[1]))
                .toList();
        draft.pods().fetchNames(names);
        return Optional.of(Stream.concat(
                        names.stream().flatMap(name -> draft.pods().named(name).stream()),
                        draft.pods().changed().stream())
                .toList());
    }
}
