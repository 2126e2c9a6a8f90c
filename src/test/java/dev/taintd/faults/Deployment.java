package dev.taintd.faults;

import dev.taintd.support.RunningJar;
import dev.taintd.support.TestDatabase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Replicas of the jar on one fragile PostgreSQL, each behind a proxy of its own. */
record Deployment(FragilePostgres postgres, List<Replica> replicas) implements AutoCloseable {

    record Replica(RunningJar jar, Proxy network) {}

    /** The replicas are not started yet. They know one server. */
    static Deployment of(int size) throws IOException {
        return of(size, FragilePostgres::behind);
    }

    /** The same with two servers in their URL, so that they outlive a failover. */
    static Deployment replicated(int size) throws IOException {
        return of(size, FragilePostgres::bothBehind);
    }

    private static Deployment of(int size, BiFunction<FragilePostgres, Proxy, TestDatabase> address)
            throws IOException {
        FragilePostgres postgres = new FragilePostgres();
        List<Replica> replicas = new ArrayList<>();
        for (int count = 0; count < size; count++) {
            Proxy network = new Proxy(postgres.ports());
            replicas.add(new Replica(RunningJar.on(address.apply(postgres, network)), network));
        }
        return new Deployment(postgres, replicas);
    }

    Deployment start() {
        replicas.forEach(replica -> replica.jar().launch());
        awaitReady();
        return this;
    }

    void awaitReady() {
        replicas.forEach(replica -> replica.jar().awaitReady());
    }

    @Override
    public void close() throws IOException {
        for (Replica replica : replicas) {
            replica.jar().close();
            replica.network().close();
        }
        postgres.close();
    }
}
