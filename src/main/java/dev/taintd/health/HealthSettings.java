package dev.taintd.health;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * @param nodesPerSecond how fast failed nodes get their NoExecute taint, in each zone
 * @param secondaryNodesPerSecond the same in a large zone of which much is down
 * @param largeZoneSize a zone with more nodes is large; a smaller one of which much is down gets no NoExecute taints
 * @param unhealthyZoneThreshold the share of failed nodes from which much of a zone is down
 * @param unhealthyZoneMinimum and the least number of them
 * @param outageAfter a longer gap in which no replica could take heartbeats starts every timeout again
 * @param flapLimit a node that fails this often within the flap window is closed; 0 for never
 * @param flapHold for how long after its last failure
 */
@Validated
@ConfigurationProperties("taintd.health")
record HealthSettings(
        @DefaultValue("0.1") @PositiveOrZero @DecimalMax("1000000")
        double nodesPerSecond,

        @DefaultValue("0.01") @PositiveOrZero @DecimalMax("1000000")
        double secondaryNodesPerSecond,

        @DefaultValue("50") @PositiveOrZero int largeZoneSize,

        @DefaultValue("0.55") @DecimalMin("0.01") @DecimalMax("1")
        double unhealthyZoneThreshold,

        @DefaultValue("3") @Positive int unhealthyZoneMinimum,
        @DefaultValue("1500ms") @DurationMin(millis = 500) Duration outageAfter,
        @DefaultValue("0") @PositiveOrZero @Max(100) int flapLimit,

        @DefaultValue("10m") @DurationMin(seconds = 1) @DurationMax(days = 366)
        Duration flapWindow,

        @DefaultValue("30m") @DurationMin(seconds = 1) @DurationMax(days = 366)
        Duration flapHold) {}
