package dev.taintd.job;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.taintd.store.jdbc.Outages;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Keeps one bad row from stopping a background job: a batch that fails is halved until its first item fails alone. */
@Component
public class Batches {
    private static final Logger LOG = LoggerFactory.getLogger(Batches.class);

    private final Cache<String, Boolean> logged = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    /**
     * @param items not empty; an item's {@code toString} names it in the log
     * @param work its result must say how far it got, as it may be given only the first few items
     * @param skipped the result for passing over the first item
     */
    public <T, R> R attempt(List<T> items, Function<List<T>, R> work, Function<T, R> skipped) {
        try {
            return work.apply(items);
        } catch (RuntimeException failure) {
            if (Outages.isTemporary(failure)) {
                throw failure;
            }
            if (items.size() > 1) {
                return attempt(items.subList(0, items.size() / 2), work, skipped);
            }
            if (logged.asMap().putIfAbsent(items.get(0).toString(), true) == null) {
                LOG.error("Passing over {}, and trying it again later", items.get(0), failure);
            }
            return skipped.apply(items.get(0));
        }
    }
}
