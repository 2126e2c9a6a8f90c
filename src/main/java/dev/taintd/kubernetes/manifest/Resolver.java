package dev.taintd.kubernetes.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.kubernetes.translation.Claim;
import dev.taintd.kubernetes.translation.ClaimReference;
import dev.taintd.kubernetes.translation.DeviceClass;
import dev.taintd.kubernetes.translation.PodGroup;
import dev.taintd.kubernetes.translation.PodObject;
import dev.taintd.kubernetes.translation.References;
import dev.taintd.kubernetes.translation.Workload;
import dev.taintd.model.DeviceClaim;
import dev.taintd.model.DeviceId;
import dev.taintd.model.PodRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.draft.MemoryBudget;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows what pods and templates name in the same body: claims, their templates, device classes and pod groups. */
public final class Resolver {

    private static final String CLAIMS = "/deviceClaims";

    private final ObjectKind.Use call;
    private final Manifest manifest;
    private final MemoryBudget.Lease lease;
    private final Map<Ref, Entry<Claim>> claims = new HashMap<>();
    private final Map<Ref, Entry<Claim>> templates = new HashMap<>();
    private final Map<Ref, String> userOfClaim = new HashMap<>();
    private final Map<String, Entry<DeviceClass>> classes = new HashMap<>();
    private final Map<String, String> classOfResource = new HashMap<>();
    private final Map<Ref, PodGroup> groups = new HashMap<>();

    /** A resource that a node has itself comes from a device plugin, and stays a plain amount. */
    private final Set<String> advertised = new HashSet<>();

    Resolver(ObjectKind.Use call, Manifest manifest, MemoryBudget.Lease lease) {
        this.call = call;
        this.manifest = manifest;
        this.lease = lease;
    }

    /** For a cluster's pod that comes without a body, beside the claims that it names and the device classes. */
    public static PodObject resolve(Entry<PodObject> pod, List<Entry<Claim>> claims, List<Entry<DeviceClass>> classes) {
        Resolver resolver =
                new Resolver(ObjectKind.Use.APPLIED, new Manifest(), new MemoryBudget(Long.MAX_VALUE).lease());
        claims.forEach(resolver::addClaim);
        classes.forEach(resolver::addClass);
        return resolver.pod(pod).value();
    }

    void addClaim(Entry<Claim> entry) {
        (entry.kind() == ObjectKind.ResourceClaim ? claims : templates).put(entry.ref(), entry);
    }

    void addClass(Entry<DeviceClass> entry) {
        classes.put(entry.value().name(), entry);
        if (entry.value().extendedResource() != null) {
            classOfResource.put(entry.value().extendedResource(), entry.value().name());
        }
    }

    void addGroup(Entry<PodGroup> entry) {
        groups.put(entry.ref(), entry.value());
    }

    void resolveAll() {
        manifest.nodes.forEach(node -> node.value().capacity().forEach((resource, amount) -> {
            if (amount.amountOf(resource) > 0) {
                advertised.add(resource);
            }
        }));
        manifest.boundPods.replaceAll(this::pod);
        manifest.unboundPods.replaceAll(this::pod);
        manifest.workloads.replaceAll(this::workload);
    }

    private Entry<PodObject> pod(Entry<PodObject> entry) {
        PodObject pod = entry.value();
        PodRequest request = pod.request();
        boolean dumped = pod.state() != PodObject.State.WRITTEN;
        Lookup found = new Lookup(entry, request.spec(), dumped, request.nodeName() != null, false);
        PodSpec spec = entry.blamedFor(() -> found.resolve(pod.references()));
        if (request.nodeName() != null) {
            found.lost.forEach(warning -> manifest.notices.add(entry.notice(warning)));
        }
        List<PodRequest.HeldDevice> held =
                request.nodeName() != null && found.allAllocated ? List.copyOf(found.held) : List.of();
        return entry.with(
                pod.with(new PodRequest(request.meta(), spec, request.nodeName(), held, request.ready())),
                found.warnings());
    }

    private Entry<Workload> workload(Entry<Workload> entry) {
        Workload workload = entry.value();
        Lookup found = new Lookup(
                entry,
                workload.template().spec(),
                false,
                false,
                workload.replicas() > 1 || entry.kind() == ObjectKind.DaemonSet);
        PodSpec spec = entry.blamedFor(() -> found.resolve(workload.references()));
        return entry.with(workload.with(workload.template().withSpec(spec)), found.warnings());
    }

    /** What the references of one pod or template lead to. */
    private final class Lookup {

        private final Entry<?> user;
        private final PodSpec given;
        private final boolean dumped;
        private final boolean running;
        private final boolean several;
        private final Map<String, Quantity> requests;
        private final List<DeviceClaim> wanted = new ArrayList<>();
        private final List<PodRequest.HeldDevice> held = new ArrayList<>();
        private final Set<Warning> inherited = new LinkedHashSet<>();

        /** What it goes without, which matters even for a pod that already runs. */
        private final Set<Warning> lost = new LinkedHashSet<>();

        private boolean allAllocated = true;

        Lookup(Entry<?> user, PodSpec given, boolean dumped, boolean running, boolean several) {
            this.user = user;
            this.given = given;
            this.dumped = dumped;
            this.running = running;
            this.several = several;
            this.requests = new TreeMap<>(given.requests());
        }

        List<Warning> warnings() {
            return Stream.of(user.warnings(), inherited, lost)
                    .flatMap(Collection::stream)
                    .distinct()
                    .toList();
        }

        PodSpec resolve(References references) {
            for (int index = 0; index < references.claims().size(); index++) {
                follow(references.claims().get(index), CLAIMS + "/" + index);
            }
            if (references.extended() != null) {
                requests.keySet().removeAll(references.extended().resources());
                follow(
                        new ClaimReference(
                                "extended-resources", references.extended().claim(), null),
                        CLAIMS);
            } else if (!dumped || !running) {
                given.requests().forEach(this::claimIfDevices);
            }
            if (wanted.size() > PodInput.MAX_CLAIMS
                    || wanted.stream().mapToLong(DeviceClaim::count).sum() > NodeInput.MAX_DEVICES) {
                throw ProblemException.invalid(
                        CLAIMS,
                        "a pod may make at most %d requests, for %d devices in all"
                                .formatted(PodInput.MAX_CLAIMS, NodeInput.MAX_DEVICES));
            }
            if (wanted.isEmpty() && references.equals(References.NONE)) {
                return given;
            }
            return given.with(spec -> {
                spec.deviceClaims = List.copyOf(lease.keep(wanted));
                spec.requests = Collections.unmodifiableMap(requests);
                if (references.podGroup() != null) {
                    join(references.podGroup(), spec);
                }
            });
        }

        private void join(String name, PodSpec.Builder spec) {
            PodGroup group = groups.get(new Ref(user.ref().namespace(), name));
            Integer size = group == null ? null : group.gangSize();
            if (group == null) {
                lose("the PodGroup " + name + " is not in the body, so the pod is taken on its own");
                return;
            }
            if (size != null && size > PodSpec.MAX_GROUP_SIZE) {
                lose("the gang " + name + " needs more than " + PodSpec.MAX_GROUP_SIZE
                        + " pods, so they are placed one by one");
            } else {
                spec.groupSize = size;
            }
            if (spec.groupSize != null || group.disruptedWhole()) {
                spec.group = name;
                spec.evictedAlone = !group.disruptedWhole();
            }
        }

        private void claimIfDevices(String resource, Quantity amount) {
            String deviceClass = resource.startsWith(DeviceClass.RESOURCE_PREFIX)
                    ? resource.substring(DeviceClass.RESOURCE_PREFIX.length()).toLowerCase(Locale.ROOT)
                    : classOfResource.get(resource);
            long count = amount.amountOf(resource);
            if (deviceClass == null || count == 0) {
                return;
            }
            if (advertised.contains(resource)) {
                inherited.add(new Warning(
                        Warning.Code.NotEvaluated,
                        resource + " is judged as a node's own resource, and the devices of DeviceClass " + deviceClass
                                + " are not counted"));
            } else {
                requests.remove(resource);
                wanted.add(new DeviceClaim(
                        "extended-resources.r" + wanted.size(),
                        driverOf(deviceClass),
                        (int) Math.min(count, Integer.MAX_VALUE),
                        List.of()));
                allAllocated = false;
            }
        }

        private void follow(ClaimReference reference, String pointer) {
            Entry<Claim> claim = find(claims, reference.claim());
            Entry<Claim> source = claim != null ? claim : find(templates, reference.template());
            if (source == null) {
                missing(reference, pointer);
            } else if (claim == null || mayHold(claim)) {
                inherited.addAll(source.warnings());
                List<Claim.Request> asked = source.value().requests();
                // No name in Kubernetes has a dot here, so these cannot collide.
                asked.forEach(request -> add(
                        asked.size() == 1
                                ? reference.name()
                                : reference.name() + "." + request.wanted().name(),
                        request));
            }
        }

        /** What Kubernetes has allocated is a fact, and stands in for what was asked. */
        private void add(String name, Claim.Request request) {
            DeviceClaim asked = request.wanted();
            List<DeviceId> devices = request.allocated().stream().distinct().toList();
            wanted.add(
                    devices.isEmpty()
                            ? new DeviceClaim(name, driverOf(asked.driver()), asked.count(), asked.tolerations())
                            : new DeviceClaim(name, devices.get(0).driver(), devices.size(), asked.tolerations()));
            devices.forEach(device -> held.add(new PodRequest.HeldDevice(name, device.name(), device.pool())));
            allAllocated &= !devices.isEmpty();
        }

        /** A class that the body lacks is taken to be named after its driver, as most are. */
        private String driverOf(String deviceClass) {
            Entry<DeviceClass> known = classes.get(deviceClass);
            if (known == null) {
                return deviceClass;
            }
            inherited.addAll(known.warnings());
            return requireNonNullElse(known.value().driver(), deviceClass);
        }

        /** A device serves one pod at a time, so a shared claim goes to the first pod that names it. */
        private boolean mayHold(Entry<Claim> claim) {
            // A workload and its running pod are both in a dump, and are not two users.
            String first = user.kind() == ObjectKind.Pod || call == ObjectKind.Use.APPLIED
                    ? userOfClaim.putIfAbsent(claim.ref(), user.title())
                    : null;
            if (several || (first != null && !first.equals(user.title()))) {
                lose("%s is shared %s, which is not evaluated: a device serves one pod at a time"
                        .formatted(claim.title(), several ? "by several pods" : "with " + first));
                return false;
            }
            return true;
        }

        /** Stored without its devices, a new pod would run where it cannot work. */
        private void missing(ClaimReference reference, String pointer) {
            String absent = reference.template() != null
                    ? "the ResourceClaimTemplate " + reference.template()
                    : "the ResourceClaim " + reference.claim();
            if (call == ObjectKind.Use.APPLIED && !dumped) {
                throw ProblemException.invalid(
                        pointer, absent + " is not in the body; taintd does not store claims, so send it with the pod");
            }
            (call == ObjectKind.Use.APPLIED ? lost : inherited)
                    .add(new Warning(
                            Warning.Code.NotEvaluated,
                            absent + " is not in the body, so its devices are not evaluated"));
        }

        private void lose(String detail) {
            lost.add(new Warning(Warning.Code.NotEvaluated, detail));
        }

        private @Nullable Entry<Claim> find(Map<Ref, Entry<Claim>> among, @Nullable String name) {
            return name == null ? null : among.get(new Ref(user.ref().namespace(), name));
        }
    }
}
