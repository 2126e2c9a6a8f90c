package dev.taintd;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.taintd.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyEmitter;
import org.springframework.web.servlet.mvc.method.annotation.StreamingResponseBody;

class ArchitectureTest {

    private static final JavaClasses TAINTD = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.taintd");

    /** As docs/architecture.md draws them, from the top. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("kubernetes", "ops", "local"),
            List.of(
                    "batch",
                    "drain",
                    "history",
                    "alert",
                    "workload",
                    "health",
                    "taintrule",
                    "evaluation",
                    "webhook",
                    "event",
                    "housekeeping",
                    "pod",
                    "node",
                    "impact",
                    "backlog",
                    "placement",
                    "eviction",
                    "budget",
                    "owner",
                    "cluster",
                    "admission"),
            List.of("web", "job"),
            List.of("store"),
            List.of("rules", "model", "json", "problem", "access"));

    @Test
    void everyPackageIsInALayerAndUsesNoneAboveIt() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        List<String> above = new ArrayList<>();
        for (List<String> layer : LAYERS) {
            String name = layer.toString();
            var users = layers.layer(name)
                    .definedBy(layer.stream()
                            .map(one -> "dev.taintd." + one + "..")
                            .toArray(String[]::new))
                    .whereLayer(name);
            layers = above.isEmpty()
                    ? users.mayNotBeAccessedByAnyLayer()
                    : users.mayOnlyBeAccessedByLayers(above.toArray(String[]::new));
            above.add(name);
        }
        layers.ensureAllClassesAreContainedInArchitectureIgnoring("dev.taintd").check(TAINTD);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.taintd.(*)..").should().beFreeOfCycles().check(TAINTD);
        slices().matching("dev.taintd.(**)").should().beFreeOfCycles().check(TAINTD);
    }

    @Test
    void controllersLeaveTheStoreToTheirServices() {
        noClasses()
                .that()
                .areAnnotatedWith(RestController.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Store.class)
                .check(TAINTD);
    }

    @Test
    void noJobSchedulesItself() {
        noMethods().should().beAnnotatedWith(Scheduled.class).check(TAINTD);
    }

    /** LeanHandlerAdapter leaves out the handlers for these answers. */
    @Test
    void noRouteStreamsThroughSpring() {
        noClasses()
                .should()
                .dependOnClassesThat(
                        assignableTo(ResponseBodyEmitter.class).or(assignableTo(StreamingResponseBody.class)))
                .check(TAINTD);
    }

    @Test
    void theRulesKnowNoSpringAndNoDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.taintd.rules", "dev.taintd.model")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "java.sql..", "jakarta..", "dev.taintd.store..")
                .check(TAINTD);
    }

    /** A webhook's receiver checks the signature's time against its own clock, and so does a token's issuer. */
    @Test
    void theDatabaseIsTheOnlyClock() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.taintd.webhook..", "dev.taintd.ops.security..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(TAINTD);
    }
}
