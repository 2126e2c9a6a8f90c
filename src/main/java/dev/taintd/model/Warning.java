package dev.taintd.model;

import io.swagger.v3.oas.annotations.media.Schema;

@Schema(description = "Something that is allowed, and probably not meant.")
public record Warning(Code code, String detail) {

    @Schema(type = "string")
    public enum Code {
        ShadowedToleration,
        ToleratesEverything,
        NearMiss,
        EvictedAfterPlacement,
        LegacyKey,
        NotEvaluated,
        Stranded,
        BudgetExceeded,
        DrainBlocked,
        BudgetWithoutCount,
        DomainLabelMissing,
        NotCarriedOut,
        GroupRestarts,
        JoinsDrain,
        UnknownDevice,
        TruncatedAlerts
    }
}
