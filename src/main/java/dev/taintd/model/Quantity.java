package dev.taintd.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.problem.Violation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An amount in Kubernetes' notation, such as 500m or 1.5Gi. It keeps its spelling and is compared by value. */
public final class Quantity implements Comparable<Quantity> {

    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";
    public static final String PODS = "pods";

    private static final Pattern FORM = Pattern.compile(
            "([+-]?(?:[0-9]{1,40}(?:\\.[0-9]{0,40})?|\\.[0-9]{1,40}))(?:([KMGTPE])i|[eE]([+-]?[0-9]{1,3})|([numkMGTPE]))?");
    private static final BigDecimal MAX_VALUE = BigDecimal.valueOf(Long.MAX_VALUE);

    /** A fleet repeats the same few amounts, and parsing them is a quarter of the work of reading a pod. */
    private static final Cache<String, Quantity> PARSED =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();

    private final String text;
    private final BigDecimal value;
    private final long units;
    private final long millis;

    private Quantity(String text, BigDecimal value) {
        this.text = text;
        this.value = value.stripTrailingZeros();
        this.units = roundUp(value);
        this.millis = roundUp(value.movePointRight(3));
    }

    /** @throws IllegalArgumentException with a message for the user */
    @JsonCreator
    public static Quantity parse(String text) {
        return PARSED.get(text, Quantity::parseAnew);
    }

    private static Quantity parseAnew(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    Violation.quote(text) + " is not a quantity from 0 to 2^63-1, such as 2, 500m, 1.5Gi or 1e9");
        }
        BigDecimal value = new BigDecimal(form.group(1));
        if (form.group(2) != null) {
            value = value.multiply(BigDecimal.valueOf(1024).pow("KMGTPE".indexOf(form.group(2)) + 1));
        } else if (form.group(3) != null) {
            value = value.scaleByPowerOfTen(Integer.parseInt(form.group(3)));
        } else if (form.group(4) != null) {
            value = value.scaleByPowerOfTen(3 * ("num kMGTPE".indexOf(form.group(4)) - 3));
        }
        if (value.signum() < 0 || value.compareTo(MAX_VALUE) > 0) {
            throw new IllegalArgumentException(
                    Violation.quote(text) + " is out of range: a quantity lies between 0 and 2^63-1");
        }
        return new Quantity(text, value.setScale(9, RoundingMode.CEILING));
    }

    /** The whole number that the scheduler counts in: millicores for cpu, units for anything else. */
    public long amountOf(String resource) {
        return resource.equals(CPU) ? millis : units;
    }

    /** The way back from {@link #amountOf}, for messages. */
    public static String format(String resource, long amount) {
        if (resource.equals(CPU)) {
            return amount % 1000 == 0 ? Long.toString(amount / 1000) : amount + "m";
        }
        int power = amount == 0 || !resource.equals(MEMORY) ? 0 : Long.numberOfTrailingZeros(amount) / 10;
        return (amount >> (10 * power)) + (power == 0 ? "" : "KMGTPE".charAt(power - 1) + "i");
    }

    public Quantity plus(Quantity other) {
        BigDecimal sum = value.add(other.value).min(MAX_VALUE).stripTrailingZeros();
        return new Quantity(sum.toPlainString(), sum);
    }

    private static long roundUp(BigDecimal amount) {
        return amount.setScale(0, RoundingMode.CEILING).min(MAX_VALUE).longValueExact();
    }

    @Override
    public int compareTo(Quantity other) {
        return value.compareTo(other.value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Quantity quantity && compareTo(quantity) == 0;
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return text;
    }
}
