package dev.taintd.drain;

import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

abstract class DrainScenario extends Scenario {

    protected static final String FLEET = "'labels': {'pool': 'a'}";
    protected static final String WEB = "'labels': {'app': 'web'}";

    protected JsonNode drain(String name, String... fields) {
        boolean picks = Stream.of(fields).anyMatch(field -> field.contains("nodeNames"));
        return api.post(
                        "/v1/drains",
                        named(
                                name,
                                Stream.concat(
                                                Stream.of(fields),
                                                picks ? Stream.empty() : Stream.of("'labelSelector': 'pool=a'"))
                                        .toArray(String[]::new)))
                .ok();
    }

    protected void budget(String terms) {
        api.post(
                        "/v1/namespaces/team/disruption-budgets",
                        named("web", "'selector': {'matchLabels': {'app': 'web'}}", terms))
                .ok();
    }

    protected List<String> nodesIn(String drain, String states) {
        return texts(
                api.get("/v1/drains/" + drain + "/nodes?state=" + states).ok().path("items"), "/name");
    }

    protected String waitsFor(String drain, String node) {
        JsonNode why = api.get("/v1/drains/" + drain + "/nodes/" + node).ok().path("waitingFor");
        return why.path("reason").asString("") + ": " + why.path("detail").asString("");
    }

    protected String phaseOf(String drain) {
        return api.get("/v1/drains/" + drain).ok().path("phase").asString();
    }

    protected JsonNode entry(String drain, String node) {
        return api.get("/v1/drains/" + drain + "/nodes/" + node).ok();
    }

    protected String stateOf(String drain, String node) {
        return entry(drain, node).path("state").asString();
    }

    protected void job(String name, int pods, String template) {
        api.post("/v1/namespaces/team/jobs", named(name, "'parallelism': " + pods, "'template': {" + template + "}"))
                .ok();
    }

    protected Api.Reply complete(String drain, String node, String fields) {
        return api.post("/v1/drains/" + drain + "/nodes/" + node + "/complete", json("{" + fields + "}"));
    }

    protected Api.Reply complete(String drain, String node) {
        return api.post("/v1/drains/" + drain + "/nodes/" + node + "/complete");
    }

    /** Twice, because an eviction follows a drain's step, and its next step follows the eviction. */
    protected static void runAt(double second) {
        at(second);
        settle();
    }
}
