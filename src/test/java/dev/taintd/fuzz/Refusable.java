package dev.taintd.fuzz;

import java.util.Optional;
import java.util.function.Function;

final class Refusable {

    private Refusable() {}

    /** Empty if the parser refuses the text itself. A subclass, such as NumberFormatException, is a leak. */
    static <T> Optional<T> parse(String text, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(text));
        } catch (IllegalArgumentException refusal) {
            if (refusal.getClass() != IllegalArgumentException.class) {
                throw refusal;
            }
            return Optional.empty();
        }
    }
}
