package dev.taintd.faults;

/** A promise that a history breaks. */
record Violation(Kind kind, String detail) {

    enum Kind {
        UNEXCUSED_ANSWER,
        LOST_WRITE,
        STALE_READ,
        REPEATED_EVENT,
        READERS_DISAGREE,
        REPLAY_DIFFERS,
        EVICTED_EARLY,
        EVICTED_TWICE,
        EVICTED_WITHOUT_TAINT,
        NEVER_EVICTED,
        OVERFILLED,
        WRONG_DRAIN_STEP
    }
}
