package dev.taintd.owner;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.admission.Admission;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeAffinity;
import dev.taintd.model.Owner;
import dev.taintd.model.PodSpec;
import dev.taintd.model.PodTemplate;
import dev.taintd.model.Resource;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.Kind;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps one pod on each eligible node. Its slots are the nodes' names. */
public record DaemonSet(@JsonUnwrapped Meta meta, PodTemplate template) implements Resource<DaemonSet>, PodOwner {

    public static final Kind<DaemonSet> KIND = Kind.of("DaemonSet", DaemonSet.class);

    @Override
    public DaemonSet withMeta(Meta newMeta) {
        return new DaemonSet(newMeta, template);
    }

    @Override
    public Owner owner() {
        return new Owner(Owner.Kind.DaemonSet, name());
    }

    /** Nodes that are being emptied still count, or a budget would shrink with the very taint that it should brake. */
    @Override
    public int replicas(Fleet fleet, Supplier<Judge> admitted) {
        Judge judge = admitted.get();
        return (int) fleet.hosts().stream()
                .filter(host -> judge.selects(host) && (judge.wouldFitGivenRoom(host) || judge.evictAt(host) != null))
                .count();
    }

    /** A taint keeps new pods away, but whether one that is there must go is the eviction rule's business. */
    @Override
    public List<String> slots(Fleet fleet, Supplier<Judge> admitted, Set<String> filled, Set<String> vacated) {
        Judge judge = admitted.get();
        return fleet.hosts().stream()
                .filter(host -> filled.contains(host.name()) ? judge.selects(host) : judge.wouldFitGivenRoom(host))
                .map(Host::name)
                .toList();
    }

    @Override
    public PodSpec specFor(String node) {
        return spec().with(spec -> spec.nodeAffinity = NodeAffinity.pinnedTo(node, spec.nodeAffinity));
    }

    @Override
    public PodSpec spec() {
        return Admission.forDaemon(template.spec());
    }

    @Override
    public boolean wantsSameAs(PodOwner other) {
        return other instanceof DaemonSet set && meta.uid().equals(set.meta.uid()) && template.equals(set.template);
    }
}
