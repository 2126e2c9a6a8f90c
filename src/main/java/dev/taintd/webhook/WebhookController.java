package dev.taintd.webhook;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/webhooks")
class WebhookController extends ResourceController<Webhook> {

    WebhookController(Store store, Webhooks webhooks) {
        super(store, webhooks);
    }
}
