package dev.taintd.impact;

import dev.taintd.eviction.NodeEdit;
import dev.taintd.model.Device;
import dev.taintd.model.DeviceId;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Impact;
import dev.taintd.model.Node;
import dev.taintd.model.Taint;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One hold's terms before and after a write. They are null where the hold does not exist. */
record HoldEdit(Key key, @Nullable Terms before, @Nullable Terms after) {

    /** @param taint without its value */
    record Key(String node, @Nullable DeviceId device, Taint taint, String holder) {

        Optional<HeldTaint> taintOn(Node state) {
            return HeldTaint.find(
                    device == null
                            ? state.taints()
                            : state.device(device).map(Device::taints).orElse(List.of()),
                    taint);
        }
    }

    /**
     * What a plain renewal leaves as it is.
     *
     * @param startsAt null once it has started
     */
    record Terms(
            @Nullable Instant startsAt,
            @Nullable Long ttlSeconds,
            @Nullable Long respectBudgetsForSeconds) {}

    /** For every hold that the node has before or after, changed or not. */
    static Stream<HoldEdit> allOf(NodeEdit edit, Instant now) {
        Map<Key, Terms> before = termsOn(edit.before(), now);
        Map<Key, Terms> after = termsOn(edit.after(), now);
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .map(key -> new HoldEdit(key, before.get(key), after.get(key)));
    }

    boolean replacesTerms() {
        return before != null && after != null && !before.equals(after);
    }

    /** Whether its taint lasts longer now, and not just by a renewal. */
    boolean prolongs(NodeEdit edit) {
        if (after == null || after.equals(before)) {
            return false;
        }
        Instant former = key.taintOn(edit.before()).map(HeldTaint::lastExpiry).orElse(null);
        Instant expiry = key.taintOn(edit.after())
                .flatMap(held -> held.holdOf(key.holder()))
                .orElseThrow()
                .expiresAt();
        return former != null && (expiry == null || expiry.isAfter(former));
    }

    Impact.ReplacedHold formerly(NodeEdit edit) {
        Hold hold = key.taintOn(edit.before())
                .flatMap(held -> held.holdOf(key.holder()))
                .orElseThrow();
        return new Impact.ReplacedHold(
                key.node(),
                key.device(),
                key.taint().withValue(hold.value()),
                key.holder(),
                hold.terms(),
                hold.expiresAt());
    }

    private static Map<Key, Terms> termsOn(Node node, Instant now) {
        Map<Key, Terms> terms = new LinkedHashMap<>();
        BiConsumer<@Nullable DeviceId, List<HeldTaint>> collect =
                (device, taints) -> taints.forEach(held -> held.holds()
                        .forEach(hold -> terms.put(
                                new Key(node.name(), device, held.taint().withValue(""), hold.holder()),
                                new Terms(
                                        hold.startedBy(now)
                                                ? null
                                                : hold.terms().startsAt(),
                                        hold.terms().ttlSeconds(),
                                        hold.terms().respectBudgetsForSeconds()))));
        collect.accept(null, node.taints());
        node.devices().forEach(device -> collect.accept(device.id(), device.taints()));
        return terms;
    }
}
