package dev.taintd;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final JavaClasses TAINTD = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.taintd");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.taintd.(*)..").should().beFreeOfCycles().check(TAINTD);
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

    @Test
    void theCoreDoesNotKnowTheKubernetesDoor() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.taintd.kubernetes..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.taintd.kubernetes..")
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
