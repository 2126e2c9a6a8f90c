package dev.taintd.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.Effect;
import dev.taintd.model.HoldRequest;
import dev.taintd.model.Meta;
import dev.taintd.model.NodeRequest;
import dev.taintd.model.PodSpec;
import dev.taintd.model.Quantity;
import dev.taintd.model.Ref;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import dev.taintd.node.NodeService;
import dev.taintd.rules.Given;
import dev.taintd.rules.Host;
import dev.taintd.rules.Judge;
import dev.taintd.rules.Matching;
import dev.taintd.rules.Ranking;
import dev.taintd.rules.Survey;
import dev.taintd.rules.Usage;
import dev.taintd.rules.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Matching, ranking and evaluation alone, by JMH: a pod with 50 tolerations against 10,000 nodes in 10 pools. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 10, time = 1)
public class RulesBenchmark {

    private static final Instant NOW = Instant.EPOCH;

    @Param({"10", "10000"})
    public int taintSets;

    private List<Host> hosts;
    private PodSpec pod;

    @Test
    void run() throws RunnerException {
        assertThat(new Runner(new OptionsBuilder().include(getClass().getName()).build()).run())
                .isNotEmpty();
    }

    @Setup
    public void buildTheFleet() {
        Map<String, Quantity> room = Map.of("cpu", Quantity.parse("64"), "memory", Quantity.parse("256Gi"));
        hosts = IntStream.range(0, 10_000)
                .mapToObj(n -> new NodeRequest(
                        Meta.of(Ref.of("node-" + n)),
                        false,
                        room,
                        List.of(
                                HoldRequest.of(new Taint("pool", "p" + n % 10, Effect.NoSchedule)),
                                HoldRequest.of(Taint.of("own-" + n % taintSets, Effect.PreferNoSchedule))),
                        List.of(),
                        null,
                        null))
                .map(node -> new Host(NodeService.imagine(node, NOW), Usage.NONE))
                .toList();
        pod = PodSpec.EMPTY.with(spec -> {
            spec.requests = Map.of("cpu", Quantity.parse("1"));
            spec.tolerations = IntStream.range(0, 50)
                    .mapToObj(n -> Toleration.of(new Taint(n < 49 ? "k" + n : "pool", "p0", Effect.NoSchedule)))
                    .toList();
        });
    }

    @Benchmark
    public Toleration matchOneTaint() {
        return Matching.first(
                pod.tolerations(), hosts.get(0).node().taints().get(0).taint());
    }

    @Benchmark
    public Optional<Host> chooseANode() {
        return Ranking.best(new Judge(pod, NOW), hosts, Given.LEAST_ALLOCATED);
    }

    @Benchmark
    public List<Verdict> evaluate() {
        return new Survey(new Judge(pod, NOW), hosts).verdicts(Given.LEAST_ALLOCATED, 10);
    }
}
