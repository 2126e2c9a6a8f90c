package dev.taintd.kubernetes.translation;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a pod or template asks of other objects.
 *
 * @param extended from a dump: the claim that Kubernetes made for the pod's extended resources
 */
public record References(
        List<ClaimReference> claims,
        @Nullable ExtendedClaim extended,
        @Nullable String podGroup) {

    public static final References NONE = new References(List.of(), null, null);

    public record ExtendedClaim(String claim, Set<String> resources) {}
}
