package dev.taintd.pod;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Hold;
import dev.taintd.model.Node;
import dev.taintd.store.fleet.Fleet;
import java.util.List;
import java.util.stream.Stream;

/** The words by which people look for a node's pods: its rack, its taint, or who has closed it. */
final class NodeTerms {

    private NodeTerms() {}

    static List<String> nodesWith(String term, Fleet fleet) {
        return fleet.nodes()
                .filter(node -> of(node).anyMatch(term::equals))
                .map(Node::name)
                .toList();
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
