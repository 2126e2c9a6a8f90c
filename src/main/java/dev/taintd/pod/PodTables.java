package dev.taintd.pod;

import dev.taintd.model.Countdown;
import dev.taintd.model.PodStatus;
import dev.taintd.rules.Countdowns;
import dev.taintd.web.table.TableLayout;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class PodTables {

    @Bean
    TableLayout<PodView> podTableLayout() {
        return TableLayout.of(PodView.class)
                .with("namespace", view -> view.pod().namespace())
                .with("name", view -> view.pod().name())
                .with("phase", view -> view.pod().status().phase())
                .with("node", view -> view.pod().status().nodeName())
                .with("evictAt", view -> view.pod().status().evictAt())
                .with("heldBy", view -> view.pod().status().heldBy())
                .with("why", PodTables::why);
    }

    private static @Nullable Object why(PodView view) {
        PodStatus status = view.pod().status();
        Countdown soonest = Countdowns.soonest(status.countdowns());
        return status.disruption() != null
                ? status.disruption().message()
                : soonest != null ? soonest.taint() : view.pendingReason();
    }
}
