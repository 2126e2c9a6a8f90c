package dev.taintd.web.openapi;

import static java.util.Objects.requireNonNull;

import dev.taintd.model.HeldTaint;
import dev.taintd.model.Pod;
import dev.taintd.model.Repair;
import dev.taintd.store.draft.NodeChange;
import dev.taintd.store.fleet.Kind;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.ComposedSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.springframework.core.ResolvableType;

/** The schema of an event's data: one object whose members are all optional, so that a new type of event breaks no client. */
final class EventData {

    private static final String NAME = "EventData";

    private EventData() {}

    /** Takes the place of the untyped object that the event's record has. */
    static void describe(Schemas schemas, List<Kind<?>> kinds) {
        Function<Class<?>, Schema<?>> of = type -> schemas.of(ResolvableType.forClass(type), Schemas.Use.ANSWER);
        ObjectSchema data = new ObjectSchema();
        data.description("A node's event has `node`, `added` and `removed`, a pod's has `pod`, and so on."
                + " In a `dev.taintd.drain.node-` event, `drain` and `node` are names.");
        data.addProperty("node", orName(schemas, "NodeOrName", new Schema<>().$ref("Node")));
        data.addProperty("added", new ArraySchema().items(of.apply(HeldTaint.class)));
        data.addProperty("removed", new ArraySchema().items(of.apply(HeldTaint.class)));
        data.addProperty("devices", new ArraySchema().items(of.apply(NodeChange.DeviceChange.class)));
        data.addProperty("pod", of.apply(Pod.class));
        kinds.stream()
                .sorted(Comparator.comparing(Kind::name))
                .forEach(kind -> data.addProperty(
                        kind.field(),
                        kind.field().equals("drain")
                                ? orName(schemas, "DrainOrName", of.apply(kind.type()))
                                : of.apply(kind.type())));
        data.addProperty("reason", new StringSchema().description("Of a node's step in a drain."));
        data.addProperty("cause", of.apply(Repair.Cause.class));
        data.addProperty("keptThrough", new StringSchema().description("The last version that a restore kept."));
        requireNonNull(schemas.named().get("CloudEvent")).addProperty("data", schemas.define(NAME, data));
    }

    private static Schema<?> orName(Schemas schemas, String name, Schema<?> resource) {
        return schemas.define(name, new ComposedSchema().addOneOfItem(resource).addOneOfItem(new StringSchema()));
    }
}
