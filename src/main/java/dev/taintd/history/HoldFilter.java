package dev.taintd.history;

import dev.taintd.model.TimeRange;
import dev.taintd.store.node.HoldEntity;
import jakarta.persistence.criteria.Path;
import jakarta.persistence.criteria.Predicate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.data.jpa.domain.Specification;

/**
 * Which holds are wanted. An empty set does not narrow.
 *
 * @param range they were in force at some time in it
 */
record HoldFilter(Set<String> nodes, Set<String> keys, Set<String> holders, TimeRange range) {

    /** Newest first, a page ends at this hold. */
    record PageKey(Instant since, long id) {}

    Specification<HoldEntity> after(@Nullable PageKey last) {
        return (hold, query, is) -> {
            List<Predicate> all = new ArrayList<>();
            Map.of("node", nodes, "key", keys, "holder", holders).forEach((column, wanted) -> {
                if (!wanted.isEmpty()) {
                    all.add(hold.get(column).in(wanted));
                }
            });
            Path<Instant> since = hold.get("since");
            if (range.until() != null) {
                all.add(is.lessThanOrEqualTo(since, range.until()));
            }
            if (range.since() != null) {
                Path<Instant> ended = hold.get("endedAt");
                Path<Instant> expires = hold.get("expiresAt");
                all.add(is.or(
                        is.greaterThan(ended, range.since()),
                        is.and(
                                hold.get("liveNode").isNotNull(),
                                is.or(expires.isNull(), is.greaterThan(expires, range.since())))));
            }
            if (last != null) {
                all.add(is.lessThanOrEqualTo(since, last.since()));
                all.add(is.or(is.lessThan(since, last.since()), is.lessThan(hold.get("id"), last.id())));
            }
            return is.and(all);
        };
    }
}
