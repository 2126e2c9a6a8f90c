package dev.taintd.webhook;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/webhooks")
@Tag(name = "Webhooks")
class WebhookController extends ResourceController<Webhook> {

    WebhookController(Store store, Webhooks webhooks) {
        super(store, webhooks);
    }
}
