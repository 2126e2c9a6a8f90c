package dev.taintd.kubernetes.api.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.taintd.problem.ProblemException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProtobufBodyTest {

    /** The magic, an envelope of kind Namespace, and metadata with the name "team" and the label a=b. */
    private static final byte[] NAMESPACE = HexFormat.of()
            .parseHex("6b387300" + "0a0f0a02763112094e616d657370616365" + "12100a0e0a047465616d5a060a0161120162");

    @Test
    void readsANamespace() {
        assertThat(ProtobufBody.read(NAMESPACE).path("metadata").toString())
                .isEqualTo("{\"name\":\"team\",\"labels\":{\"a\":\"b\"}}");
    }

    @Test
    void aDamagedBodyIsReadOrRefusedAndNeverAFailure() {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 5000; round++) {
            byte[] damaged = Arrays.copyOf(NAMESPACE, NAMESPACE.length - random.nextInt(2));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                ProtobufBody.read(damaged);
            } catch (ProblemException refusal) {
                assertThat(refusal.type().status()).isBetween(400, 422);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
