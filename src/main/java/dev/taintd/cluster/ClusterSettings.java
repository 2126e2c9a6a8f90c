package dev.taintd.cluster;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.taintd.model.Warning;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param kubeconfig null for the service account of the pod that taintd runs in */
@ConfigurationProperties("taintd.cluster")
public record ClusterSettings(
        @DefaultValue("off") Mode mode, @Nullable String kubeconfig) {

    public enum Mode {
        OFF,
        OBSERVE,
        ACT;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean acts() {
        return mode == Mode.ACT;
    }

    public Warning notCarriedOut() {
        return new Warning(Warning.Code.NotCarriedOut, inactionIn(mode));
    }

    static String inactionIn(Mode mode) {
        return "taintd.cluster.mode is " + mode + ", so nothing will be carried out in the cluster";
    }
}
