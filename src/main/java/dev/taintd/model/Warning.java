package dev.taintd.model;

/** Something that is allowed but probably not meant. */
public record Warning(Code code, String detail) {

    public enum Code {
        ShadowedToleration,
        ToleratesEverything,
        NearMiss,
        EvictedAfterPlacement,
        LegacyKey,
        NotEvaluated
    }
}
