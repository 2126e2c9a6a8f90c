package dev.taintd.node;

import dev.taintd.model.Node;
import dev.taintd.store.fleet.Fleet;
import java.time.Instant;

/** Keeps the holds that follow from something else, such as a rule or a node's health, on every node that is saved. */
public interface NodeAdjuster {

    Node adjust(Fleet fleet, Node node, Instant now);
}
