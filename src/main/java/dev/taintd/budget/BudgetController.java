package dev.taintd.budget;

import dev.taintd.web.Guarded;
import dev.taintd.web.crud.GuardedResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@Guarded
@RestController
@RequestMapping("/v1/namespaces/{namespace}/disruption-budgets")
class BudgetController extends GuardedResourceController<DisruptionBudget> {

    BudgetController(BudgetService budgets) {
        super(budgets);
    }
}
