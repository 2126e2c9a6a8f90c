package dev.taintd.budget;

import dev.taintd.resource.ResourceController;
import dev.taintd.store.Store;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces/{namespace}/disruption-budgets")
@Tag(name = "Disruption budgets")
class BudgetController extends ResourceController<DisruptionBudget> {

    BudgetController(Store store, Budgets budgets) {
        super(store, budgets);
    }
}
