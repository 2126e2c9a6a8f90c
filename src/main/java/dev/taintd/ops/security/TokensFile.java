package dev.taintd.ops.security;

import dev.taintd.access.Caller;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** The tokens of {@code taintd.auth.tokens-file}. A request finds out whether it has changed, at most once a second. */
final class TokensFile {
    /** Says what is wrong without quoting the file, which is why it has no cause. */
    static final class InvalidException extends Exception {
        private static final long serialVersionUID = 1;

        InvalidException(String fault) {
            super(fault);
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(TokensFile.class);
    private static final long CHECK_EVERY_NANOS = 1_000_000_000;

    /** The name that Spring gives a YAML document which is a list. */
    private static final String LIST = "document";

    private final Path file;
    private final List<AuthSettings.Token> fromSettings;
    private final ReentrantLock checking = new ReentrantLock();
    private volatile StaticTokens tokens = new StaticTokens(List.of());
    private volatile long checkedAt;
    private byte[] lastRead = new byte[0];
    private List<AuthSettings.Token> lastListed = List.of();
    private @Nullable String lastFault;

    TokensFile(Path file, List<AuthSettings.Token> fromSettings) {
        this.file = file;
        this.fromSettings = fromSettings;
        reload();
    }

    static List<AuthSettings.Token> read(Path file, List<AuthSettings.Token> fromSettings) throws InvalidException {
        return parse(bytes(file), fromSettings);
    }

    Optional<Caller> caller(String token) {
        if (System.nanoTime() - checkedAt > CHECK_EVERY_NANOS && checking.tryLock()) {
            try {
                reload();
            } finally {
                checking.unlock();
            }
        }
        return tokens.caller(token);
    }

    /** Compares contents, as a mounted secret is swapped by a link and may keep its time. */
    void reload() {
        checkedAt = System.nanoTime();
        byte[] yaml = new byte[0];
        try {
            yaml = bytes(file);
            if (lastFault != null || !Arrays.equals(yaml, lastRead)) {
                lastListed = parse(yaml, fromSettings);
                tokens = new StaticTokens(lastListed);
                lastRead = yaml;
                lastFault = null;
                LOG.info("Read {} tokens from {}", lastListed.size(), file);
            }
        } catch (InvalidException invalid) {
            keepOnlyUnchanged(entries(yaml));
            if (!Objects.equals(invalid.getMessage(), lastFault)) {
                lastFault = invalid.getMessage();
                LOG.error("No new or changed token is in use, because {} is faulty: {}", file, lastFault);
            }
        }
    }

    /** A slip in an edit that narrows or revokes a token must not leave it its old rights. */
    private void keepOnlyUnchanged(List<?> edited) {
        if (!edited.isEmpty() && edited.stream().allMatch(Map.class::isInstance)) {
            List<?> good = entries(lastRead);
            tokens = new StaticTokens(IntStream.range(0, lastListed.size())
                    .filter(i -> i < good.size() && edited.contains(good.get(i)))
                    .mapToObj(lastListed::get)
                    .toList());
        }
    }

    /** As they are written; none if it is no YAML list. */
    private static List<?> entries(byte[] yaml) {
        try {
            return plain(yaml) instanceof List<?> entries ? entries : List.of();
        } catch (YAMLException unreadable) {
            return List.of();
        }
    }

    private static @Nullable Object plain(byte[] yaml) {
        return new Yaml(new SafeConstructor(new LoaderOptions())).load(new ByteArrayInputStream(yaml));
    }

    private static byte[] bytes(Path file) throws InvalidException {
        try {
            return Files.readAllBytes(file);
        } catch (IOException unreadable) {
            throw new InvalidException(
                    "cannot read " + file + " (" + unreadable.getClass().getSimpleName() + ")");
        }
    }

    private static List<AuthSettings.Token> parse(byte[] yaml, List<AuthSettings.Token> fromSettings)
            throws InvalidException {
        List<AuthSettings.Token> listed = bind(yaml);
        List<String> faults = new ArrayList<>(StaticTokens.faults(listed, "entry"));
        listed.stream()
                .filter(entry ->
                        fromSettings.stream().anyMatch(other -> other.token().equals(entry.token())))
                .forEach(entry -> faults.add(entry + " is also in taintd.auth.tokens"));
        if (!faults.isEmpty()) {
            throw new InvalidException(String.join("; ", faults));
        }
        return listed;
    }

    /** Bound as the settings are, so both take the same spellings. */
    @SuppressWarnings("UnusedException") // The causes quote the file.
    private static List<AuthSettings.Token> bind(byte[] yaml) throws InvalidException {
        try {
            List<PropertySource<?>> documents =
                    new YamlPropertySourceLoader().load("tokens", new ByteArrayResource(yaml));
            if (documents.size() != 1 || !documents.get(0).containsProperty(LIST + "[0].name")) {
                // Spring loads an empty list as it does an empty file, which may be one that is half written.
                if (List.of().equals(plain(yaml))) {
                    return List.of();
                }
                throw new InvalidException("it must be one YAML list of tokens, each with a name; write [] for none");
            }
            // Spring passes over a field of the wrong name or shape, which may be a limit.
            for (String field : ((EnumerablePropertySource<?>) documents.get(0)).getPropertyNames()) {
                if (!AuthSettingsCheck.isTokenField(ConfigurationPropertyName.adapt(field, '.'))) {
                    throw new InvalidException(field.replaceFirst(LIST, "entry") + " is not a field of a token");
                }
            }
            return new Binder(ConfigurationPropertySources.from(documents))
                    .bind(LIST, Bindable.listOf(AuthSettings.Token.class))
                    .orElseGet(List::of);
        } catch (MarkedYAMLException malformed) {
            throw new InvalidException(
                    "it is not YAML at line " + (malformed.getProblemMark().getLine() + 1));
        } catch (IOException | YAMLException unreadable) {
            throw new InvalidException("it is not YAML");
        } catch (BindException wrong) {
            throw new InvalidException(
                    wrong.getName().toString().replaceFirst(LIST, "entry") + " is not a value that it takes");
        }
    }
}
