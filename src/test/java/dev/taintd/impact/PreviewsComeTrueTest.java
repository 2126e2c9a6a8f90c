package dev.taintd.impact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.support.Scenario;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Random fleets, budgets, expiries, windows and groups: preview, apply, let time run, and compare. */
class PreviewsComeTrueTest extends Scenario {
    private static final int SEEDS = Integer.getInteger("previews.seeds", 12);
    private static final int LAST_SECOND = 14;
    private static final Set<String> SEEN = new HashSet<>();

    private final Map<String, String> specs = new HashMap<>();

    static IntStream seeds() {
        return IntStream.rangeClosed(1, SEEDS);
    }

    @AfterAll
    static void theSeedsBroughtAboutEveryKindOfForecast() {
        assertThat(SEEN).contains("forcedAt", "lapsesFirst", "group", "movesTo", "stranded");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void exactlyTheForecastPodsGoAtTheForecastTimesAndLandWhereItSaid(int seed) {
        Random random = new Random(seed);
        populate(random);
        // NoSchedule keeps the nodes closed however the holds lapse, so the replacements can be submitted at the end.
        String change = json(
                "{'labelSelector': 'pool=old', 'add': ['closed:NoSchedule', %s, %s]}",
                hold("a", random), hold("b", random));

        JsonNode preview =
                api.post("/v1/taint-changes?dryRun=true&relocate=true", change).ok();
        assertThat(api.post(
                                "/v1/taint-changes?relocate=true&expect="
                                        + preview.path("digest").asString(),
                                change)
                        .ok())
                .isEqualTo(preview);
        List<JsonNode> victims = items(preview.path("evictions"));
        victims.forEach(victim -> SEEN.addAll(victim.propertyNames()));
        for (int second = 0; second <= LAST_SECOND; second++) {
            jumpTo(second);
            evictDue();
        }

        Map<String, Instant> forecast = new HashMap<>();
        victims.stream()
                .filter(victim -> !victim.has("lapsesFirst"))
                .forEach(victim -> Optional.ofNullable(time(victim.path(victim.has("heldBy") ? "forcedAt" : "evictAt")))
                        .ifPresent(at -> forecast.put(name(victim), at)));
        assertThat(list(PODS + "?phase=Evicted").stream()
                        .collect(Collectors.toMap(PreviewsComeTrueTest::name, pod -> time(pod.at("/disruption/time")))))
                .as("after %s%nwith %s", change, preview.path("evictions"))
                .isEqualTo(forecast);

        victims.forEach(victim -> api.delete(PODS + "/" + name(victim)).ok());
        victims.stream()
                .sorted(Comparator.comparing(
                                (JsonNode victim) -> specs.get(name(victim)).contains("'priority': 1"))
                        .reversed())
                .forEachOrdered(victim -> assertThat(
                                submit("new-" + name(victim), specs.get(name(victim)), "'preemptionPolicy': 'Never'")
                                        .path("nodeName")
                                        .asString(""))
                        .as("the replacement of %s", victim)
                        .isEqualTo(victim.path("movesTo").asString("")));
    }

    private void populate(Random random) {
        for (int n = 0; n < 5; n++) {
            register(
                    "n" + n,
                    "'labels': {'pool': '" + (n < 2 ? "old" : "new") + "'}",
                    "'capacity': {'cpu': '" + random.nextInt(3, 8) + "'}");
        }
        for (int n = 0; n < 14; n++) {
            String spec = "'requests': {'cpu': '%d'}, 'priority': %d, %s"
                    .formatted(
                            random.nextInt(1, 3),
                            random.nextInt(2),
                            tolerating(grace("a", random), grace("b", random)));
            specs.put("p" + n, spec);
            submit(
                    "p" + n,
                    on("n" + random.nextInt(4)),
                    spec,
                    "'labels': {'app': 'app" + random.nextInt(2) + "'}",
                    "'ready': " + (random.nextInt(6) > 0),
                    "'group': " + (random.nextInt(4) == 0 ? "'g" + random.nextInt(2) + "'" : "null"));
        }
        for (int app = 0; app < 2; app++) {
            api.post(
                            "/v1/namespaces/team/disruption-budgets",
                            named(
                                    "app" + app,
                                    "'selector': {'matchLabels': {'app': 'app" + app + "'}}",
                                    "'minAvailable': " + random.nextInt(3, 7)))
                    .ok();
        }
    }

    private static String grace(String key, Random random) {
        return random.nextInt(5) == 0 ? tolerate(key) : tolerate(key, random.nextInt(6));
    }

    private static String hold(String key, Random random) {
        return json(
                "{'key': '%s', 'effect': 'NoExecute', 'startsAt': '%s', 'ttlSeconds': %s, 'respectBudgetsForSeconds': %s}",
                key,
                second(random.nextBoolean() ? 0 : random.nextInt(1, 4)),
                random.nextInt(3) == 0 ? null : random.nextInt(1, 7),
                random.nextInt(4) == 0 ? null : random.nextInt(1, 6));
    }

    private static String name(JsonNode pod) {
        return pod.path("name").asString();
    }
}
