package dev.taintd.kubernetes.translation;

import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.JsonNode;

/** The name of an object that leaves it to the server. */
public final class GeneratedNames {

    private static final String SUFFIX_LETTERS = "bcdfghjklmnpqrstvwxz2456789";
    private static final int SUFFIX_LENGTH = 5;
    private static final int MAX_PREFIX_LENGTH = 58;

    private GeneratedNames() {}

    /** Its own name if it has one. */
    public static String of(JsonNode metadata) {
        String name = metadata.path("name").stringValue("");
        String prefix = metadata.path("generateName").stringValue("");
        if (!name.isEmpty() || prefix.isEmpty()) {
            return name;
        }
        StringBuilder generated = new StringBuilder(prefix.substring(0, Math.min(prefix.length(), MAX_PREFIX_LENGTH)));
        ThreadLocalRandom.current()
                .ints(SUFFIX_LENGTH, 0, SUFFIX_LETTERS.length())
                .forEach(index -> generated.append(SUFFIX_LETTERS.charAt(index)));
        return generated.toString();
    }
}
