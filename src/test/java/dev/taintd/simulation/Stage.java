package dev.taintd.simulation;

import dev.taintd.backlog.Backlog;
import dev.taintd.eviction.Evictor;
import dev.taintd.node.LapsedHolds;
import dev.taintd.store.Feed;
import dev.taintd.store.feed.Position;
import dev.taintd.support.Api;
import dev.taintd.support.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The taintd that a story is played on, with its clock and its background jobs. */
final class Stage extends Scenario {

    /** Every duration in a story is a multiple of this many seconds, so nothing falls due between two ticks. */
    static final int TICK = 10;

    private static final List<String> TABLES =
            List.of("feed", "event", "node", "pod", "resource", "pace", "backlog", "hold");

    /** Those of a table that are not generated. */
    private static final String COLUMNS = """
            (select string_agg(quote_ident(attname), ',') from pg_attribute
             where attrelid = '%1$s'::regclass and attnum > 0 and not attisdropped and attgenerated = '')
            """;

    private int second;

    Stage() {
        startAfresh();
    }

    int second() {
        return second;
    }

    static String timeAt(int second) {
        return second(second).toString();
    }

    /** In seconds since the story began. */
    static int secondOf(JsonNode time) {
        return (int) Duration.between(START, time(time)).toSeconds();
    }

    Api.Reply send(Step.Call call) {
        Api.Reply reply = api.call(call.method(), call.path(), call.body().isEmpty() ? null : json(call.body()));
        Broken.unless(reply.status() < 500, "taintd does not fail", reply);
        return reply;
    }

    JsonNode get(String path) {
        return api.get(path).ok();
    }

    void tick() {
        second += TICK;
        jumpTo(second);
    }

    /** Until a whole round of the jobs changes nothing, as one job's work may be another's cue. */
    void runJobs() {
        Feed feed = bean(Feed.class);
        for (int round = 0; ; round++) {
            Position before = feed.head();
            settle();
            if (feed.head().equals(before)) {
                return;
            }
            Broken.unless(round < 50, "the jobs come to rest", "they still write after 50 rounds");
        }
    }

    /** Only what a preview reckons with: holds lapse and due pods go. */
    void runEvictor() {
        finish(LapsedHolds.class);
        finish(Backlog.class);
        finish(Evictor.class);
    }

    /** Plays another future, and then goes back to this moment as if a backup were restored. */
    <T> T inOtherFuture(Supplier<T> future) {
        int began = second;
        sql(
                forEachTable(
                        "create temp table if not exists saved_%1$s (like %1$s); truncate saved_%1$s; insert into saved_%1$s table %1$s;"));
        try {
            return future.get();
        } finally {
            sql("set local session_replication_role = replica;"
                    + forEachTable("delete from %1$s; do $$ begin execute format("
                            + "'insert into %1$s (%%1$s) overriding system value select %%1$s from saved_%1$s', "
                            + COLUMNS + "); end $$;"));
            second = began;
            jumpTo(second);
        }
    }

    private static String forEachTable(String statements) {
        return TABLES.stream().map(statements::formatted).collect(Collectors.joining());
    }
}
