package dev.taintd.alert;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Node;
import dev.taintd.problem.Violation;
import dev.taintd.store.fleet.Fleet;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Finds the node that an alert's label means. Exporters name a machine in many ways, and it never guesses between two. */
final class NodeFinder {

    private static final Pattern WITH_PORT = Pattern.compile("\\[(.+)](?::\\d+)?|([^:]+):\\d+");
    private static final Pattern IP_ADDRESS = Pattern.compile("[\\d.]+|.*:.*");

    private final Fleet fleet;
    private final Caller caller;
    private final Supplier<Map<String, List<String>>> byShortName =
            SingletonSupplier.of(() -> index(node -> Stream.of(shortName(node.name()))));
    private final Supplier<Map<String, List<String>>> byAddress = SingletonSupplier.of(() ->
            index(node -> node.addresses().stream().map(address -> canonical(plain(address)))));

    NodeFinder(Fleet fleet, Caller caller) {
        this.fleet = fleet;
        this.caller = caller;
    }

    /** By its name, or else by its name with or without a domain, or else by one of its addresses. */
    String find(String label) {
        String host = plain(label);
        if (fleet.node(host).isPresent()) {
            return host;
        }
        List<String> named = IP_ADDRESS.matcher(host).matches()
                ? List.of()
                : byShortName.get().getOrDefault(shortName(host), List.of()).stream()
                        .filter(name -> name.startsWith(host + ".") || host.startsWith(name + "."))
                        .toList();
        List<String> found = named.size() == 1 ? named : byAddress.get().getOrDefault(canonical(host), named);
        if (found.size() == 1) {
            return found.get(0);
        }
        caller.requireNodeReader(host);
        throw new IllegalArgumentException(
                found.isEmpty()
                        ? "node " + Violation.quote(host) + " does not exist, and none has that address"
                        : "%s could be node %s or node %s"
                                .formatted(Violation.quote(host), found.get(0), found.get(1)));
    }

    private Map<String, List<String>> index(Function<Node, Stream<String>> keys) {
        Map<String, List<String>> index = new HashMap<>();
        fleet.nodes()
                .filter(node -> caller.readsNode(node.meta()))
                .forEach(node -> keys.apply(node)
                        .distinct()
                        .forEach(key -> index.computeIfAbsent(key, first -> new ArrayList<>())
                                .add(node.name())));
        return index;
    }

    /** Without a port or a final dot. Host names know no letter case. */
    private static String plain(String label) {
        Matcher port = WITH_PORT.matcher(label.strip());
        String host = port.matches() ? requireNonNullElse(port.group(1), port.group(2)) : label.strip();
        return StringUtils.trimTrailingCharacter(host, '.').toLowerCase(Locale.ROOT);
    }

    /** An IPv6 address has many spellings. In brackets, Java only parses one, and never looks it up. */
    private static String canonical(String host) {
        try {
            return host.contains(":") ? InetAddress.getByName("[" + host + "]").getHostAddress() : host;
        } catch (UnknownHostException noAddress) {
            return host;
        }
    }

    private static String shortName(String host) {
        return host.split("\\.", 2)[0];
    }
}
