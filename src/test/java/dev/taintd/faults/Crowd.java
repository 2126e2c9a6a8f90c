package dev.taintd.faults;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Callers who all call at once, each on a thread of its own. */
final class Crowd {

    private Crowd() {}

    static <T> List<T> of(int size, IntFunction<T> call) {
        return outcomes(start(size, call));
    }

    static <T> List<CompletableFuture<T>> start(int size, IntFunction<T> call) {
        return IntStream.range(0, size)
                .mapToObj(number -> inBackground(() -> call.apply(number)))
                .toList();
    }

    static <T> List<T> outcomes(List<CompletableFuture<T>> calls) {
        return calls.stream().map(CompletableFuture::join).toList();
    }

    static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, work -> new Thread(work).start());
    }
}
