package dev.taintd.store.node;

import static java.util.Objects.requireNonNull;

import dev.taintd.json.Json;
import dev.taintd.json.Timestamps;
import dev.taintd.model.Conditions;
import dev.taintd.model.Node;
import dev.taintd.store.jdbc.Sql;
import dev.taintd.store.jdbc.StatementBatch;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes nodes and holds as set-based statements, so that a turn stays one round trip however many it changes. */
public final class NodeWriter {

    private static final String SAVE_NODES = """
            insert into node
            select name, uid, version::bigint, created_at::timestamptz, labels::json, annotations::json, manifest::json,
                   capacity::json, string_to_array(devices, ' '), timeout::bigint, boot_id, state, since::timestamptz,
                   memory::boolean, disk::boolean, pid::boolean, network::boolean, failures::json, drains::json,
                   imports::json, addresses::json, request_digest
            from unnest(%s) as n (name, uid, version, created_at, labels, annotations, manifest, capacity, devices,
                                  timeout, boot_id, state, since, memory, disk, pid, network, failures, drains, imports, addresses, request_digest)
            on conflict (name) do update set %s
            """.formatted(
                    arrays(22),
                    replacing(
                            "uid version created_at labels annotations manifest capacity devices heartbeat_timeout_seconds boot_id"
                                    + " state state_since memory_pressure disk_pressure pid_pressure network_unavailable recent_failures drains imports addresses request_digest"));

    private static final String SAVE_VERSIONS = "update node set version = n.version::bigint from unnest(" + arrays(2)
            + ") as n (name, version) where node.name = n.name";

    /** A hold that is in force keeps its start. A window that is still ahead takes the new one. */
    private static final String SAVE_HOLDS = """
            insert into hold (node, device, key, effect, holder, value, reason, since, added_at, starts_at, ttl_seconds,
                              expires_at, respect_budgets_for_seconds, taint_added_at, taint_starts_at,
                              taint_failing_since, place)
            select node, device, key, effect, holder, value, reason, since::timestamptz, added::timestamptz,
                   starts::timestamptz, ttl::bigint, expires::timestamptz, patience::bigint, taint_added::timestamptz,
                   taint_starts::timestamptz, failing::timestamptz, place::integer
            from unnest(%s) as h (node, device, key, effect, holder, value, reason, since, added, starts, ttl, expires,
                                  patience, taint_added, taint_starts, failing, place)
            on conflict (live_node, coalesce(device, ''), key, effect, holder) where live_node is not null
            do update set %s, since = case when excluded.since = excluded.starts_at then excluded.since
                                           else least(hold.since, excluded.since) end
            """.formatted(
                    arrays(17),
                    replacing("value reason added_at starts_at ttl_seconds expires_at respect_budgets_for_seconds"
                            + " taint_added_at taint_starts_at taint_failing_since place"));

    private static final String IS_THAT_HOLD = """
            where live_node = h.node and coalesce(hold.device, '') = coalesce(h.device, '')
              and hold.key = h.key and hold.effect = h.effect and hold.holder = h.holder
            """;

    private static final String ACCOUNT = """
            update hold set evictions = evictions + h.evicted::integer,
                            evictions_as_oldest = evictions_as_oldest + h.as_oldest::integer,
                            ended_at = case when h.ended is not null then greatest(since, h.ended::timestamptz) end,
                            ended_by = h.actor
            from unnest(%s) as h (node, device, key, effect, holder, evicted, as_oldest, ended, actor)
            """.formatted(arrays(9)) + IS_THAT_HOLD;

    private static final String FORGET =
            "delete from hold using unnest(" + arrays(5) + ") as h (node, device, key, effect, holder) " + IS_THAT_HOLD;

    private static final List<StatementBatch.Column<Node>> NODE = List.of(
            Node::name,
            node -> node.meta().uid(),
            node -> node.meta().version(),
            node -> Sql.text(node.meta().createdAt()),
            node -> Json.write(node.meta().labels()),
            node -> Json.write(node.meta().annotations()),
            node -> node.meta().manifest() == null
                    ? null
                    : node.meta().manifest().text(),
            node -> Json.write(node.capacity()),
            node -> node.devices().stream()
                    .map(device -> device.id().toString())
                    .collect(Collectors.joining(" ")),
            node -> text(node.heartbeatTimeoutSeconds()),
            Node::bootId,
            condition(Conditions::state, null),
            condition(known -> Timestamps.format(known.since()), null),
            condition(Conditions::memoryPressure, "false"),
            condition(Conditions::diskPressure, "false"),
            condition(Conditions::pidPressure, "false"),
            condition(Conditions::networkUnavailable, "false"),
            condition(known -> Json.write(known.recentFailures()), "[]"),
            node -> Json.write(node.drains()),
            node -> Json.write(node.meta().imports()),
            node -> Json.write(node.addresses()),
            node -> node.meta().requestDigest());

    private static final List<StatementBatch.Column<HoldChanges.Entry>> IDENTITY = List.of(
            entry -> entry.id().node(),
            entry -> text(entry.id().device()),
            entry -> entry.id().key(),
            entry -> entry.id().effect().name(),
            entry -> entry.id().holder());

    private static final List<StatementBatch.Column<HoldChanges.Entry>> HOLD = identityAnd(List.of(
            entry -> entry.row().hold().value(),
            entry -> entry.row().hold().terms().reason(),
            entry -> Sql.text(entry.since()),
            entry -> Sql.text(entry.row().hold().since()),
            entry -> Sql.text(entry.row().hold().terms().startsAt()),
            entry -> text(entry.row().hold().terms().ttlSeconds()),
            entry -> Sql.text(entry.row().hold().expiresAt()),
            entry -> text(entry.row().hold().terms().respectBudgetsForSeconds()),
            entry -> Sql.text(entry.row().taintAddedAt()),
            entry -> Sql.text(entry.row().taintStartsAt()),
            entry -> Sql.text(entry.row().taintFailingSince()),
            entry -> text(entry.row().place())));

    private static final List<StatementBatch.Column<HoldChanges.Entry>> OUTCOME = identityAnd(List.of(
            entry -> text(entry.evictions()),
            entry -> text(entry.evictionsAsOldest()),
            entry -> Sql.text(entry.endedAt()),
            HoldChanges.Entry::endedBy));

    private NodeWriter() {}

    /**
     * A live hold needs its node, so nodes are deleted last.
     *
     * @param stored by name, the saved nodes as their rows have them
     */
    public static void write(
            StatementBatch batch,
            Map<String, Node> stored,
            Collection<Node> saved,
            List<String> deleted,
            HoldChanges holds) {
        Map<Boolean, List<Node>> byRow = saved.stream()
                .collect(Collectors.partitioningBy(node -> differsInHoldsOnly(stored.get(node.name()), node)));
        batch.addRows(SAVE_NODES, requireNonNull(byRow.get(false)).stream(), NODE);
        batch.addRows(
                SAVE_VERSIONS,
                requireNonNull(byRow.get(true)).stream(),
                List.of(Node::name, node -> node.meta().version()));
        for (Collection<HoldChanges.Entry> round : holds.rounds()) {
            batch.addRows(SAVE_HOLDS, round.stream().filter(HoldChanges.Entry::isSaved), HOLD);
            batch.addRows(
                    ACCOUNT, round.stream().filter(entry -> entry.endedAt() != null || entry.evictions() > 0), OUTCOME);
            batch.addRows(FORGET, round.stream().filter(HoldChanges.Entry::isForgotten), IDENTITY);
        }
        batch.addRows("delete from node where name = any (?::text[])", deleted.stream(), List.of(name -> name));
    }

    private static boolean differsInHoldsOnly(@Nullable Node stored, Node saved) {
        return stored != null
                && saved.equals(stored.withTaints(saved.taints())
                        .withMeta(stored.meta()
                                .stamped(Long.parseLong(saved.meta().version()), Instant.EPOCH)));
    }

    private static List<StatementBatch.Column<HoldChanges.Entry>> identityAnd(
            List<StatementBatch.Column<HoldChanges.Entry>> more) {
        return Stream.concat(IDENTITY.stream(), more.stream()).toList();
    }

    private static StatementBatch.Column<Node> condition(
            Function<Conditions, Object> value, @Nullable String otherwise) {
        return node -> node.conditions() == null
                ? otherwise
                : value.apply(node.conditions()).toString();
    }

    private static @Nullable String text(@Nullable Object value) {
        return value == null ? null : value.toString();
    }

    private static String arrays(int count) {
        return String.join(", ", Collections.nCopies(count, "?::text[]"));
    }

    private static String replacing(String columns) {
        return Stream.of(columns.split(" ", -1))
                .map(column -> column + " = excluded." + column)
                .collect(Collectors.joining(", "));
    }
}
