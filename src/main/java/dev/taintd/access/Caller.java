package dev.taintd.access;

import dev.taintd.model.Hold;
import dev.taintd.problem.ProblemType;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The author of a request: the actor of its events and the default holder of its taints.
 *
 * @param namespaces the only namespaces that it sees and writes; empty for all
 * @param taintKeys the only keys that it may hold; empty for all
 */
public record Caller(String name, Role role, Set<String> namespaces, Set<String> taintKeys) {

    /** Everybody, while authentication is off. */
    public static final Caller ANONYMOUS = new Caller("anonymous", Role.OPERATOR, Set.of(), Set.of());

    /** taintd's own background jobs. */
    public static final Caller SYSTEM = new Caller(Hold.SYSTEM, Role.OPERATOR, Set.of(), Set.of());

    /** Whether it sees things in this namespace. Things outside any namespace are seen by all. */
    public boolean sees(@Nullable String namespace) {
        return namespace == null || namespaces.isEmpty() || namespaces.contains(namespace);
    }

    /** Where a pod that names no namespace is evaluated. */
    public String defaultNamespace() {
        return sees("default") ? "default" : Collections.min(namespaces);
    }

    public void requireReader() {
        require(role != Role.NODE, "read anything but its own node");
    }

    public void requireReader(@Nullable String namespace) {
        requireReader();
        require(sees(namespace), "use namespace " + namespace);
    }

    public void requireReaderOfAll(Set<String> wanted) {
        requireReader();
        wanted.forEach(this::requireReader);
    }

    public void requireNodeReader(String node) {
        require(role != Role.NODE || isNode(node), "read node " + node);
    }

    /** For pods, jobs, daemon sets and budgets. */
    public void requireWorkloadWriter(@Nullable String namespace) {
        require(role == Role.PLATFORM || role == Role.OPERATOR, "write workloads");
        requireReader(namespace);
    }

    /** For registering a node and reporting on it. */
    public void requireNodeAgent(String node) {
        require(role == Role.OPERATOR || isNode(node), "register or report node " + node);
    }

    public void requireTainter() {
        require(role == Role.OPERATOR || role == Role.TAINTER || role == Role.NODE, "change taints");
    }

    public void requireTainter(String node, String key) {
        require(role == Role.OPERATOR || role == Role.TAINTER || isNode(node), "change the taints of node " + node);
        require(taintKeys.isEmpty() || taintKeys.contains(key), "hold the taint key " + key);
    }

    public void requireOperator(String action) {
        require(role == Role.OPERATOR, action);
    }

    /** The holder that a call acts for: the one that it names, or else the caller. */
    public String holder(@Nullable String named) {
        if (named == null || named.equals(name)) {
            return name;
        }
        requireOperator("act for the holder " + named);
        return named;
    }

    private boolean isNode(String node) {
        return role == Role.NODE && name.equals(node);
    }

    private void require(boolean allowed, String action) {
        if (!allowed) {
            throw ProblemType.FORBIDDEN.because(
                    "%s (role %s) may not %s".formatted(name, role.name().toLowerCase(Locale.ROOT), action));
        }
    }
}
