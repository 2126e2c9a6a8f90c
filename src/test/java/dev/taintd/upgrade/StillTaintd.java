package dev.taintd.upgrade;

import dev.taintd.Taintd;
import dev.taintd.store.feed.Clock;
import dev.taintd.support.Api;
import dev.taintd.support.TestDatabase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** A taintd whose clock and jobs stand still, so that a dump looks the same however long ago it was made. */
record StillTaintd(ConfigurableApplicationContext context, AtomicReference<Instant> now) implements AutoCloseable {

    static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

    static StillTaintd on(TestDatabase database, String... settings) {
        List<String> arguments = new ArrayList<>(database.arguments());
        arguments.addAll(List.of("--server.port=0", "--logging.level.root=warn", "--taintd.background-jobs=false"));
        arguments.addAll(List.of(settings));
        AtomicReference<Instant> now = new AtomicReference<>(NOW);
        return new StillTaintd(
                new SpringApplicationBuilder(Taintd.class)
                        .initializers((GenericApplicationContext context) ->
                                context.registerBean(Clock.class, () -> databaseTime -> now.get()))
                        .run(arguments.toArray(String[]::new)),
                now);
    }

    Api api() {
        return Api.onPort(context.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
    }

    @Override
    public void close() {
        context.close();
    }
}
