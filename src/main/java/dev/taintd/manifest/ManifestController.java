package dev.taintd.manifest;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.access.Role;
import dev.taintd.evaluation.Evaluations;
import dev.taintd.input.Json;
import dev.taintd.manifest.document.Limits;
import dev.taintd.manifest.translation.Legacy;
import dev.taintd.manifest.translation.Translator;
import dev.taintd.model.Syntax;
import dev.taintd.problem.ProblemType;
import dev.taintd.store.Call;
import dev.taintd.store.MemoryBudget;
import dev.taintd.store.Store;
import dev.taintd.web.Answer;
import dev.taintd.web.Answers;
import dev.taintd.web.LargeBodies;
import dev.taintd.web.Parameters;
import dev.taintd.web.Payload;
import dev.taintd.web.ProblemDocument;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ManifestController {

    private final Store store;
    private final Applier applier;
    private final Gate gate;
    private final LargeBodies largeBodies;
    private final MemoryBudget memory;

    ManifestController(Store store, Applier applier, Gate gate, LargeBodies largeBodies, MemoryBudget memory) {
        this.store = store;
        this.applier = applier;
        this.gate = gate;
        this.largeBodies = largeBodies;
        this.memory = memory;
    }

    @PostMapping("/v1/manifests")
    ApplyReport apply(
            Call call,
            @RequestParam @Nullable String namespace,
            @RequestParam(defaultValue = "false") boolean migrateLegacy,
            HttpServletRequest request)
            throws IOException {
        if (call.caller().role() == Role.VIEWER) {
            call.caller().requireOperator("apply manifests");
        }
        Translator translator = translator(call.caller(), namespace, migrateLegacy);
        try (LargeBodies.Permit permit = largeBodies.admit(request);
                MemoryBudget.Lease lease = memory.lease()) {
            Manifest manifest = ManifestReader.read(nonEmptyBody(request), ObjectKind.Use.APPLIED, translator, lease);
            return store.write(call, draft -> applier.apply(draft, manifest));
        }
    }

    /** It takes a Call so that dryRun is accepted; it never changes anything. */
    @PostMapping("/v1/manifests/evaluations")
    @Answer(GateReport.class)
    void evaluate(
            Call call,
            @RequestParam(defaultValue = "false") boolean check,
            @RequestParam @Nullable String fleet,
            @RequestParam @Nullable List<String> addTaint,
            @RequestParam @Nullable String labelSelector,
            @RequestParam @Nullable Long maxEvictions,
            @RequestParam @Nullable List<String> failOn,
            @RequestParam @Nullable String limit,
            @RequestParam @Nullable String namespace,
            @RequestParam(defaultValue = "false") boolean migrateLegacy,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        Caller caller = call.caller();
        caller.requireReader();
        int defaultLimit = Answers.prefersText(request) ? GateText.DEFAULT_LIMIT : Evaluations.DEFAULT_LIMIT;
        GateTerms terms = GateTerms.parse(
                fleet,
                requireNonNullElse(addTaint, List.of()),
                labelSelector,
                maxEvictions,
                requireNonNullElse(failOn, List.of()),
                (int) Parameters.number("limit", limit, 0, Integer.MAX_VALUE, defaultLimit));
        Translator translator = translator(caller, namespace, migrateLegacy);
        try (MemoryBudget.Lease lease = memory.lease()) {
            GateReport report;
            try (LargeBodies.Permit permit = largeBodies.admit(request)) {
                Manifest manifest = ManifestReader.read(
                        Payload.bytes(request, Limits.BODY_BYTES), ObjectKind.Use.EVALUATED, translator, lease);
                report = gate.judge(manifest, terms, caller, lease);
            }
            answer(report, check && !report.passed(), request, response);
        }
    }

    /** Streams the JSON: equal workloads share their verdicts in memory, so the text can be far larger than the report. */
    private static void answer(
            GateReport report, boolean refused, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        if (refused) {
            response.setStatus(ProblemType.CHECK_FAILED.status());
        }
        if (Answers.prefersText(request)) {
            Answers.writeText(response, GateText.of(report));
            return;
        }
        response.setContentType(refused ? MediaType.APPLICATION_PROBLEM_JSON_VALUE : MediaType.APPLICATION_JSON_VALUE);
        Json.MAPPER.writeValue(
                response.getOutputStream(),
                refused ? ProblemDocument.of(report.asRefusal(), request.getRequestURI()) : report);
    }

    /** An empty body comes from a command that failed before the pipe. */
    private static byte[] nonEmptyBody(HttpServletRequest request) throws IOException {
        byte[] body = Payload.bytes(request, Limits.BODY_BYTES);
        if (body.length == 0) {
            throw ProblemType.UNREADABLE.because("the body is empty");
        }
        return body;
    }

    private static Translator translator(Caller caller, @Nullable String namespace, boolean migrateLegacy) {
        return new Translator(
                namespace == null
                        ? caller.defaultNamespace()
                        : Parameters.parsed("namespace", namespace, Syntax.NAMESPACE::checked),
                migrateLegacy ? Legacy.MIGRATE : Legacy.WARN);
    }
}
