package dev.taintd.kubernetes.apply;

import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Impact;
import dev.taintd.model.Written;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param applied in the order of the body, and then what was pruned */
record ApplyReport(
        List<Applied> applied,
        List<Skipped> skipped,
        List<Notice> warnings,

        @Schema(description = "Present if it touches a running pod.") @Nullable
        Impact impact) {

    record Applied(String kind, @Nullable String namespace, String name, Written.Result result) {}
}
