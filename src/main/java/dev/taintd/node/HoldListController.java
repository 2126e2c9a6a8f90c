package dev.taintd.node;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.taintd.access.Caller;
import dev.taintd.model.DeviceId;
import dev.taintd.model.Effect;
import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.store.Store;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Spelling;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HoldListController {

    /** One hold, with the taint and the node or device that it is on. */
    record ListedHold(
            String node,
            @Nullable DeviceId device,
            String key,
            Effect effect,
            @JsonUnwrapped Hold hold,
            long ageSeconds) {

        PageKey pageKey() {
            return new PageKey(
                    String.join(" ", node, device == null ? "" : device.toString(), key, effect.name(), hold.holder()));
        }
    }

    /** A space sorts before every character of a name, so these sort by node first. */
    record PageKey(String text) {}

    private final Store store;

    HoldListController(Store store) {
        this.store = store;
    }

    @GetMapping("/v1/taints")
    Page<ListedHold> list(
            Caller caller,
            Paging paging,
            @RequestParam @Nullable Set<String> key,
            @RequestParam @Nullable Set<String> effect,
            @RequestParam @Nullable Set<String> holder,
            @RequestParam(defaultValue = "0") long olderThanSeconds) {
        caller.requireReader();
        Parameters.within("olderThanSeconds", olderThanSeconds, 0, Long.MAX_VALUE);
        if (effect != null) {
            effect.forEach(name ->
                    Parameters.parsed("effect", name, text -> Spelling.constant(text, List.of(Effect.values()))));
        }
        PageKey after = paging.after(PageKey.class);
        Store.View view = store.view();
        List<ListedHold> found = view.fleet()
                .nodes()
                .filter(node -> paging.selector().matches(node.meta().labels()))
                .flatMap(node -> holds(node, view.now()))
                .filter(listed -> after == null || listed.pageKey().text().compareTo(after.text()) > 0)
                .filter(listed -> (key == null || key.contains(listed.key()))
                        && (effect == null || effect.contains(listed.effect().name()))
                        && (holder == null || holder.contains(listed.hold().holder()))
                        && listed.ageSeconds() >= olderThanSeconds)
                .limit(paging.limit() + 1L)
                .toList();
        return paging.cut(found, ListedHold::pageKey, view.position());
    }

    private static Stream<ListedHold> holds(Node node, Instant now) {
        return Stream.concat(
                        holds(node, null, node.taints(), now),
                        node.devices().stream().flatMap(device -> holds(node, device.id(), device.taints(), now)))
                .sorted(Comparator.comparing(listed -> listed.pageKey().text()));
    }

    private static Stream<ListedHold> holds(Node node, @Nullable DeviceId device, List<HeldTaint> taints, Instant now) {
        return taints.stream()
                .flatMap(held -> held.holds().stream()
                        .map(hold -> new ListedHold(
                                node.name(),
                                device,
                                held.taint().key(),
                                held.taint().effect(),
                                hold,
                                Math.max(0, Duration.between(hold.since(), now).toSeconds()))));
    }
}
