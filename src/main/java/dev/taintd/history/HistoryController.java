package dev.taintd.history;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Selector;
import dev.taintd.model.Syntax;
import dev.taintd.model.TimeRange;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Page;
import dev.taintd.web.Paging;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Spelling;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HistoryController {

    record HoldQuery(
            @Parameter(description = "Only holds on these nodes and their devices.") @Nullable
            Set<String> node,

            @Parameter(description = "Only taints with these keys.") @Nullable
            Set<String> key,

            @Parameter(description = "Only holds of these holders.") @Nullable
            Set<String> holder,

            @Parameter(description = "Only holds that were in force at this time or later.") @Nullable
            String since,

            @Parameter(description = "Only holds that were in force at this time or earlier.") @Nullable
            String until,

            @Parameter(description = "Only holds that were in force at exactly this time.") @Nullable
            String at) {

        HoldFilter toFilter() {
            Instant moment = Parameters.time("at", at);
            if (moment != null && (since != null || until != null)) {
                throw ProblemType.BAD_PARAMETER.because("at: give either it, or since and until");
            }
            return new HoldFilter(
                    requireNonNullElse(node, Set.of()),
                    requireNonNullElse(key, Set.of()),
                    requireNonNullElse(holder, Set.of()),
                    moment == null ? Parameters.range(since, until) : new TimeRange(moment, moment));
        }
    }

    private final HistoryService history;

    HistoryController(HistoryService history) {
        this.history = history;
    }

    @Operation(
            operationId = "listHoldHistory",
            summary = "List holds, live and ended, newest first",
            description = "With `at` it tells what was closed at that time, by whom, and how many pods that evicted.",
            parameters = @Parameter(name = "labelSelector", hidden = true))
    @GetMapping("/v1/holds")
    Page<HoldRecord> holds(
            Caller caller,
            Paging paging,
            @ParameterObject HoldQuery query,
            @Parameter(description = "True adds `total`.") @RequestParam(defaultValue = "false") boolean count) {
        if (!paging.selector().equals(Selector.EVERYTHING)) {
            throw ProblemType.BAD_PARAMETER.because(
                    "labelSelector: the history keeps no labels; name the nodes with node=");
        }
        return history.holds(caller, query.toFilter(), paging, count);
    }

    @Operation(
            operationId = "reportDowntime",
            summary = "Report how many node-seconds each cause cost",
            description = "With `Accept: text/csv` or `text/plain` the answer is a table.")
    @GetMapping("/v1/reports/downtime")
    DowntimeReport downtime(
            Caller caller,
            @Parameter(description = "By default 30 days before `until`.") @RequestParam @Nullable String since,
            @Parameter(description = "By default now.") @RequestParam @Nullable String until,
            @Parameter(description = "`key`, `holder`, `node` or `label`.") @RequestParam(defaultValue = "key")
                    String groupBy,
            @Parameter(description = "With `groupBy=label`, the key of a node label, such as `rack`.")
                    @RequestParam
                    @Nullable
                    String label) {
        DowntimeReport.GroupBy by = Parameters.parsed(
                "groupBy", groupBy, text -> Spelling.constant(text, List.of(DowntimeReport.GroupBy.values())));
        if ((by == DowntimeReport.GroupBy.label) != (label != null)) {
            throw ProblemType.BAD_PARAMETER.because(
                    "label: give it together with groupBy=label, as in groupBy=label&label=rack");
        }
        return history.downtime(
                caller,
                Parameters.range(since, until),
                by,
                label == null ? "" : Parameters.parsed("label", label, Syntax.KEY::checked));
    }
}
