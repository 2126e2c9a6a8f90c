package dev.taintd.benchmark;

import java.util.Locale;

final class Figures {

    private Figures() {}

    static double seconds(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }

    static void report(String figure, double value) {
        System.out.printf(Locale.ROOT, "figure: %-100s %10.2f%n", figure, value);
    }
}
