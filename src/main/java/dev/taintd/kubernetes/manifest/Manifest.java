package dev.taintd.kubernetes.manifest;

import dev.taintd.admission.Namespace;
import dev.taintd.admission.PriorityClass;
import dev.taintd.admission.RuntimeClass;
import dev.taintd.budget.DisruptionBudget;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.Slice;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.NodeRequest;
import dev.taintd.taintrule.DeviceTaintRule;
import java.util.ArrayList;
import java.util.List;

/** What is kept of a body: its objects in taintd's terms, each list in the order of the body. */
public final class Manifest {

    public final List<Entry<Namespace>> namespaces = new ArrayList<>();
    public final List<Entry<RuntimeClass>> runtimeClasses = new ArrayList<>();
    public final List<Entry<PriorityClass>> priorityClasses = new ArrayList<>();
    public final List<Entry<NodeRequest>> nodes = new ArrayList<>();
    public final List<Entry<Slice>> slices = new ArrayList<>();
    public final List<Entry<DeviceTaintRule>> deviceTaintRules = new ArrayList<>();
    public final List<Entry<DisruptionBudget>> budgets = new ArrayList<>();
    public final List<Entry<PodObject>> boundPods = new ArrayList<>();
    public final List<Entry<PodObject>> unboundPods = new ArrayList<>();
    /** In a body that is applied, the pods that are terminating or have ended. Only a pruning import takes them in. */
    public final List<Entry<PodObject>> leavingPods = new ArrayList<>();

    public final List<Entry<Workload>> workloads = new ArrayList<>();
    public final List<Skipped> skipped = new ArrayList<>();

    /** The warnings about everything but unbound pods and workloads, which carry their own. */
    public final List<Notice> notices = new ArrayList<>();

    /** The budgets for which the body has neither a count nor a job or daemon set. */
    final List<Entry<DisruptionBudget>> uncountedBudgets = new ArrayList<>();

    /** Whether the body has a Pod, if only one that is skipped. */
    public boolean holdsPods;
}
