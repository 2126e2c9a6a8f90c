package dev.taintd.support;

import dev.taintd.Taintd;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A taintd in this JVM, with the real clock and its background jobs running. A {@link Scenario} has neither. */
public record LiveTaintd(TestDatabase database, ConfigurableApplicationContext context) implements AutoCloseable {

    private static LiveTaintd shared;

    /** One with settings of its own, for the caller to close. A start takes seconds, so prefer {@link #shared}. */
    public static LiveTaintd on(TestDatabase database, String... settings) {
        List<String> arguments = new ArrayList<>(database.arguments());
        arguments.add("--server.port=0");
        arguments.addAll(List.of(settings));
        return new LiveTaintd(database, SpringApplication.run(Taintd.class, arguments.toArray(String[]::new)));
    }

    /** The test run's one with stock settings, which nobody closes. It holds whatever earlier tests left. */
    public static synchronized LiveTaintd shared() {
        if (shared == null) {
            shared = on(TestDatabase.create());
        }
        return shared;
    }

    /** To taintd this is a restore of an empty backup. The feed comes first, as its lock keeps the jobs out. */
    public LiveTaintd emptied() {
        database.execute("""
                begin;
                update feed set head = 1, pruned = 1, head_time = now(), pruned_at = now();
                delete from event; delete from hold; delete from node; delete from pod; delete from resource;
                delete from pace; delete from heartbeat; delete from webhook_delivery; delete from backlog;
                commit
                """);
        return this;
    }

    public int port() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    public Api api() {
        return Api.onPort(port());
    }

    @Override
    public void close() {
        context.close();
    }
}
