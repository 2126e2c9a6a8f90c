package dev.taintd.simulation;

/** One line of a story. It names everything that it needs, so a story can be played again with lines left out. */
sealed interface Step {

    /** @param body JSON with single quotes; empty for none */
    record Call(String method, String path, String body) implements Step {

        Call with(String parameters) {
            return new Call(method, path + (path.contains("?") ? "&" : "?") + parameters, body);
        }

        @Override
        public String toString() {
            return method + " " + path + " " + body;
        }
    }

    /** A dry run, whose impact is kept for {@link Confirm}. */
    record Preview(Call call) implements Step {}

    /** The write itself, guarded by its latest preview. */
    record Confirm(Call call) implements Step {}

    enum Time implements Step {
        /** The background jobs do all that is due. */
        SETTLE,
        /** The same, one {@link Stage#TICK} later. */
        TICK
    }

    /** Every trouble ends, and the drains must finish. */
    record Recovery() implements Step {}
}
