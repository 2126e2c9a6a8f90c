package dev.taintd.model;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.READ_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What every resource has. The store fills in uid, version and createdAt; until then they are empty. */
public record Meta(
        @Schema(description = "Needed when creating; elsewhere the path gives it.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        String name,

        @Schema(description = "The path gives it.") @Nullable
        String namespace,

        @Schema(
                description =
                        "Its creator may choose it, which makes the call safe to repeat. Beside a `version` it is ignored, but for a pod's.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        String uid,

        @Schema(description = "Opaque. In quotes it is the ETag.", accessMode = READ_ONLY)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        String version,

        @Schema(accessMode = READ_ONLY) @Nullable Instant createdAt,
        Map<String, String> labels,
        Map<String, String> annotations,

        @Schema(
                description = "The Kubernetes object that it was written as, if it came through kubectl.",
                accessMode = READ_ONLY)
        @Nullable
        RawJson manifest,

        @Schema(accessMode = READ_ONLY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<Import> imports,

        @Schema(description = "Stands for the request that created it with a `uid`.", accessMode = READ_ONLY) @Nullable
        String requestDigest) {

    public static Meta of(Ref ref, Map<String, String> labels, Map<String, String> annotations) {
        return new Meta(ref.name(), ref.namespace(), "", "", null, labels, annotations, null, List.of(), null);
    }

    public static Meta of(Ref ref) {
        return of(ref, Map.of(), Map.of());
    }

    public Ref ref() {
        return new Ref(namespace, name);
    }

    public Meta withUid(String newUid) {
        return new Meta(
                name, namespace, newUid, version, createdAt, labels, annotations, manifest, imports, requestDigest);
    }

    public Meta withManifest(@Nullable RawJson newManifest) {
        return new Meta(
                name, namespace, uid, version, createdAt, labels, annotations, newManifest, imports, requestDigest);
    }

    public Meta withEntries(Map<String, String> newLabels, Map<String, String> newAnnotations) {
        return new Meta(
                name, namespace, uid, version, createdAt, newLabels, newAnnotations, manifest, imports, requestDigest);
    }

    public Meta withImports(List<Import> newImports) {
        return new Meta(
                name, namespace, uid, version, createdAt, labels, annotations, manifest, newImports, requestDigest);
    }

    /** For a creation that may be repeated. */
    public Meta requested(String chosenUid, String digest) {
        return new Meta(name, namespace, chosenUid, version, createdAt, labels, annotations, manifest, imports, digest);
    }

    /** Without a uid that only came along, as in a dump. */
    public Meta withOwnUid() {
        return requestDigest == null ? withUid("") : this;
    }

    /** Whether this is a repeat of the request that created the stored resource. */
    public boolean repeats(Meta stored) {
        return requestDigest != null && uid.equals(stored.uid) && requestDigest.equals(stored.requestDigest);
    }

    public Optional<Import> importBy(String caller) {
        return imports.stream().filter(one -> one.by().equals(caller)).findFirst();
    }

    public boolean wasImportedBy(String caller) {
        return importBy(caller).filter(Import::created).isPresent();
    }

    /** This resource with what a writer may change taken from the wanted one. */
    public Meta updatedTo(Meta wanted) {
        RawJson kept = wanted.manifest == null ? manifest : wanted.manifest;
        return new Meta(
                name,
                namespace,
                uid,
                version,
                createdAt,
                wanted.labels,
                wanted.annotations,
                kept,
                wanted.imports.isEmpty() ? imports : wanted.imports,
                requestDigest);
    }

    /** With a fresh uid, unless it has one. */
    public Meta identified() {
        return uid.isEmpty() ? withUid(UUID.randomUUID().toString()) : this;
    }

    public Meta stamped(long position, Instant now) {
        String id = identified().uid;
        return new Meta(
                name,
                namespace,
                id,
                Long.toString(position),
                requireNonNullElse(createdAt, now),
                labels,
                annotations,
                manifest,
                imports,
                requestDigest);
    }
}
