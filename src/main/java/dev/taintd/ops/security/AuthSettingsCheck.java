package dev.taintd.ops.security;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Refuses to start on settings that would let in more than was meant. It runs before any bean is made, so before the
 * database is touched, and it names settings but never prints a token.
 */
@Component
class AuthSettingsCheck implements BeanFactoryPostProcessor {

    /** Every setting, with its indexes and punctuation removed, as the environment may spell it in several ways. */
    private static final Pattern KNOWN_SETTING = Pattern.compile("taintdauth(open|allowedhosts"
            + "|tokens(file|name|token|role|namespaces|taintkeys|nodes)?"
            + "|oidc(issuer|audience|jwkseturi|(name|namespaces|taintkeys|nodes)claim|roles.*))");

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        check(beans.getBean(Environment.class));
    }

    static void check(Environment environment) {
        Binder binder = Binder.get(environment);
        AuthSettings settings = binder.bindOrCreate(AuthSettings.PREFIX, AuthSettings.class);
        List<String> faults = new ArrayList<>(unknownSettings(environment));
        faults.addAll(StaticTokens.faults(settings.tokens(), "taintd.auth.tokens"));
        if (settings.tokensFile() != null) {
            try {
                TokensFile.read(settings.tokensFile(), settings.tokens());
            } catch (TokensFile.InvalidException invalid) {
                faults.add("taintd.auth.tokens-file: " + invalid.getMessage());
            }
        }
        if (settings.oidc() != null && !settings.oidc().issuer().matches("https?://\\S+")) {
            faults.add("taintd.auth.oidc.issuer must be the issuer's URL");
        }
        if (!faults.isEmpty()) {
            throw new FailureAnalyzedException(
                    "The access settings are invalid:\n  " + String.join("\n  ", faults),
                    "Correct them; docs/access.md lists them all.");
        }
        if (!settings.authenticates() && !settings.open()) {
            requireLoopback(binder, "server.address");
            int port = binder.bind("server.port", Integer.class).orElse(8080);
            int managementPort =
                    binder.bind("management.server.port", Integer.class).orElse(-1);
            if (managementPort == 0 || (managementPort > 0 && managementPort != port)) {
                requireLoopback(binder, "management.server.address");
            }
        }
    }

    private static void requireLoopback(Binder binder, String setting) {
        var address = binder.bind(setting, InetAddress.class);
        if (!address.isBound() || !address.get().isLoopbackAddress()) {
            throw new FailureAnalyzedException(
                    "%s is %s, beyond loopback, and authentication is off: anyone who can connect could evict every pod."
                            .formatted(
                                    setting, address.isBound() ? address.get().getHostAddress() : "every address"),
                    "Set taintd.auth.tokens or taintd.auth.oidc.issuer (docs/access.md), or set %s=127.0.0.1. If something else guards the port, set taintd.auth.open=true."
                            .formatted(setting));
        }
    }

    /** Spring passes over a misspelt setting, and {@code namespace=ci} would then grant every namespace. */
    private static List<String> unknownSettings(Environment environment) {
        ConfigurationPropertyName prefix = ConfigurationPropertyName.of(AuthSettings.PREFIX);
        List<String> faults = new ArrayList<>();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource names) {
                names.stream()
                        .filter(prefix::isAncestorOf)
                        .filter(name -> !KNOWN_SETTING.matcher(letters(name)).matches())
                        .forEach(name -> faults.add(name + " is not a setting"));
            }
        }
        return faults;
    }

    private static String letters(ConfigurationPropertyName name) {
        return IntStream.range(0, name.getNumberOfElements())
                .filter(i -> !name.isNumericIndex(i))
                .mapToObj(i -> name.getElement(i, Form.UNIFORM))
                .collect(Collectors.joining());
    }
}
