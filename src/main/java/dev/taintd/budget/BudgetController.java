package dev.taintd.budget;

import dev.taintd.web.crud.ResourceController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/namespaces/{namespace}/disruption-budgets")
class BudgetController extends ResourceController<DisruptionBudget> {

    BudgetController(BudgetService budgets) {
        super(budgets);
    }
}
