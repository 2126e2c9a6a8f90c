package dev.taintd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

class SettingsPageTest {

    @Test
    void everySettingIsListed() throws IOException {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(ConfigurationProperties.class));
        List<String> settings = scanner.findCandidateComponents("dev.taintd").stream()
                .flatMap(found -> settingsOf(ClassUtils.resolveClassName(found.getBeanClassName(), null)))
                .toList();

        assertThat(settings).contains("taintd.demo", "taintd.retention.events");
        assertThat(Files.readString(Path.of("docs/settings.md"))).contains(settings);
    }

    private static Stream<String> settingsOf(Class<?> type) {
        String prefix = type.getAnnotation(ConfigurationProperties.class).value() + ".";
        return Stream.of(type.getRecordComponents())
                .map(field ->
                        prefix + field.getName().replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT));
    }
}
