package dev.taintd.webhook;

import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/webhooks")
class WebhookController extends ResourceController<Webhook> {

    WebhookController(WebhookService webhooks) {
        super(webhooks);
    }
}
