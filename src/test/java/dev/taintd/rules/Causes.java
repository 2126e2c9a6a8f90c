package dev.taintd.rules;

import static java.util.stream.Collectors.toCollection;

import dev.taintd.support.Api;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Why Kubernetes refused a recorded case. The records say only that it did, so this works the causes out from the case's
 * JSON. It uses nothing of taintd's, or it would share taintd's mistakes.
 */
final class Causes {

    private static final String NAME = "(?=.{1,63}$)[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?";
    private static final String DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final String SUBDOMAIN = "(?=[^/]{1,253}(/|$))" + DNS_LABEL + "(\\." + DNS_LABEL + ")*";
    private static final String KEY = "(" + SUBDOMAIN + "/)?" + NAME;
    private static final String VALUE = "(" + NAME + ")?";
    private static final String EFFECT = "NoSchedule|PreferNoSchedule|NoExecute";
    private static final Map<String, Long> UNITS = Map.of("Mi", 1L << 20, "Gi", 1L << 30, "G", 1_000_000_000L);

    private Causes() {}

    /** The pointers to a node's invalid fields. */
    static Set<String> faultsOfNode(JsonNode node) {
        Set<String> faults = new TreeSet<>();
        addUnless(text(node, "name").matches(SUBDOMAIN), "/name", faults);
        node.path("labels")
                .forEachEntry((key, value) -> addUnless(
                        key.matches(KEY) && value.asString().matches(VALUE),
                        "/labels/" + key.replace("/", "~1"),
                        faults));
        Set<String> seen = new TreeSet<>();
        for (int index = 0; index < node.path("taints").size(); index++) {
            JsonNode taint = node.path("taints").get(index);
            String place = "/taints/" + index;
            int earlier = faults.size();
            addUnless(text(taint, "key").matches(KEY), place + "/key", faults);
            addUnless(text(taint, "value").matches(VALUE), place + "/value", faults);
            addUnless(text(taint, "effect").matches(EFFECT), place + "/effect", faults);
            // Only taints that are valid in themselves count as repeats.
            if (faults.size() == earlier) {
                addUnless(seen.add(text(taint, "key") + ":" + text(taint, "effect")), place, faults);
            }
        }
        return faults;
    }

    /** The pointers to a pod's invalid fields. */
    static Set<String> faultsOfPod(JsonNode pod) {
        Set<String> faults = new TreeSet<>();
        for (int index = 0; index < pod.path("tolerations").size(); index++) {
            JsonNode toleration = pod.path("tolerations").get(index);
            String place = "/tolerations/" + index;
            String key = text(toleration, "key");
            String effect = text(toleration, "effect");
            String value = text(toleration, "value");
            boolean equal = text(toleration, "operator").matches("(Equal)?");
            addUnless(key.isEmpty() || key.matches(KEY), place + "/key", faults);
            addUnless(exists(toleration) || (equal && !key.isEmpty()), place + "/operator", faults);
            // Beside an unknown operator, too, a malformed value is a fault of its own.
            addUnless(exists(toleration) ? value.isEmpty() : value.matches(VALUE), place + "/value", faults);
            addUnless(
                    toleration.has("tolerationSeconds")
                            ? effect.equals("NoExecute")
                            : effect.isEmpty() || effect.matches(EFFECT),
                    place + "/effect",
                    faults);
        }
        return faults;
    }

    /** What keeps a pod off a node, such as {@code UntoleratedTaint gpu:NoSchedule} or {@code NodeSelector}. */
    static Set<String> blockers(JsonNode pod, JsonNode node) {
        Set<String> blockers = untolerated(node, withDefaults(pod));
        JsonNode labels = node.path("labels");
        pod.path("nodeSelector")
                .forEachEntry((key, value) -> addUnless(value.equals(labels.path(key)), "NodeSelector", blockers));
        JsonNode terms = pod.at("/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms");
        addUnless(
                terms.isMissingNode() || terms.valueStream().anyMatch(term -> matches(term, labels)),
                "NodeAffinity",
                blockers);
        pod.path("requests")
                .forEachEntry((resource, wanted) -> addUnless(
                        amount(wanted).compareTo(amount(node.path("capacity").path(resource))) <= 0,
                        "InsufficientResource " + resource,
                        blockers));
        return blockers;
    }

    /** The same for a daemon set's pod, which tolerates a node's troubles. */
    static Set<String> blockersOfDaemon(JsonNode template, JsonNode node) {
        List<JsonNode> tolerations =
                new ArrayList<>(template.path("tolerations").values());
        Stream.of("not-ready", "unreachable").forEach(key -> tolerations.add(builtIn(key, "NoExecute")));
        Stream.of("disk-pressure", "memory-pressure", "pid-pressure", "unschedulable")
                .forEach(key -> tolerations.add(builtIn(key, "NoSchedule")));
        if (template.path("hostNetwork").asBoolean(false)) {
            tolerations.add(builtIn("network-unavailable", "NoSchedule"));
        }
        return untolerated(node, tolerations);
    }

    /** The pointers to the pod's selectors that its runtime class contradicts. */
    static List<String> selectorConflicts(JsonNode pod, JsonNode runtimeClass) {
        JsonNode required = runtimeClass.path("nodeSelector");
        return pod.path("nodeSelector")
                .propertyStream()
                .filter(own -> required.has(own.getKey()) && !own.getValue().equals(required.get(own.getKey())))
                .map(own -> "/nodeSelector/" + own.getKey())
                .toList();
    }

    /** Whether an entry of the namespace's allow list tolerates all that this does, for at least as long. */
    static boolean allows(JsonNode namespace, JsonNode toleration) {
        return namespace
                .path("allowedTolerations")
                .valueStream()
                .anyMatch(allowed -> tolerates(allowed, toleration)
                        && (exists(allowed) || !exists(toleration))
                        && seconds(allowed) >= seconds(toleration));
    }

    private static List<JsonNode> withDefaults(JsonNode pod) {
        List<JsonNode> tolerations = new ArrayList<>(pod.path("tolerations").values());
        for (String key : List.of("not-ready", "unreachable")) {
            JsonNode standard = builtIn(key, "NoExecute");
            if (tolerations.stream()
                    .noneMatch(own -> covers(own, standard, "key") && covers(own, standard, "effect"))) {
                tolerations.add(standard);
            }
        }
        return tolerations;
    }

    private static Set<String> untolerated(JsonNode node, List<JsonNode> tolerations) {
        List<JsonNode> taints = new ArrayList<>(node.path("taints").values());
        if (node.path("unschedulable").asBoolean(false)) {
            taints.add(builtIn("unschedulable", "NoSchedule"));
        }
        return taints.stream()
                .filter(taint -> !text(taint, "effect").equals("PreferNoSchedule"))
                .filter(taint -> tolerations.stream().noneMatch(toleration -> tolerates(toleration, taint)))
                .map(taint -> "UntoleratedTaint " + text(taint, "key") + ":" + text(taint, "effect"))
                .collect(toCollection(TreeSet::new));
    }

    private static boolean tolerates(JsonNode toleration, JsonNode taint) {
        return covers(toleration, taint, "key")
                && covers(toleration, taint, "effect")
                && (exists(toleration) || text(toleration, "value").equals(text(taint, "value")));
    }

    private static boolean covers(JsonNode toleration, JsonNode other, String field) {
        return text(toleration, field).isEmpty() || text(toleration, field).equals(text(other, field));
    }

    private static boolean matches(JsonNode term, JsonNode labels) {
        JsonNode expressions = term.path("matchExpressions");
        return !expressions.isEmpty()
                && expressions
                        .valueStream()
                        .allMatch(expression -> holds(expression, labels.path(text(expression, "key"))));
    }

    private static boolean holds(JsonNode expression, JsonNode label) {
        JsonNode values = expression.path("values");
        return switch (text(expression, "operator")) {
            case "Exists" -> !label.isMissingNode();
            case "DoesNotExist" -> label.isMissingNode();
            case "In" -> values.valueStream().anyMatch(label::equals);
            case "NotIn" -> values.valueStream().noneMatch(label::equals);
            case "Gt" -> isLess(values.get(0), label);
            case "Lt" -> isLess(label, values.get(0));
            default -> throw new IllegalArgumentException(expression.toString());
        };
    }

    private static boolean isLess(JsonNode one, JsonNode other) {
        return Stream.of(one, other).allMatch(number -> number.asString("").matches("\\d+"))
                && amount(one).compareTo(amount(other)) < 0;
    }

    private static BigDecimal amount(JsonNode quantity) {
        String text = quantity.isMissingNode() ? "0" : quantity.asString();
        String digits = text.replaceFirst("[A-Za-z]+$", "");
        String unit = text.substring(digits.length());
        BigDecimal number = new BigDecimal(digits);
        return switch (unit) {
            case "" -> number;
            case "m" -> number.movePointLeft(3);
            default -> number.multiply(BigDecimal.valueOf(UNITS.get(unit)));
        };
    }

    private static JsonNode builtIn(String key, String effect) {
        return Api.JSON.valueToTree(Map.of("key", "node.kubernetes.io/" + key, "operator", "Exists", "effect", effect));
    }

    private static boolean exists(JsonNode toleration) {
        return text(toleration, "operator").equals("Exists");
    }

    private static long seconds(JsonNode toleration) {
        return toleration.path("tolerationSeconds").asLong(Long.MAX_VALUE);
    }

    private static String text(JsonNode object, String field) {
        return object.path(field).asString("");
    }

    private static void addUnless(boolean fine, String cause, Set<String> causes) {
        if (!fine) {
            causes.add(cause);
        }
    }
}
