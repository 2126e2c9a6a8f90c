package dev.taintd.manifest;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.manifest.translation.PodObject;
import dev.taintd.manifest.translation.Slice;
import dev.taintd.manifest.translation.Workload;
import dev.taintd.model.NodeRequest;
import dev.taintd.taintrule.DeviceTaintRule;
import java.util.ArrayList;
import java.util.List;

/** What is kept of a body: its objects in taintd's terms, each list in the order of the body. */
final class Manifest {

    final List<Entry<Namespace>> namespaces = new ArrayList<>();
    final List<Entry<RuntimeClass>> runtimeClasses = new ArrayList<>();
    final List<Entry<PriorityClass>> priorityClasses = new ArrayList<>();
    final List<Entry<NodeRequest>> nodes = new ArrayList<>();
    final List<Entry<Slice>> slices = new ArrayList<>();
    final List<Entry<DeviceTaintRule>> deviceTaintRules = new ArrayList<>();
    final List<Entry<DisruptionBudget>> budgets = new ArrayList<>();
    final List<Entry<PodObject>> boundPods = new ArrayList<>();
    final List<Entry<PodObject>> unboundPods = new ArrayList<>();
    final List<Entry<Workload>> workloads = new ArrayList<>();
    final List<Skipped> skipped = new ArrayList<>();

    /** The warnings about everything but unbound pods and workloads, which carry their own. */
    final List<Notice> notices = new ArrayList<>();
}
