package dev.taintd.kubernetes.api.reading;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Meta;
import dev.taintd.model.Ref;
import dev.taintd.model.Selector;
import dev.taintd.store.feed.EventFilter;
import dev.taintd.web.Parameters;
import dev.taintd.web.RequestArgumentResolver;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which objects a list or a watch is about.
 *
 * @param namespace null for all that the caller sees
 */
public record Selection(Caller caller, @Nullable String namespace, Selector labels, FieldSelector fields) {

    public static Selection of(HttpServletRequest request, Source<?> source, Ref path) {
        String labels = requireNonNullElse(request.getParameter("labelSelector"), "");
        String fields = requireNonNullElse(request.getParameter("fieldSelector"), "");
        Selection selection = new Selection(
                RequestArgumentResolver.caller(request),
                path.namespace(),
                labels.isBlank() ? Selector.EVERYTHING : Parameters.parsed("labelSelector", labels, Selector::parse),
                Parameters.parsed(
                        "fieldSelector",
                        path.name().isEmpty() ? fields : FieldSelector.NAME + "=" + path.name() + "," + fields,
                        text -> FieldSelector.parse(text, source.fields().keySet())));
        source.requireReader(selection);
        return selection;
    }

    public @Nullable String name() {
        return fields.pinned(FieldSelector.NAME);
    }

    public EventFilter eventsOf(Set<String> types) {
        return EventFilter.ofTypes(types).inNamespace(namespace).seeingOnly(caller.namespaces());
    }

    /** All that can be told without knowing the kind. */
    boolean mayPick(Meta meta) {
        return caller.sees(meta.namespace())
                && (namespace == null || namespace.equals(meta.namespace()))
                && fields.accepts(FieldSelector.NAME, meta.name())
                && fields.accepts(FieldSelector.NAMESPACE, requireNonNullElse(meta.namespace(), ""))
                && labels.matches(meta.labels());
    }

    <T> boolean picks(Source<T> source, T item) {
        return mayPick(source.meta(item))
                && fields.terms().stream().allMatch(term -> {
                    Function<T, String> field = source.fields().get(term.field());
                    return field == null || term.accepts(field.apply(item));
                });
    }

    /** Whether an object can enter or leave it by being changed. */
    boolean dependsOnState() {
        return !labels.requirements().isEmpty()
                || fields.terms().stream().anyMatch(term -> !term.field().startsWith("metadata."));
    }
}
