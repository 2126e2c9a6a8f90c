package dev.taintd.taintrule;

import static java.util.Objects.requireNonNull;

import dev.taintd.access.Caller;
import dev.taintd.impact.GuardedWrites;
import dev.taintd.model.Effect;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.WithImpact;
import dev.taintd.node.NodeChanges;
import dev.taintd.problem.ProblemException;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Kind;
import dev.taintd.web.crud.GuardedResourceService;
import dev.taintd.web.input.MetaInput;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writing or deleting a rule changes every node that it picks or picked, in the same transaction. */
abstract class TaintRuleService<T extends TaintRule<T>> extends GuardedResourceService<T> {

    static final List<String> READ_ONLY = MetaInput.readOnly("since", "impact");

    private final NodeChanges changes;
    private final RuleHolds holds;

    TaintRuleService(Kind<T> kind, Store store, GuardedWrites writes, NodeChanges changes, RuleHolds holds) {
        super(kind, store, writes);
        this.changes = changes;
        this.holds = holds;
    }

    @Override
    protected void requireAllowed(Caller caller, @Nullable T before, @Nullable T after) {
        Stream.of(before, after).filter(Objects::nonNull).forEach(rule -> {
            caller.requireKey(rule.taint().taint().key());
            caller.requireCoversAll(rule instanceof NodeTaintRule onNodes ? onNodes.labelSelector() : null);
        });
    }

    @Override
    protected T admit(Draft draft, @Nullable T stored, T wanted) {
        if (wanted.taint().holder() != null) {
            throw ProblemException.invalid("/taint/holder", "a rule is the holder of its own taint");
        }
        boolean sameTaint = stored != null && stored.taint().equals(wanted.taint());
        return wanted.withSince(
                sameTaint ? requireNonNull(requireNonNull(stored).since()) : draft.now());
    }

    @Override
    protected T afterSave(Draft draft, @Nullable T before, T saved) {
        enforce(draft, node -> saved.reaches(node) || (before != null && before.reaches(node)));
        return saved;
    }

    @Override
    protected void afterDelete(Draft draft, T deleted) {
        enforce(draft, deleted::reaches);
    }

    @Override
    protected int maxCount() {
        return 5000;
    }

    @Override
    protected boolean threatens(T rule, Node node) {
        return rule.taint().taint().effect() == Effect.NoExecute && rule.reaches(node);
    }

    @Override
    protected Impact shown(WithImpact<?> written) {
        return written.impact();
    }

    private void enforce(Draft draft, Predicate<Node> concerned) {
        changes.request(
                draft,
                draft.fleet()
                        .nodes()
                        .filter(concerned)
                        .flatMap(node -> Stream.of(holds.adjust(draft.fleet(), node, draft.now()))
                                .filter(ruled -> !ruled.equals(node)))
                        .toList());
    }
}
