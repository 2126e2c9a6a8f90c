package dev.taintd.pod;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.store.fleet.Fleet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The words by which people look for a node's pods: its rack, its taint, or who has closed it. */
final class NodeTerms {

    private NodeTerms() {}

    /** By word, the nodes that have it. */
    static Map<String, List<String>> nodesWith(Set<String> words, Fleet fleet) {
        Map<String, List<String>> found = new HashMap<>();
        words.forEach(word -> found.put(word, new ArrayList<>()));
        if (!words.isEmpty()) {
            fleet.nodes()
                    .forEach(node -> of(node).filter(words::contains)
                            .distinct()
                            .forEach(word -> requireNonNull(found.get(word)).add(node.name())));
        }
        return found;
    }

    private static Stream<String> of(Node node) {
        return Stream.concat(
                node.meta().labels().entrySet().stream()
                        .flatMap(label -> Stream.of(label.getValue(), label.getKey() + "=" + label.getValue())),
                node.allTaints().flatMap(taint -> taint.holds().stream().flatMap(hold -> of(taint, hold))));
    }

    private static Stream<String> of(HeldTaint held, Hold hold) {
        String key = held.taint().key();
        String valued = key + "=" + hold.value();
        String effect = held.taint().effect().name();
        return Stream.of(key, valued, key + ":" + effect, valued + ":" + effect, effect, hold.holder());
    }
}
