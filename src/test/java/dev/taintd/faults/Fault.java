package dev.taintd.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.sql.SQLException;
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
    KILL_DURING_DRAIN,
    FAIL_OVER,
    FILL_DISK,
    EXHAUST_CONNECTIONS;

    private static final int WRITES_MEANWHILE = 50;

    /** Returns once the fault is mended. */
    void strike(Deployment.Replica victim, Deployment deployment, Load load, Random random)
            throws IOException, SQLException {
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
                load.awaitFailures();
                postgres.start();
            }
            case KILL_DURING_LARGE_CHANGE -> new LargePool(deployment).killDuringChange(victim);
            case OVERTAKE_LARGE_CHANGE -> new LargePool(deployment).overtakeChange(victim);
            case KILL_DURING_DRAIN -> new RollingDrain(deployment, random).killDuringDrain(victim);
            case FAIL_OVER -> {
                postgres.addStandby(true);
                load.awaitWrites(WRITES_MEANWHILE);
                postgres.failOver();
            }
            case FILL_DISK -> {
                try (Shortages.Shortage full = Shortages.ofDisk(postgres.direct())) {
                    load.awaitFailures();
                }
            }
            case EXHAUST_CONNECTIONS -> {
                // Frozen, so that it cannot take its connections back before they are all gone.
                victim.jar().freeze();
                victim.network().cutAll();
                load.awaitWrites(WRITES_MEANWHILE);
                try (Shortages.Shortage none = Shortages.ofConnections(postgres.direct())) {
                    victim.jar().thaw();
                    load.awaitFailures();
                    load.awaitWrites(WRITES_MEANWHILE);
                }
            }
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
