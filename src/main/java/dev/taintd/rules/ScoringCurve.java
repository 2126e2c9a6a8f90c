package dev.taintd.rules;

import dev.taintd.problem.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The broken line of RequestedToCapacityRatio, from utilization in percent to a score. */
public record ScoringCurve(List<Point> points) {

    public record Point(int utilization, int score) {}

    private static final Pattern POINT = Pattern.compile("\\s*([0-9]{1,3})\\s*:\\s*([0-9]{1,3})\\s*");

    /** @throws IllegalArgumentException with a message for the operator */
    public static ScoringCurve parse(String text) {
        List<Point> points = new ArrayList<>();
        for (String part : text.split(",", -1)) {
            Matcher written = POINT.matcher(part);
            Point point = written.matches()
                    ? new Point(Integer.parseInt(written.group(1)), Integer.parseInt(written.group(2)))
                    : null;
            int previous = points.isEmpty() ? -1 : points.get(points.size() - 1).utilization();
            if (point == null || point.utilization() <= previous || point.utilization() > 100 || point.score() > 10) {
                throw new IllegalArgumentException(
                        Violation.quote(part)
                                + " does not fit a shape: write utilization:score pairs such as 0:0,100:10, with utilizations rising from 0 to 100 and scores from 0 to 10");
            }
            points.add(point);
        }
        return new ScoringCurve(List.copyOf(points));
    }

    /** From 0 to 100. */
    int scoreAt(int utilization) {
        Point from = points.get(0);
        if (utilization <= from.utilization()) {
            return 10 * from.score();
        }
        for (Point to : points) {
            if (utilization <= to.utilization()) {
                int rise = 10 * (to.score() - from.score());
                return 10 * from.score()
                        + rise * (utilization - from.utilization()) / (to.utilization() - from.utilization());
            }
            from = to;
        }
        return 10 * from.score();
    }
}
