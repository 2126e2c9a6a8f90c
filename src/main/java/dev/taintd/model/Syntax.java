package dev.taintd.model;

import dev.taintd.problem.Violation;
import java.util.Locale;
import java.util.stream.Stream;

/** Kubernetes' grammar for names, keys and values. */
public enum Syntax {
    /** The name of a node, pod or any other resource. */
    NAME(
            "at most 253 lower-case letters, digits, '-' and '.', each dotted part starting and ending with a letter or digit") {
        @Override
        public boolean accepts(String text) {
            if (text.length() > 253) {
                return false;
            }
            int start = 0;
            for (int dot = text.indexOf('.'); dot >= 0; dot = text.indexOf('.', start)) {
                if (!isWord(text, start, dot, false)) {
                    return false;
                }
                start = dot + 1;
            }
            return isWord(text, start, text.length(), false);
        }
    },
    NAMESPACE("at most 63 lower-case letters, digits and '-', starting and ending with a letter or digit") {
        @Override
        public boolean accepts(String text) {
            return text.length() <= 63 && isWord(text, 0, text.length(), false);
        }
    },
    /** The key of a label, taint or toleration, or a resource's name. */
    KEY(
            "1 to 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit, optionally after a prefix such as 'example.com/'") {
        @Override
        public boolean accepts(String text) {
            int slash = text.indexOf('/');
            String name = text.substring(slash + 1);
            return !name.isEmpty() && VALUE.accepts(name) && (slash < 0 || NAME.accepts(text.substring(0, slash)));
        }
    },
    VALUE("empty, or at most 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit") {
        @Override
        public boolean accepts(String text) {
            return text.isEmpty() || (text.length() <= 63 && isWord(text, 0, text.length(), true));
        }
    },
    KEY_PREFIX("the beginning of a taint's key, such as 'gpu.example.com/'") {
        @Override
        public boolean accepts(String text) {
            return Stream.of("", "a", "/a", "a/a").anyMatch(rest -> KEY.accepts(text + rest));
        }
    },
    /** An identity that the caller chooses. */
    UID("at most 128 letters, digits, '-', '_' and '.', starting and ending with a letter or digit") {
        @Override
        public boolean accepts(String text) {
            return text.length() <= 128 && isWord(text, 0, text.length(), true);
        }
    };

    private final String allowed;

    Syntax(String allowed) {
        this.allowed = allowed;
    }

    public abstract boolean accepts(String text);

    /** @throws IllegalArgumentException with a message for the user */
    public String checked(String text) {
        if (!accepts(text)) {
            throw new IllegalArgumentException(complaint(text));
        }
        return text;
    }

    public String complaint(String text) {
        return Violation.quote(text) + " is not a valid "
                + name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": it must be " + allowed;
    }

    private static boolean isWord(String text, int start, int end, boolean relaxed) {
        for (int at = start; at < end; at++) {
            char c = text.charAt(at);
            boolean alphanumeric =
                    (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (relaxed && c >= 'A' && c <= 'Z');
            boolean separator = c == '-' || (relaxed && (c == '_' || c == '.'));
            if (!alphanumeric && !(separator && at > start && at < end - 1)) {
                return false;
            }
        }
        return end > start;
    }
}
