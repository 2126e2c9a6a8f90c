package dev.taintd.access;

import dev.taintd.model.Hold;
import dev.taintd.model.Meta;
import dev.taintd.model.Selector;
import dev.taintd.problem.ProblemType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The author of a request: the actor of its events and the default holder of its taints. Its roles add up, and each
 * limit narrows them all.
 *
 * @param namespaces the only namespaces that it sees and writes; empty for all
 * @param taintKeys the only keys that it may hold; empty for all
 * @param nodes the only nodes that it may change; null for all
 */
public record Caller(
        String name,
        Set<Role> roles,
        Set<String> namespaces,
        Set<String> taintKeys,
        @Nullable Selector nodes) {
    /** Everybody, while authentication is off. */
    public static final Caller ANONYMOUS = operator("anonymous");

    /** taintd's own background jobs. */
    public static final Caller SYSTEM = operator(Hold.SYSTEM);

    public static Caller operator(String name) {
        return new Caller(name, Set.of(Role.OPERATOR), Set.of(), Set.of(), null);
    }

    /** No token may have this name. */
    public boolean isSystem() {
        return name.equals(Hold.SYSTEM);
    }

    public boolean isOperator() {
        return roles.contains(Role.OPERATOR);
    }

    /** Every role but node reads the whole fleet. */
    public boolean readsFleet() {
        return hasRoleBesides(Role.NODE);
    }

    public boolean readsPodsIn(String namespace) {
        return readsFleet() && sees(namespace);
    }

    /** Whether it sees things in this namespace. Things outside any namespace are seen by all. */
    public boolean sees(@Nullable String namespace) {
        return namespace == null || namespaces.isEmpty() || namespaces.contains(namespace);
    }

    /** Where a pod that names no namespace is evaluated. */
    public String defaultNamespace() {
        return sees("default") ? "default" : Collections.min(namespaces);
    }

    public List<String> roleNames() {
        return roles.stream()
                .sorted()
                .map(role -> role.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    public void requireReader() {
        require(readsFleet(), "read anything but its own nodes");
    }

    public void requireReader(@Nullable String namespace) {
        requireReader();
        require(sees(namespace), "use namespace " + namespace);
    }

    public void requireReaderOfAll(Set<String> wanted) {
        requireReader();
        wanted.forEach(this::requireReader);
    }

    /** By name alone, so that a caller who may not read a node does not learn whether it exists. */
    public void requireNodeReader(String node) {
        require(readsFleet() || isAgentOf(node), "read node " + node);
    }

    public boolean readsNode(Meta node) {
        return readsFleet() || (isAgentOf(node.name()) && covers(node));
    }

    public void requireNodeReader(Meta node) {
        require(readsNode(node), "read node " + node.name());
    }

    public void requireWriter(String action) {
        require(hasRoleBesides(Role.VIEWER), action);
    }

    /** For pods, jobs, daemon sets and budgets. */
    public void requireWorkloadWriter(@Nullable String namespace) {
        require(isOperator() || roles.contains(Role.PLATFORM), "write workloads");
        requireReader(namespace);
    }

    /** For registering a node and reporting on it. {@link #requireCovers} checks its labels. */
    public void requireNodeAgent(String node) {
        requireNodeAgent(node, "register or report");
    }

    public void requireNodeAgent(String node, String deed) {
        require(isOperator() || isAgentOf(node), deed + " node " + node);
    }

    /** Whoever may add nodes to a pool may also take them out again. */
    public void requireNodeRemover() {
        require(isOperator() || runsPool(), "delete a node");
    }

    /** {@link #requireCoversAll} checks the drain's nodes. */
    public void requireDrainer() {
        require(isOperator() || runsPool(), "write a Drain");
    }

    /** Whether it has the role node for a pool of nodes, as an autoscaler does. */
    public boolean runsPool() {
        return roles.contains(Role.NODE) && nodes != null;
    }

    public void requireTainter() {
        require(isOperator() || roles.contains(Role.TAINTER) || roles.contains(Role.NODE), "change taints");
    }

    public void requireTainter(String node, String key) {
        require(isOperator() || roles.contains(Role.TAINTER) || isAgentOf(node), "change the taints of node " + node);
        requireKey(key);
    }

    public void requireKey(String key) {
        require(taintKeys.isEmpty() || taintKeys.contains(key), "hold or release the taint key " + key);
    }

    public void requireCovers(Meta node) {
        if (nodes != null) {
            require(covers(node), "change node " + node.name() + ": it is limited to nodes with " + nodes.text());
        }
    }

    /** @param picked null for something that may reach any node */
    public void requireCoversAll(@Nullable Selector picked) {
        if (nodes != null) {
            require(
                    picked != null && picked.requirements().containsAll(nodes.requirements()),
                    "reach beyond the nodes with " + nodes.text() + ": a labelSelector must include that");
        }
    }

    public void requireOperator(String action) {
        require(isOperator(), action);
    }

    public void requireAllNamespaces(String action) {
        require(namespaces.isEmpty(), action + ": it is limited to some namespaces");
    }

    /** A hold in its own name, or in that of one of its alerts. */
    public boolean owns(Hold hold) {
        return hold.holder().equals(name) || hold.holder().startsWith(name + "/");
    }

    /** The holder that a call acts for: the one that it names, or else the caller. */
    public String holder(@Nullable String named) {
        if (named == null || named.equals(name)) {
            return name;
        }
        requireOperator("act for the holder " + named);
        return named;
    }

    private boolean hasRoleBesides(Role role) {
        return roles.size() > (roles.contains(role) ? 1 : 0);
    }

    private boolean covers(Meta node) {
        return nodes == null || nodes.matches(node.labels());
    }

    private boolean isAgentOf(String node) {
        return roles.contains(Role.NODE) && (nodes != null || name.equals(node));
    }

    private void require(boolean allowed, String action) {
        if (!allowed) {
            throw ProblemType.FORBIDDEN.because(
                    "%s (role %s) may not %s".formatted(name, String.join(", ", roleNames()), action));
        }
    }
}
