package dev.taintd.history;

import dev.taintd.web.table.TableLayout;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class HistoryTables {

    @Bean
    TableLayout<HoldRecord> holdTable() {
        return TableLayout.of(HoldRecord.class)
                .with("node", HoldRecord::node)
                .with("device", HoldRecord::device)
                .with("taint", HoldRecord::taint)
                .with("holder", HoldRecord::holder)
                .with("since", HoldRecord::since)
                .with("endedAt", HoldRecord::endedAt)
                .with("endedBy", HoldRecord::endedBy)
                .with("evictions", HoldRecord::evictions)
                .with("reason", HoldRecord::reason);
    }

    @Bean
    TableLayout<DowntimeReport.Row> downtimeTable() {
        return TableLayout.of(DowntimeReport.Row.class)
                .with("name", DowntimeReport.Row::name)
                .with("nodeSeconds", DowntimeReport.Row::nodeSeconds)
                .with("holds", DowntimeReport.Row::holds)
                .with("evictions", DowntimeReport.Row::evictions)
                .with("deviceSeconds", DowntimeReport.Row::deviceSeconds);
    }
}
