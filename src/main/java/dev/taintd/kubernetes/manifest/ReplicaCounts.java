package dev.taintd.kubernetes.manifest;

import dev.taintd.budget.DisruptionBudget;
import dev.taintd.kubernetes.translation.Embedded;
import dev.taintd.model.LabelSelector;
import dev.taintd.store.draft.MemoryBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Gives budgets their count from the workloads beside them, whether or not the call reads those. */
final class ReplicaCounts {

    /** @param owned taintd runs this kind itself, and counts its pods as they come */
    private record Replicas(Map<String, String> labels, int count, boolean owned) {}

    private final Map<String, List<Replicas>> byNamespace = new HashMap<>();
    private final MemoryBudget.Lease lease;

    ReplicaCounts(MemoryBudget.Lease lease) {
        this.lease = lease;
    }

    /** An object that has an owner, as a dump's ReplicaSet has, is counted there. */
    void add(JsonNode object, String namespace, List<Embedded> templates, boolean owned) {
        if (object.at("/metadata/ownerReferences")
                .valueStream()
                .noneMatch(owner -> Set.of("Deployment", "Rollout")
                        .contains(owner.path("kind").stringValue("")))) {
            templates.forEach(template -> byNamespace
                    .computeIfAbsent(namespace, first -> new ArrayList<>())
                    .add(lease.keep(new Replicas(template.labels(object), template.replicas(), owned))));
        }
    }

    void giveBudgets(Manifest manifest) {
        manifest.budgets.replaceAll(entry -> {
            DisruptionBudget budget = entry.value();
            LabelSelector selector = budget.selector();
            if (budget.expectedPods() != null
                    || selector == null
                    || (budget.minAvailable() != null && !budget.minAvailable().percent())) {
                return entry;
            }
            List<Replicas> picked = byNamespace.getOrDefault(entry.ref().namespace(), List.of()).stream()
                    .filter(replicas -> selector.matches(replicas.labels()))
                    .toList();
            if (picked.isEmpty()) {
                manifest.uncountedBudgets.add(entry);
            }
            long count = picked.stream()
                    .filter(replicas -> !replicas.owned())
                    .mapToLong(Replicas::count)
                    .sum();
            return count == 0
                    ? entry
                    : entry.with(budget.withExpectedPods((int) Math.min(Integer.MAX_VALUE, count)), entry.warnings());
        });
    }
}
