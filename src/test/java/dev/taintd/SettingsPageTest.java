package dev.taintd;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;

class SettingsPageTest {

    @Test
    void everySettingIsListed() throws IOException {
        List<String> settings = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("dev.taintd").stream()
                        .filter(type -> type.isAnnotatedWith(ConfigurationProperties.class))
                        .flatMap(type -> Stream.of(type.reflect().getRecordComponents())
                                .map(field -> type.getAnnotationOfType(ConfigurationProperties.class)
                                                .value() + "."
                                        + field.getName()
                                                .replaceAll("(?=[A-Z])", "-")
                                                .toLowerCase(Locale.ROOT)))
                        .toList();

        assertThat(Files.readString(Path.of("docs/settings.md"))).contains(settings);
    }
}
