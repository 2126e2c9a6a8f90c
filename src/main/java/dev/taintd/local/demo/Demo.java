package dev.taintd.local.demo;

import dev.taintd.access.Call;
import dev.taintd.access.Caller;
import dev.taintd.drain.Completion;
import dev.taintd.drain.DrainNodeService;
import dev.taintd.drain.DrainService;
import dev.taintd.model.DrainPart;
import dev.taintd.model.Exit;
import dev.taintd.model.Ref;
import dev.taintd.model.Resource;
import dev.taintd.model.Verification;
import dev.taintd.node.NodeService;
import dev.taintd.node.TaintChange;
import dev.taintd.node.TaintService;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.NodeInput;
import dev.taintd.web.input.PodInput;
import dev.taintd.workload.DaemonSetService;
import dev.taintd.workload.JobService;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Loads the script's fleet through the services that the API calls, and then plays its incidents. */
@Component
class Demo implements ApplicationRunner {

    private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
    private static final Duration BETWEEN_INCIDENTS = Duration.ofSeconds(25);

    private final DemoSettings settings;
    private final Store store;
    private final NodeService nodes;
    private final PodService pods;
    private final TaintService taints;
    private final DaemonSetService daemonSets;
    private final JobService jobs;
    private final DrainService drains;
    private final DrainNodeService drainNodes;
    private final ObjectProvider<TaskScheduler> scheduler;

    Demo(
            DemoSettings settings,
            Store store,
            NodeService nodes,
            PodService pods,
            TaintService taints,
            DaemonSetService daemonSets,
            JobService jobs,
            DrainService drains,
            DrainNodeService drainNodes,
            ObjectProvider<TaskScheduler> scheduler) {
        this.settings = settings;
        this.store = store;
        this.nodes = nodes;
        this.pods = pods;
        this.taints = taints;
        this.daemonSets = daemonSets;
        this.jobs = jobs;
        this.drains = drains;
        this.drainNodes = drainNodes;
        this.scheduler = scheduler;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The scheduler logs failures, and ends the loop at shutdown.
    public void run(ApplicationArguments arguments) {
        if (!settings.demo()) {
            return;
        }
        Script script = Script.load();
        if (!store.writeAlone(draft -> loadIfEmpty(draft, script))) {
            LOG.warn("The database has been written to before, so the demo leaves it alone");
            return;
        }
        script.opening().forEach(this::play);
        AtomicInteger played = new AtomicInteger();
        Runnable next = () -> play(script.incidents()
                .get(played.getAndIncrement() % script.incidents().size()));
        next.run();
        // Only now, as a drain begins with the nodes that are closed during its round, which would end their
        // countdowns.
        store.writeAlone(draft -> draft.attempt(Caller.operator("demo"), same -> {
            script.drains().forEach(body -> create(draft, drains, body));
            return true;
        }));
        scheduler.ifAvailable(timer -> {
            timer.scheduleWithFixedDelay(next, timer.getClock().instant().plus(BETWEEN_INCIDENTS), BETWEEN_INCIDENTS);
            timer.scheduleWithFixedDelay(() -> workOnNodes(script), BETWEEN_INCIDENTS);
        });
        LOG.info("Loaded the demo fleet of {} nodes", script.nodes().size());
    }

    /** Asked inside the write lane, so that of several replicas only one finds it empty. */
    private boolean loadIfEmpty(Draft draft, Script script) {
        if (draft.base().number() > 1) {
            return false;
        }
        return draft.attempt(Caller.operator("demo"), same -> {
            script.nodes()
                    .forEach(body -> nodes.register(draft, Input.read(body, in -> NodeInput.node(in, Ref.of("")))));
            script.pods()
                    .forEach(body ->
                            pods.create(draft, Input.read(body, in -> PodInput.pod(in, collectionOf(body))), false));
            script.daemonSets().forEach(body -> create(draft, daemonSets, body));
            script.jobs().forEach(body -> create(draft, jobs, body));

            return true;
        });
    }

    private void play(Script.Act act) {
        try {
            store.writeAlone(draft ->
                    draft.attempt(Caller.operator(act.by()), same -> taints.change(draft, changeOf(act, draft.now()))));
        } catch (ProblemException refused) {
            LOG.info("The demo passes over an incident: {}", refused.detail());
        }
    }

    /** Stands in for whoever would do the maintenance, and for the platform that would run the tests. */
    private void workOnNodes(Script script) {
        store.view()
                .fleet()
                .nodes()
                .forEach(node -> node.drains().stream()
                        .filter(part -> script.hasDrain(part.drain()))
                        .forEach(part -> {
                            Verification test = part.verification();
                            if (part.state() == DrainPart.State.Drained) {
                                drainNodes.complete(
                                        Call.by(Caller.operator("patch-bot")),
                                        Ref.of(part.drain()),
                                        node.name(),
                                        new Completion(
                                                false, false, part.repair() == null ? "Patched" : "Disk replaced"));
                            } else if (part.state() == DrainPart.State.Verifying && test != null) {
                                store.writeAlone(draft -> draft.pods()
                                        .withUid(test.uid())
                                        .map(pod -> pods.finish(draft, pod, new Exit(0, "No errors"))));
                            }
                        }));
    }

    private static TaintChange changeOf(Script.Act act, Instant now) {
        JsonNode body = act.change().deepCopy();
        if (act.startsInSeconds() > 0) {
            String start = now.plusSeconds(act.startsInSeconds()).toString();
            body.path("add").forEach(taint -> ((ObjectNode) taint).put("startsAt", start));
        }
        return Input.read(body, TaintChange::read);
    }

    private static <T extends Resource<T>> void create(Draft draft, ResourceService<T> service, JsonNode body) {
        service.create(draft, Input.read(body, in -> service.read(in, collectionOf(body))));
    }

    private static Ref collectionOf(JsonNode body) {
        return new Ref(body.path("namespace").stringValue(null), "");
    }
}
