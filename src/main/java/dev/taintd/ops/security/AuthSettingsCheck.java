package dev.taintd.ops.security;

import dev.taintd.access.Role;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.stereotype.Component;

/**
 * Refuses to start on settings that would let in more than was meant. It runs before any bean is made, so before the
 * database is touched, and it names settings but never prints a token.
 */
@Component
class AuthSettingsCheck implements BeanFactoryPostProcessor {

    private static final Logger LOG = LoggerFactory.getLogger(AuthSettingsCheck.class);

    private static final String OIDC = AuthSettings.PREFIX + ".oidc.";

    private static final String TOKEN_FIELDS = "/#/(name|token|nodes|(role|namespaces|taint-keys)(/#)?)";

    /** Every setting, with / between the parts of its name and # for an index. */
    private static final String SETTINGS = "taintd/auth/(open|allowed-hosts(/#)?|tokens-file"
            + "|tokens(" + TOKEN_FIELDS + ")?"
            + "|oidc/(issuer|audience|jwk-set-uri|(name|roles|namespaces|taint-keys|nodes)-claim|roles(/.+)?"
            + "|required-claims/(viewer|platform|tainter|node|operator)(/#)?))";

    private static final Pattern KNOWN_SETTING = Pattern.compile(SETTINGS.replace("-", ""));

    /** A variable may have an underscore for a hyphen. */
    private static final Pattern KNOWN_VARIABLE = Pattern.compile(SETTINGS.replace("-", "/?"));

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        check(beans.getBean(Environment.class));
    }

    static void check(Environment environment) {
        Binder binder = Binder.get(environment);
        AuthSettings settings = binder.bindOrCreate(AuthSettings.PREFIX, AuthSettings.class);
        List<String> faults = new ArrayList<>(ignoredSettings(environment));
        faults.addAll(StaticTokens.faults(settings.tokens(), "taintd.auth.tokens"));
        if (settings.tokensFile() != null) {
            try {
                TokensFile.read(settings.tokensFile(), settings.tokens());
            } catch (TokensFile.InvalidException invalid) {
                faults.add("taintd.auth.tokens-file: " + invalid.getMessage());
            }
        }
        if (settings.oidc() != null) {
            faults.addAll(oidcFaults(settings.oidc()));
        }
        if (!faults.isEmpty()) {
            throw new FailureAnalyzedException(
                    "The access settings are invalid:\n  " + String.join("\n  ", faults),
                    "Correct them; docs/access.md lists them all.");
        }
        if (settings.oidc() != null) {
            warnOfOptionalClaims(binder, settings.oidc());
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

    private static List<String> oidcFaults(AuthSettings.Oidc oidc) {
        List<String> faults = new ArrayList<>();
        if (!oidc.issuer().matches("https?://\\S+")) {
            faults.add(OIDC + "issuer must be the issuer's URL");
        }
        for (Limit limit : Limit.values()) {
            String claim = oidc.claimOf(limit);
            // No token would have such a claim, so none would be limited.
            if (claim.isBlank() || !claim.equals(claim.strip()) || claim.contains("${")) {
                faults.add(OIDC + limit.setting() + "-claim must name a claim, but is '" + claim + "'");
            }
        }
        for (Role role : Role.values()) {
            Set<Limit> required = oidc.requiredClaims().of(role);
            if (required != null && (required.isEmpty() || required.stream().anyMatch(Objects::isNull))) {
                faults.add(OIDC + "required-claims." + role.name().toLowerCase(Locale.ROOT)
                        + " must list namespaces, taint-keys or nodes; leave it out to require none");
            }
        }
        return faults;
    }

    /** Some issuers leave out a claim that is empty, so a user who loses their last namespace would get them all. */
    private static void warnOfOptionalClaims(Binder binder, AuthSettings.Oidc oidc) {
        for (Limit limit : Limit.values()) {
            String setting = OIDC + limit.setting() + "-claim";
            if (binder.bind(setting, String.class).isBound()
                    && Stream.of(Role.values())
                            .noneMatch(role -> oidc.requiredClaims().requires(role, limit))) {
                LOG.warn(
                        "{} is set, but no role requires that claim: a token without '{}' has no such limit. Set {}required-claims.ROLE={} (docs/access.md).",
                        setting,
                        oidc.claimOf(limit),
                        OIDC,
                        limit.setting());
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

    /** Spring passes over a setting of the wrong name or shape, and {@code namespace=ci} would then grant every namespace. */
    private static List<String> ignoredSettings(Environment environment) {
        ConfigurationPropertyName prefix = ConfigurationPropertyName.of(AuthSettings.PREFIX);
        List<String> faults = new ArrayList<>();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource names) {
                Pattern known = source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource
                        ? KNOWN_VARIABLE
                        : KNOWN_SETTING;
                for (ConfigurationPropertyName name : names.filter(prefix::isAncestorOf)) {
                    if (!known.matcher(shape(name)).matches()) {
                        faults.add(name + " is not a setting");
                    } else if (isLimitWithoutToken(name, source)) {
                        faults.add(name + " must be in the same place as its token: files, variables and arguments"
                                + " do not add up to one list");
                    }
                }
            }
        }
        return faults;
    }

    /** For a name in a list of tokens, which is its first part. */
    static boolean isTokenField(ConfigurationPropertyName name) {
        return shape(name).matches("[^/]+" + TOKEN_FIELDS.replace("-", ""));
    }

    private static boolean isLimitWithoutToken(ConfigurationPropertyName name, ConfigurationPropertySource source) {
        return shape(name).matches("taintd/auth/tokens/#/(namespaces|taint|nodes).*")
                && source.getConfigurationProperty(name.chop(4).append("token")) == null;
    }

    private static String shape(ConfigurationPropertyName name) {
        return IntStream.range(0, name.getNumberOfElements())
                .mapToObj(i -> name.isNumericIndex(i) ? "#" : name.getElement(i, Form.UNIFORM))
                .collect(Collectors.joining("/"));
    }
}
