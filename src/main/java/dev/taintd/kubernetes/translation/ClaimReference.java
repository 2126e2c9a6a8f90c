package dev.taintd.kubernetes.translation;

import org.jspecify.annotations.Nullable;

/**
 * An entry of a pod's {@code resourceClaims}.
 *
 * @param claim the ResourceClaim that it names, or that Kubernetes has made from its template
 * @param template the ResourceClaimTemplate that it names
 */
public record ClaimReference(
        String name, @Nullable String claim, @Nullable String template) {}
