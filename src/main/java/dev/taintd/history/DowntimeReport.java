package dev.taintd.history;

import dev.taintd.web.table.Listing;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;

@Schema(description = "How long nodes and devices were closed by NoSchedule and NoExecute holds, largest first.")
record DowntimeReport(Instant since, Instant until, List<Row> items) implements Listing<DowntimeReport.Row> {

    enum GroupBy {
        key,
        holder,
        node,
        label
    }

    @Schema(name = "Downtime")
    record Row(
            String name,

            @Schema(description = "Time under two holds on one node counts once.")
            long nodeSeconds,

            long holds,

            @Schema(description = "All that these holds evicted, also outside the range.")
            long evictions,

            @Schema(description = "Likewise for the holds on devices, summed over the devices.")
            long deviceSeconds) {}
}
