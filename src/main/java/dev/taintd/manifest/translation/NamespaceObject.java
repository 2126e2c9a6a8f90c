package dev.taintd.manifest.translation;

import dev.taintd.model.Meta;
import dev.taintd.model.Toleration;
import java.util.List;

/** A Kubernetes Namespace, with the tolerations of its two annotations. */
public record NamespaceObject(Meta meta, List<Toleration> defaultTolerations, List<Toleration> allowedTolerations) {}
