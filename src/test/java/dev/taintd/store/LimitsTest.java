package dev.taintd.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.access.Caller;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.owner.Job;
import dev.taintd.store.fleet.Fleet;
import dev.taintd.store.fleet.FleetCache;
import dev.taintd.store.fleet.HeapSize;
import dev.taintd.support.Scenario;
import dev.taintd.workload.JobService;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest extends Scenario {
    private static final String JOBS = "/v1/namespaces/team/jobs";

    @Test
    void aCatalogThatIsOverItsLimitRefusesGrowthAndStillShrinksAndBrakes() {
        String bulk = "x".repeat(1 << 20);
        Job job = bean(JobService.class)
                .get(
                        Caller.ANONYMOUS,
                        new Ref(
                                "team",
                                api.post(JOBS, named("j", "'suspend': true"))
                                        .ok()
                                        .path("name")
                                        .asString()));
        Fleet full = bean(Store.class).view().fleet().fork();
        for (int n = 0; full.catalogBytes() <= HeapSize.MAX_CATALOG_BYTES + 2L * bulk.length(); n++) {
            Ref ref = new Ref("team", "old" + n);
            full.set(
                    Job.KIND,
                    ref,
                    job.withMeta(Meta.of(ref, Map.of(), Map.of("bulk", bulk)).stamped(1, START)));
        }
        bean(FleetCache.class)
                .publish(new FleetCache.Copy(bean(Store.class).view().position(), full), List.of());

        assertThat(api.post(JOBS, named("new")).expect(409).path("detail").asString())
                .contains("delete some");
        api.patch(JOBS + "/j", json("{'parallelism': 2}")).ok();
        api.delete(JOBS + "/j").expect(204);
        api.put("/v1/eviction-policy", json("{'paused': true}")).ok();
    }

    @Test
    void labelsAndGroupsHaveLimits() {
        Map<String, String> labels = IntStream.range(0, 2001).boxed().collect(Collectors.toMap(n -> "k" + n, n -> "v"));

        assertThat(faults(api.post("/v1/nodes", Map.of("name", "n", "labels", labels))))
                .containsExactly("/labels");
        assertThat(faults(api.post(JOBS, named("j", "'parallelism': 10001", "'template': {'group': 'g'}"))))
                .containsExactly("/parallelism");
    }

    @Test
    void deletingAJobMovesItsGroupsDeadlineAtMostOnce() {
        IntStream.range(0, PODS_PER_TURN).forEach(n -> register("n" + n, "'capacity': {'pods': '1'}"));
        api.post(
                        JOBS,
                        named(
                                "j",
                                "'parallelism': " + PODS_PER_TURN,
                                "'template': {'group': 'g', " + tolerating(tolerate("upgrade", 3600)) + "}"))
                .ok();
        settle();
        for (int n = 0; n < PODS_PER_TURN; n++) {
            jumpTo(n);
            taint("n" + n, "upgrade");
        }
        String before = head();

        api.delete(JOBS + "/j").ok();

        assertThat(list("/v1/events?after=" + before)).hasSize(PODS_PER_TURN + 1);
    }
}
