package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.BundledYaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** tour.yaml: the order of the operations in Swagger UI, and examples that work in that order. */
record Tour(String introduction, Opening opening, List<Group> groups) {
    /** The first group. It borrows its operations from the others, where each must come first. */
    record Opening(String name, String description, List<String> ids) {}

    record Group(
            String name,
            String description,
            List<Step> steps,
            @Nullable KindSteps kind) {
        List<Step> allSteps() {
            return Stream.concat(kind == null ? Stream.empty() : kind.steps(), steps.stream())
                    .toList();
        }
    }

    /**
     * @param with example values of parameters
     * @param body an example; text is a manifest
     */
    record Step(
            String id, Map<String, Object> with, @Nullable Object body) {}

    /** The six routes that every stored kind has. */
    record KindSteps(String name, Map<String, Object> with, Map<String, Object> body, Map<String, Object> patch) {
        Stream<Step> steps() {
            Map<String, Object> member = new HashMap<>(with);
            member.put("name", requireNonNull(body.get("name")));
            return Stream.of(
                    new Step("create" + name, with, body),
                    new Step("list" + KindNames.plural(name), with, null),
                    new Step("read" + name, member, null),
                    new Step("replace" + name, member, body),
                    new Step("patch" + name, member, patch),
                    new Step("delete" + name, member, null));
        }
    }

    static Tour load() {
        return BundledYaml.read(Tour.class, "tour.yaml");
    }
}
