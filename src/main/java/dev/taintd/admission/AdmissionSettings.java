package dev.taintd.admission;

import jakarta.validation.constraints.PositiveOrZero;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * @param defaultTolerationSeconds how long a pod stays on a node that is not ready or unreachable, unless it says otherwise
 * @param extendedResourceTolerations a pod that asks for example.com/gpu tolerates example.com/gpu:NoSchedule
 * @param memoryPressureToleration a pod that asks for cpu or memory tolerates memory pressure
 */
@Validated
@ConfigurationProperties("taintd.admission")
public record AdmissionSettings(
        @DefaultValue("300") @PositiveOrZero long defaultTolerationSeconds,
        boolean extendedResourceTolerations,
        boolean memoryPressureToleration) {}
