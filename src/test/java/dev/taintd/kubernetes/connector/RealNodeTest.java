package dev.taintd.kubernetes.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.json.Json;
import dev.taintd.model.Disruption;
import dev.taintd.model.Effect;
import dev.taintd.model.Taint;
import dev.taintd.model.WellKnown;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RealNodeTest {

    private static final List<Mark> MARKS = List.of(
            mark("a", Effect.NoSchedule),
            mark("b", Effect.NoSchedule),
            mark("a", Effect.PreferNoSchedule),
            mark(WellKnown.UNSCHEDULABLE, Effect.NoSchedule));

    private ObjectNode object = Json.MAPPER.createObjectNode();
    private RealNode seen = RealNode.of(object, null);

    /** taintd and a person write to one node in turns. The person's taints and cordon must be exactly what is left. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void taintdRemovesWhatItWroteAndNothingElse(long seed) {
        Random random = new Random(seed);
        Set<Taint> theirs = new HashSet<>();
        for (int step = 0; step < 200; step++) {
            Mark touched = MARKS.get(random.nextInt(MARKS.size()));
            switch (random.nextInt(4)) {
                case 0 -> {
                    if (!has(touched)) {
                        set(touched, true);
                        theirs.add(touched.identity());
                    }
                }
                case 1 -> {
                    set(touched, false);
                    theirs.remove(touched.identity());
                }
                case 2 -> object.remove("metadata");
                default -> {}
            }
            seen = RealNode.of(object.deepCopy(), seen);
            List<Mark> wanted =
                    MARKS.stream().filter(mark -> random.nextBoolean()).toList();

            seen.patchFor(wanted).ifPresent(this::apply);

            assertThat(seen.patchFor(wanted)).isEmpty();
            assertThat(MARKS)
                    .allSatisfy(mark ->
                            assertThat(has(mark)).isEqualTo(wanted.contains(mark) || theirs.contains(mark.identity())));
            JsonNode copied = seen.withoutMarks(object.deepCopy()).path("spec");
            assertThat(copied.path("taints").size()
                            + (copied.path("unschedulable").asBoolean() ? 1 : 0))
                    .isEqualTo(theirs.size());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[null]", "[{}]", "{", "[{\"key\": \"a\", \"effect\": \"Sideways\"}]"})
    void aSpoiltAnnotationClaimsNothing(String annotation) {
        set(MARKS.get(0), true);
        object.putObject("metadata").putObject("annotations").put(RealNode.ANNOTATION, annotation);

        assertThat(RealNode.of(object, null).patchFor(List.of())).isEmpty();
    }

    private void apply(JsonNode patch) {
        object = (ObjectNode) Json.tree(patch);
        seen = RealNode.of(object.deepCopy(), seen);
    }

    private boolean has(Mark mark) {
        return mark.cordons()
                ? object.at("/spec/unschedulable").asBoolean(false)
                : object.at("/spec/taints").valueStream().anyMatch(Json.tree(mark.identity())::equals);
    }

    private void set(Mark mark, boolean present) {
        ObjectNode spec = object.withObjectProperty("spec");
        if (mark.cordons()) {
            spec.put("unschedulable", present);
        } else if (present) {
            spec.withArrayProperty("taints").add(Json.tree(mark.identity()));
        } else {
            spec.withArrayProperty("taints").removeIf(Json.tree(mark.identity())::equals);
        }
    }

    private static Mark mark(String key, Effect effect) {
        return new Mark(key, "", effect, List.of(new Disruption.Holder("ops", null)));
    }
}
