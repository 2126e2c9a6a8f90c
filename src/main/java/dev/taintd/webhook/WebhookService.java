package dev.taintd.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.taintd.access.Caller;
import dev.taintd.model.Ref;
import dev.taintd.problem.ProblemException;
import dev.taintd.problem.Violation;
import dev.taintd.store.Feed;
import dev.taintd.store.Store;
import dev.taintd.store.draft.Draft;
import dev.taintd.store.feed.Gaps;
import dev.taintd.store.fleet.Kinds;
import dev.taintd.web.crud.ResourceService;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.Spelling;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

@Service
class WebhookService extends ResourceService<Webhook> {

    private static final int MAX_URL_LENGTH = 2048;
    private static final int MAX_BATCH_SIZE = 1000;
    private static final int MAX_TYPES = 256;

    private static final List<String> READ_ONLY = MetaInput.readOnly("secret", "missedEvents", "delivery");

    /** Stands in for a faulty URL until the body is refused. */
    private static final URI NO_URL = URI.create("about:blank");

    private final WebhookSettings settings;
    private final DeliveryRepository deliveries;

    private final Kinds kinds;
    private final Feed feed;

    WebhookService(WebhookSettings settings, DeliveryRepository deliveries, Store store, Feed feed, Kinds kinds) {
        super(Webhook.KIND, store);
        this.settings = settings;
        this.deliveries = deliveries;

        this.kinds = kinds;
        this.feed = feed;
    }

    @Override
    public Webhook read(Input in, Ref path) {
        Webhook webhook = new Webhook(
                MetaInput.meta(in, path),
                requireNonNullElse(in.get("url").required().parsed(WebhookService::url), NO_URL),
                in.get("types").list(MAX_TYPES, this::eventType),
                requireNonNullElse(in.get("batchSize").integer(1, MAX_BATCH_SIZE), 1),
                null,
                null,
                null);
        in.rejectOthers(READ_ONLY);
        return webhook;
    }

    @Override
    protected void requireWriter(Caller caller, Ref ref) {
        super.requireWriter(caller, ref);
        caller.requireAllNamespaces("write a webhook, which is sent the events of every namespace");
    }

    @Override
    protected int maxCount() {
        return Dispatcher.MAX_WEBHOOKS;
    }

    @Override
    protected Webhook admit(Draft draft, @Nullable Webhook stored, Webhook wanted) {
        if (!settings.allows(wanted.url())) {
            throw ProblemException.invalid("/url", WebhookSettings.refusal(wanted.url()));
        }
        return wanted;
    }

    /** A new subscription starts after its own event. Writing an old one ends its back-off, and enables it again. */
    @Override
    protected Webhook afterSave(Draft draft, @Nullable Webhook before, Webhook saved) {
        String uid = saved.meta().uid();
        if (before != null) {
            draft.alsoWrite(() -> deliveries.retryNow(uid));
            return saved;
        }
        Secret secret = Secret.random();
        long created = Long.parseLong(saved.meta().version());
        draft.alsoWrite(() -> deliveries.save(new Delivery(uid, secret, created)));
        return saved.revealing(secret);
    }

    @Override
    protected void afterDelete(Draft draft, Webhook deleted) {
        draft.alsoWrite(() -> deliveries.forget(deleted.meta().uid()));
    }

    @Override
    public List<Webhook> show(List<Webhook> stored) {
        Map<String, Delivery> byUid = deliveries.byWebhookUid();
        Store.View view = store.view();
        Gaps gaps = feed.gaps();
        return stored.stream()
                .map(webhook -> {
                    Delivery delivery = byUid.get(webhook.meta().uid());
                    return delivery == null
                            ? webhook
                            : webhook.showing(
                                    delivery.missedEvents(),
                                    delivery.status(view.position().number(), gaps, view.now()));
                })
                .toList();
    }

    /** A misspelt type would otherwise be a subscription that silently never fires. */
    private String eventType(Input in) {
        String type = in.required().text();
        if (kinds.eventTypes(type).findAny().isEmpty()) {
            in.fault(Spelling.unknown("event type", type, kinds.eventTypes()));
        }
        return type;
    }

    private static URI url(String text) {
        if (text.length() > MAX_URL_LENGTH) {
            throw new IllegalArgumentException("may have at most " + MAX_URL_LENGTH + " characters");
        }
        String complaint = " is not an http or https URL, such as https://hooks.example.com/taintd";
        try {
            URI url = new URI(text);
            if (requireNonNullElse(url.getRawAuthority(), "").contains("@")) {
                throw new IllegalArgumentException("may not hold a user or password; the signature identifies taintd");
            }
            boolean http = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            if (!http || Endpoint.of(url).isEmpty()) {
                throw new IllegalArgumentException(Violation.quote(text) + complaint);
            }
            if (url.getHost() == null && "https".equalsIgnoreCase(url.getScheme())) {
                throw new IllegalArgumentException(
                        "may have an underscore in its host only with http, as no certificate can name it");
            }
            return url;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(Violation.quote(text) + complaint, e);
        }
    }
}
