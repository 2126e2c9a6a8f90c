package dev.taintd.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.TimeRange;
import dev.taintd.model.Times;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Searches;
import dev.taintd.store.node.HoldEntity;
import dev.taintd.store.node.HoldRepository;
import dev.taintd.web.Page;
import dev.taintd.web.PagesInFlight;
import dev.taintd.web.Paging;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.domain.Specification;
import org.springframework.stereotype.Service;

@Service
class HistoryService {

    private static final Duration DEFAULT_RANGE = Duration.ofDays(30);
    private static final int MAX_ROWS = 50_000;

    private final Searches searches;
    private final HoldRepository holds;
    private final PagesInFlight pages;

    HistoryService(Searches searches, HoldRepository holds, PagesInFlight pages) {
        this.searches = searches;
        this.holds = holds;
        this.pages = pages;
    }

    Page<HoldRecord> holds(Caller caller, HoldFilter filter, Paging paging, boolean count) {
        caller.requireReader();
        Specification<HoldEntity> wanted = filter.after(paging.after(HoldFilter.PageKey.class));
        Page<HoldRecord> page = searches.run(head -> paging.cut(
                        holds.findBy(
                                wanted,
                                query -> query.sortBy(Sort.by(Sort.Direction.DESC, "since", "id"))
                                        .limit(paging.limit() + 1)
                                        .all()),
                        last -> new HoldFilter.PageKey(last.since(), last.id()),
                        head.position())
                .map(rows -> rows.stream().map(HoldRecord::of).toList())
                .withTotal(count ? holds.count(filter.after(null)) : null));
        pages.hold(page.items().size() * 500L);
        return page;
    }

    /** Time that is still to come is not counted. */
    DowntimeReport downtime(Caller caller, TimeRange range, DowntimeReport.GroupBy groupBy, String label) {
        caller.requireReader();
        DowntimeReport report = searches.run(head -> {
            Instant until = requireNonNull(Times.earlier(head.now(), range.until()));
            Instant since = requireNonNullElse(range.since(), until.minus(DEFAULT_RANGE));
            return since.isAfter(until)
                    ? new DowntimeReport(since, since, List.of())
                    : new DowntimeReport(
                            since,
                            until,
                            holds.downtime(groupBy.name(), label, since, until, MAX_ROWS + 1).stream()
                                    .map(row -> new DowntimeReport.Row(
                                            row.name(),
                                            row.nodeSeconds(),
                                            row.holds(),
                                            row.evictions(),
                                            row.deviceSeconds()))
                                    .toList());
        });
        if (report.items().size() > MAX_ROWS) {
            throw ProblemType.BAD_PARAMETER.because("groupBy: the report would have more than " + MAX_ROWS
                    + " rows; narrow the range, or group by key");
        }
        pages.hold(report.items().size() * 200L);
        return report;
    }
}
