package dev.taintd.event;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.store.feed.EventSearch;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Spelling;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters that narrow the feed. */
record EventQuery(
        @Parameter(description = "Only events of these types, such as `dev.taintd.pod.evicted` or `dev.taintd.pod.*`.")
        @Nullable
        Set<String> type,

        @Parameter(description = "Only events of these nodes and of their pods.") @Nullable
        Set<String> node,

        @Parameter(description = "Only events of this namespace.") @Nullable
        Set<String> namespace,

        @Parameter(description = "Only events with these subjects: a name, or `namespace/name`.") @Nullable
        Set<String> subject,

        @Parameter(description = "Only what these callers did; `taintd` is its own background work.") @Nullable
        Set<String> actor,

        @Parameter(description = "Only events at this time or later.") @Nullable
        String since,

        @Parameter(description = "Only events at this time or earlier.") @Nullable
        String until) {

    EventFilter toFilter(Caller caller, Kinds kinds) {
        caller.requireReaderOfAll(all(namespace));
        for (String wanted : all(type)) {
            if (kinds.eventTypes(wanted).findAny().isEmpty()) {
                throw ProblemType.BAD_PARAMETER.because(
                        "type: " + Spelling.unknown("event type", wanted, kinds.eventTypes()));
            }
        }
        return new EventFilter(
                all(type).stream().flatMap(kinds::eventTypes).collect(Collectors.toSet()),
                all(node),
                all(namespace),
                caller.namespaces(),
                new EventSearch(all(subject), all(actor), Parameters.range(since, until)));
    }

    private static Set<String> all(@Nullable Set<String> given) {
        return requireNonNullElse(given, Set.of());
    }
}
