package dev.taintd.drain;

import io.swagger.v3.oas.annotations.media.Schema;

@Schema(description = "What keeps a node from its next step.")
record WaitingFor(Reason reason, String detail) {

    @Schema(type = "string")
    public enum Reason {
        Turn,
        Window,
        Room,
        Budget,
        Pods,
        Cluster
    }

    static WaitingFor turn(String detail) {
        return new WaitingFor(Reason.Turn, detail);
    }
}
