package dev.taintd.drain;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.model.PodTemplate;
import dev.taintd.model.Syntax;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.PodInput;
import dev.taintd.web.input.TaintInput;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "DrainVerify",
        description = "The pod that tests each node before it opens.",
        requiredProperties = {"namespace", "template"})
record VerifySpec(
        String namespace,

        @Schema(description = "A test that runs for longer has failed. By default 3600.")
        long timeoutSeconds,

        PodTemplate template) {

    static final long DEFAULT_TIMEOUT_SECONDS = 3600;

    static @Nullable VerifySpec read(Input in) {
        if (!in.written()) {
            return null;
        }
        Input template = in.get("template").required();
        VerifySpec verify = new VerifySpec(
                in.get("namespace").required().text(Syntax.NAMESPACE),
                requireNonNullElse(in.get("timeoutSeconds").number(1, TaintInput.MAX_SECONDS), DEFAULT_TIMEOUT_SECONDS),
                PodInput.template(template));
        if (verify.template.spec().group() != null) {
            template.get("group").fault("would tie one node's test to the others'; leave it out");
        }
        in.rejectOthers();
        return verify;
    }
}
