package dev.taintd.simulation;

/** A promise that taintd did not keep. */
final class Broken extends AssertionError {

    private static final long serialVersionUID = 1;

    private final String promise;

    private Broken(String promise, Object evidence) {
        super("Broken: " + promise + ". " + evidence);
        this.promise = promise;
    }

    static void unless(boolean kept, String promise, Object evidence) {
        if (!kept) {
            throw new Broken(promise, evidence);
        }
    }

    String promise() {
        return promise;
    }
}
