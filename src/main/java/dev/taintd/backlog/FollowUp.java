package dev.taintd.backlog;

import dev.taintd.store.draft.Draft;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What a change does to pods or nodes, which may be too many for its own turn. The {@link Backlog} stores its
 * <em>subjects</em>, such as node names, and later asks for their <em>items</em>, such as those nodes' pods.
 */
public interface FollowUp {

    /** @param order grows from page to page */
    record Item(long order, String key) {}

    /** @param items as many as one turn should take */
    record Page(List<Item> items, boolean more) {

        /** For subjects that are their own items. */
        public static Page of(List<String> subjects, long after) {
            return new Page(
                    IntStream.range((int) after + 1, subjects.size())
                            .mapToObj(index -> new Item(index, subjects.get(index)))
                            .toList(),
                    false);
        }
    }

    /** Stored in the backlog, so it never changes. */
    String task();

    /** Does all of it in the change's own turn. False if it is too much for that. */
    boolean applyAtOnce(Draft draft, List<String> subjects);

    /**
     * Runs outside the lane.
     *
     * @param subjects some of those of one change
     * @param position of that change
     * @param after the order of the last item that is done
     */
    Page find(List<String> subjects, long position, long after);

    /**
     * Runs in a turn of its own. It must be safe to repeat: after a crash, another replica starts over.
     *
     * @return false if the turn filled up first, to be called again for the same items
     */
    boolean apply(Draft draft, List<String> keys);

    /** Runs outside the lane, just before the turn, and may read ahead for it. Gives that turn's {@link #apply}. */
    default Predicate<Draft> prepare(List<String> keys) {
        return draft -> apply(draft, keys);
    }
}
