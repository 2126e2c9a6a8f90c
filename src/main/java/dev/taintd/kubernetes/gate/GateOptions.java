package dev.taintd.kubernetes.gate;

import dev.taintd.access.Guards;
import dev.taintd.model.Selector;
import dev.taintd.model.Taint;
import dev.taintd.model.Warning;
import dev.taintd.problem.ProblemType;
import dev.taintd.web.Parameters;
import dev.taintd.web.input.Spelling;
import dev.taintd.web.input.TaintInput;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an evaluation's query string asks for.
 *
 * @param storedFleet the stored fleet is meant, so a body without Nodes is no slip
 * @param labelSelector narrows the nodes that get the taints; null for all
 * @param limit how many nodes each evaluation lists
 */
record GateOptions(
        boolean storedFleet,
        List<Taint> addTaints,
        @Nullable Selector labelSelector,
        Guards guards,
        Set<Warning.Code> failOn,
        int limit) {

    private enum Fleet {
        stored
    }

    public static GateOptions parse(
            @Nullable String fleet,
            List<String> addTaint,
            @Nullable String labelSelector,
            Guards guards,
            List<String> failOn,
            int limit) {
        if (labelSelector != null && addTaint.isEmpty()) {
            throw ProblemType.BAD_PARAMETER.because("labelSelector narrows addTaint, which is missing");
        }
        return new GateOptions(
                fleet != null && constant("fleet", fleet, Fleet.values()) == Fleet.stored,
                addTaint.stream()
                        .map(taint -> Parameters.parsed("addTaint", taint, TaintInput.NODE::parse))
                        .toList(),
                labelSelector == null ? null : Parameters.parsed("labelSelector", labelSelector, Selector::parse),
                guards,
                // Spring splits a comma list only when the parameter is given once.
                failOn.stream()
                        .flatMap(codes -> Stream.of(codes.split(",", -1)))
                        .map(code -> constant("failOn", code, Warning.Code.values()))
                        .collect(Collectors.toSet()),
                limit);
    }

    private static <E extends Enum<E>> E constant(String parameter, String word, E[] allowed) {
        return Parameters.parsed(parameter, word, text -> Spelling.constant(text, List.of(allowed)));
    }
}
