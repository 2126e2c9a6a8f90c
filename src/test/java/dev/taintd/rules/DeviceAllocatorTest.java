package dev.taintd.rules;

import static dev.taintd.rules.Given.NOW;
import static dev.taintd.rules.Given.host;
import static dev.taintd.rules.Given.judge;
import static dev.taintd.rules.Given.second;
import static dev.taintd.rules.Given.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.model.DeviceId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeviceAllocatorTest {

    private static final String TOLERANT = "'tolerations': [{'operator': 'Exists'}]";

    private final Host host = host("n", """
            'devices': [{'name': 'good', 'driver': 'gpu'}, {'name': 'bad', 'driver': 'gpu', 'taints': ['ecc:NoSchedule']}, {'name': 'nic', 'driver': 'net'}]""");

    @Test
    void aDeviceInUseIsNotFree() {
        Host busy = host.plus(new Demand(Map.of(), 0, List.of(new DeviceId("nic", "net", "n")), false, false), 1);

        assertThat(busy.freeDevices()).map(device -> device.id().name()).containsExactly("good", "bad");
    }

    @Test
    void aTolerantClaimGivesWayToOneThatNeedsTheGoodDevice() {
        Judge judge = judge("'deviceClaims': [{'name': 'any', 'driver': 'gpu', " + TOLERANT
                + "}, {'name': 'picky', 'driver': 'gpu'}]");

        assertThat(judge.devices(host))
                .map(held -> held.claim() + ":" + held.device().name())
                .containsExactlyInAnyOrder("any:bad", "picky:good");
    }

    @Test
    void twoPickyClaimsCannotShareIt() {
        assertThat(judge("'deviceClaims': [{'name': 'a', 'driver': 'gpu'}, {'name': 'b', 'driver': 'gpu'}]")
                        .fits(host))
                .isFalse();
    }

    @Test
    void aShortageIsExplainedDeviceByDevice() {
        Host busy = host.plus(new Demand(Map.of(), 0, List.of(new DeviceId("nic", "net", "n")), false, false), 1);
        Judge judge = judge(
                "'deviceClaims': [{'name': 'a', 'driver': 'gpu', 'count': 2}, {'name': 'b', 'driver': 'net'}, {'name': 'c', 'driver': 'fpga'}]");

        assertThat(Verdict.of(judge, busy, 0).objections().split("; ", -1))
                .containsExactly(
                        "claim a needs 2 of gpu: good is free, bad has untolerated taints [ecc:NoSchedule]",
                        "claim b needs 1 of net: nic is in use",
                        "claim c needs 1 of fpga: the node has none");
    }

    @Test
    void aPodThatAlreadyRunsIsGivenTaintedDevicesIfItMust() {
        assertThat(DeviceAllocator.assume(
                        spec("'deviceClaims': [{'name': 'a', 'driver': 'gpu', 'count': 2}]"), host.freeDevices(), NOW))
                .hasSize(2);
        assertThat(DeviceAllocator.assume(
                        spec("'deviceClaims': [{'name': 'a', 'driver': 'gpu', 'count': 3}]"), host.freeDevices(), NOW))
                .isNull();
    }

    @Test
    void aDeviceThatWouldEvictIsTakenLast() {
        Host failing = host(
                "n",
                "'devices': [{'name': 'failing', 'driver': 'gpu', 'taints': ['ecc:NoExecute']}, {'name': 'warm', 'driver': 'gpu', 'taints': ['warm:None']}]");
        String claim =
                "'deviceClaims': [{'name': 'a', 'driver': 'gpu', 'count': %d, 'tolerations': [{'key': 'ecc', 'operator': 'Exists', 'tolerationSeconds': 9}]}]";

        assertThat(judge(claim.formatted(1)).evictAt(failing)).isNull();
        assertThat(judge(claim.formatted(2)).evictAt(failing)).isEqualTo(second(9));
    }
}
