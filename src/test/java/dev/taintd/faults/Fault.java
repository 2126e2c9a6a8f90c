package dev.taintd.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** What goes wrong in a fault run. A fault lasts until the clients have shown that they live with it. */
enum Fault {
    KILL_REPLICA,
    FREEZE_REPLICA,
    CRASH_DATABASE,
    CUT_CONNECTIONS,
    LOSE_COMMIT_ANSWER,
    STALL_LOCK_HOLDER_BEFORE_COMMIT,
    STALL_LOCK_HOLDER_WITHIN_ROUND_TRIP,
    KILL_DURING_LARGE_CHANGE,
    OVERTAKE_LARGE_CHANGE,
    KILL_DURING_DRAIN;

    private static final int WRITES_MEANWHILE = 50;

    /** Returns once the fault is mended. */
    void strike(Deployment.Replica victim, Deployment deployment, Load load, Random random) throws IOException {
        FragilePostgres postgres = deployment.postgres();
        switch (this) {
            case KILL_REPLICA -> {
                victim.jar().kill();
                load.awaitWrites(WRITES_MEANWHILE);
                victim.jar().start();
            }
            case FREEZE_REPLICA -> {
                victim.jar().freeze();
                load.awaitWrites(WRITES_MEANWHILE);
                victim.jar().thaw();
            }
            case CRASH_DATABASE -> {
                postgres.crash();
                int before = load.journal().failures();
                await("calls to fail")
                        .atMost(Load.PATIENCE)
                        .until(() -> load.journal().failures() > before + 10);
                postgres.start();
            }
            case KILL_DURING_LARGE_CHANGE -> new LargePool(deployment).killDuringChange(victim);
            case OVERTAKE_LARGE_CHANGE -> new LargePool(deployment).overtakeChange(victim);
            case KILL_DURING_DRAIN -> new RollingDrain(deployment, random).killDuringDrain(victim);
            case CUT_CONNECTIONS -> victim.network().cutAll();
            case LOSE_COMMIT_ANSWER -> outlive(victim.network().loseNextCommitAnswer(), load);
            case STALL_LOCK_HOLDER_BEFORE_COMMIT -> outlive(victim.network().stallNextWriteBeforeCommit(), load);
            case STALL_LOCK_HOLDER_WITHIN_ROUND_TRIP -> outlive(victim.network().stallNextWriteWithinRoundTrip(), load);
        }
    }

    private static void outlive(CompletableFuture<Void> mishap, Load load) {
        await("a write to meet the mishap").atMost(Load.PATIENCE).until(mishap::isDone);
        load.awaitWrites(WRITES_MEANWHILE);
    }
}
