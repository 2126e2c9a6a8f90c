package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/** A pod's request for devices of one driver, with the tolerations that apply to those devices. */
@Schema(requiredProperties = {"name", "driver"})
public record DeviceClaim(
        String name,
        String driver,
        @Schema(description = "By default 1.") int count,
        List<Toleration> tolerations) {}
