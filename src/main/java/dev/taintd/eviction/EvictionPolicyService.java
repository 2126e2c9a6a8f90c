package dev.taintd.eviction;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Call;
import dev.taintd.access.Guards;
import dev.taintd.model.Ref;
import dev.taintd.model.Syntax;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.web.crud.GuardedResourceService;
import dev.taintd.web.crud.WriteGuard;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.SelectorInput;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
class EvictionPolicyService extends GuardedResourceService<EvictionPolicy> {

    private static final double SLOWEST = 0.00001;
    private static final double FASTEST = 1_000_000;
    private static final int MAX_LIMITS = 256;

    private final RateLimits rateLimits;

    EvictionPolicyService(Store store, WriteGuard guard, RateLimits rateLimits) {
        super(EvictionPolicy.KIND, store, guard);
        this.rateLimits = rateLimits;
    }

    @Override
    public EvictionPolicy read(Input in, Ref path) {
        EvictionPolicy policy = new EvictionPolicy(
                MetaInput.meta(in, path),
                in.get("paused").required().flag(false),
                in.get("reason").optionalText(1024),
                rate(in.get("maxPerSecond")),
                in.get("taintLimits").list(MAX_LIMITS, EvictionPolicyService::limit),
                null);
        in.rejectOthers(MetaInput.readOnly("impact"));
        return policy;
    }

    @Override
    public Optional<EvictionPolicy> find(Fleet fleet, Ref ref) {
        return Optional.of(EvictionPolicy.of(fleet));
    }

    @Override
    protected EvictionPolicy afterSave(Draft draft, @Nullable EvictionPolicy before, EvictionPolicy saved) {
        if (before != null && !Objects.equals(before.maxPerSecond(), saved.maxPerSecond())) {
            rateLimits.reset(draft, Brakes.RATE_LIMIT);
        }

        return saved;
    }

    /** The brakes never wait behind other writes, or for a forecast that nobody asked for. */
    @Override
    public EvictionPolicy update(Call call, Ref ref, UnaryOperator<EvictionPolicy> edit) {
        return call.dryRun() || !call.guards().equals(Guards.NONE)
                ? super.update(call, ref, edit)
                : store.writeFirst(call.caller(), draft -> put(draft, edit.apply(current(draft, call, ref))))
                        .resource();
    }

    /** Nor does a full catalog keep anybody from setting them. */
    @Override
    protected void requireRoom(Fleet fleet, boolean created, long bytesBefore) {}

    private static @Nullable Double rate(Input in) {
        if (!in.present()) {
            return null;
        }
        double rate = in.json().isNumber() ? in.json().numberValue().doubleValue() : 0;
        if (rate < SLOWEST || rate > FASTEST) {
            in.fault("must be a number from 0.00001 to 1000000; to stop evictions, set paused");
        }
        return rate;
    }

    private static EvictionPolicy.TaintLimit limit(Input in) {
        EvictionPolicy.TaintLimit limit = new EvictionPolicy.TaintLimit(
                in.get("key").required().text(Syntax.KEY),
                SelectorInput.selector(in.get("labelSelector")),
                requireNonNullElse(in.get("maxNodes").required().integer(0, Integer.MAX_VALUE), 0));
        in.rejectOthers();
        return limit;
    }
}
