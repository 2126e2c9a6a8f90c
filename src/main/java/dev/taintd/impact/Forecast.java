package dev.taintd.impact;

import dev.taintd.model.Impact;
import dev.taintd.model.Pod;
import java.util.List;

/** A command's impact with nothing hidden, and what it rests on. */
public final class Forecast {

    private final Impact impact;
    private final List<Victim> victims;
    private final List<Pod> replacements;
    private final long leftToDrains;

    /** @param replacements where the victims would land, if that was asked */
    Forecast(Impact impact, List<Victim> victims, List<Pod> replacements, long leftToDrains) {
        this.leftToDrains = leftToDrains;
        this.impact = impact;
        this.victims = victims;
        this.replacements = replacements;
    }

    public Impact impact() {
        return impact;
    }

    /** In the order of the impact's evictions. They may be {@linkplain dev.taintd.store.pod.PodClass outlines}. */
    public List<Pod> victimPods() {
        return victims.stream().map(Victim::pod).toList();
    }

    List<Victim> victims() {
        return victims;
    }

    List<Pod> replacements() {
        return replacements;
    }

    /** How many further pods run on the nodes that the command makes join a standing drain. */
    long leftToDrains() {
        return leftToDrains;
    }
}
