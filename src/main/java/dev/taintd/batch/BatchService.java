package dev.taintd.batch;

import dev.taintd.access.Call;
import dev.taintd.batch.BatchResult.Entry;
import dev.taintd.health.HealthService;
import dev.taintd.model.Meta;
import dev.taintd.node.NodeService;
import dev.taintd.pod.PodService;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.draft.TurnLimits;
import dev.taintd.web.Problem;
import dev.taintd.web.Problems;
import java.util.List;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;

/** Gives each kind of item the command of its single call. */
@Service
class BatchService {

    private final Store store;
    private final NodeService nodes;
    private final HealthService health;
    private final PodService pods;
    private final TurnLimits limits;

    BatchService(Store store, NodeService nodes, HealthService health, PodService pods, TurnLimits limits) {
        this.store = store;
        this.nodes = nodes;
        this.health = health;
        this.pods = pods;
        this.limits = limits;
    }

    /** A dry run needs one draft, in which each item meets what the earlier ones did. */
    BatchResult carryOut(Call call, Batch batch, Function<ProblemException, Problem> problems) {
        return call.dryRun()
                ? store.preview(call.caller(), draft -> carryOut(call, batch, Turns.on(draft, problems)))
                : carryOut(call, batch, Turns.inLane(store, call, limits, problems));
    }

    private BatchResult carryOut(Call call, Batch batch, Turns turns) {
        return new BatchResult(
                turns.run(batch.nodes(), (draft, some) -> {}, (draft, node) -> Entry.of(nodes.register(draft, node))),
                heartbeats(call, batch.heartbeats(), turns),
                turns.run(
                        batch.finishes(),
                        (draft, some) -> draft.pods()
                                .fetchNames(some.stream()
                                        .map(BatchRequest.Finish::ref)
                                        .toList()),
                        this::finish),
                turns.run(
                        batch.pods(),
                        BatchService::fetchNamesakes,
                        (draft, one) -> Entry.of(pods.create(draft, one.pod(), one.ifSchedulable()))));
    }

    /** As singly, heartbeats that change nothing stay out of the lane. */
    private List<Entry> heartbeats(Call call, List<Batch.Item<BatchRequest.NodeHeartbeat>> items, Turns turns) {
        if (!items.isEmpty() && !call.dryRun()) {
            try {
                Store.View view = store.view();
                if (health.noteHeard(
                        call,
                        view,
                        Turns.requestsOf(items).stream()
                                .map(BatchRequest.NodeHeartbeat::report)
                                .toList())) {
                    return turns.answer(
                            items, beat -> Entry.of(view.fleet().requireNode(beat.node()), HttpStatus.NO_CONTENT));
                }
            } catch (RuntimeException failure) {
                return turns.refuse(items, Problems.from(failure));
            }
        }
        return turns.run(
                items,
                (draft, some) -> {},
                (draft, beat) -> Entry.of(health.apply(draft, beat.report()), HttpStatus.NO_CONTENT));
    }

    private Entry finish(Draft draft, BatchRequest.Finish finish) {
        draft.caller().requireWorkloadWriter(finish.namespace());
        return Entry.of(pods.finish(draft, pods.get(draft, finish.ref(), finish.uid()), finish.exit()), HttpStatus.OK);
    }

    private static void fetchNamesakes(Draft draft, List<BatchRequest.NewPod> some) {
        List<Meta> metas = some.stream().map(one -> one.pod().meta()).toList();
        draft.pods().fetchNames(metas.stream().map(Meta::ref).toList());
        draft.pods()
                .fetchUids(metas.stream()
                        .map(Meta::uid)
                        .filter(uid -> !uid.isEmpty())
                        .toList());
    }
}
