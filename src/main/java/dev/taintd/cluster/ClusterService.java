package dev.taintd.cluster;

import dev.taintd.access.Caller;
import java.util.List;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

@Service
public class ClusterService {

    private final ClusterSettings settings;
    private final ClusterTable table;

    ClusterService(ClusterSettings settings, ClusterTable table) {
        this.settings = settings;
        this.table = table;
    }

    /** The mode is that of the replica which holds the lease, since its settings may differ from this one's. */
    public ClusterStatus status(Caller reader) {
        ClusterTable.Row row = table.read();
        ClusterReport report = row.report();
        if (report == null || !row.leased()) {
            String error =
                    settings.mode() == ClusterSettings.Mode.OFF ? null : "no replica holds the connector's lease";
            return new ClusterStatus(settings.mode(), false, row.lastSyncedAt(), error, List.of(), List.of());
        }
        UnaryOperator<List<ClusterFault>> seen =
                faults -> faults.stream().map(fault -> fault.seenBy(reader)).toList();
        return new ClusterStatus(
                report.mode(),
                report.connected(),
                row.lastSyncedAt(),
                report.lastError(),
                seen.apply(report.untranslated()),
                seen.apply(report.refused()));
    }
}
