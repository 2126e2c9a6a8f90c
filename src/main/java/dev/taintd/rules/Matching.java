package dev.taintd.rules;

import dev.taintd.model.Requirement;
import dev.taintd.model.Taint;
import dev.taintd.model.Toleration;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether a toleration covers a taint, and which one counts. */
public final class Matching {

    private static final Pattern CANONICAL_INTEGER = Pattern.compile("0|-?[1-9][0-9]*");

    private Matching() {}

    public static boolean covers(Toleration toleration, Taint taint) {
        return coversEffect(toleration, taint) && toleration.coversKey(taint.key()) && coversValue(toleration, taint);
    }

    /** On a node, the first match decides. */
    public static @Nullable Toleration first(List<Toleration> tolerations, Taint taint) {
        for (Toleration toleration : tolerations) {
            if (covers(toleration, taint)) {
                return toleration;
            }
        }
        return null;
    }

    /** On a device, a match without seconds decides, and failing that the shortest. */
    public static @Nullable Toleration forDevice(List<Toleration> tolerations, Taint taint) {
        return tolerations.stream()
                .filter(toleration -> covers(toleration, taint))
                .min(Comparator.comparing(
                        Toleration::tolerationSeconds, Comparator.nullsFirst(Comparator.naturalOrder())))
                .orElse(null);
    }

    /** What Gt and Lt compare: a 64-bit integer in its only spelling; otherwise null. */
    public static @Nullable Long number(String text) {
        return CANONICAL_INTEGER.matcher(text).matches() ? Requirement.integer(text) : null;
    }

    static boolean coversEffect(Toleration toleration, Taint taint) {
        return toleration.effect() == null || toleration.effect() == taint.effect();
    }

    static boolean coversValue(Toleration toleration, Taint taint) {
        return switch (toleration.operator()) {
            case Exists, Prefix -> true;
            case Equal -> toleration.value().equals(taint.value());
            case Gt -> compare(taint, toleration) > 0;
            case Lt -> compare(taint, toleration) < 0;
        };
    }

    /** 0 when either side is no number, so that neither Gt nor Lt holds. */
    private static int compare(Taint taint, Toleration toleration) {
        Long value = number(taint.value());
        Long bound = number(toleration.value());
        return value == null || bound == null ? 0 : Long.compare(value, bound);
    }
}
