package dev.taintd.kubernetes.apply;

import dev.taintd.kubernetes.manifest.Notice;
import dev.taintd.kubernetes.manifest.Skipped;
import dev.taintd.model.Written;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param applied in the order of the body */
record ApplyReport(List<Applied> applied, List<Skipped> skipped, List<Notice> warnings) {

    record Applied(String kind, @Nullable String namespace, String name, Written.Result result) {}
}
