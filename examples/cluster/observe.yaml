# The least that taintd.cluster.mode=observe needs. See docs/cluster.md.
apiVersion: v1
kind: Namespace
metadata: {name: taintd}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: taintd, namespace: taintd}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: taintd-observe}
rules:
  - {apiGroups: [""], resources: [nodes, pods], verbs: [list, watch]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch]}
  - {apiGroups: [resource.k8s.io], resources: [resourceslices, resourceclaims, deviceclasses], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: taintd-observe}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: taintd-observe}
subjects: [{kind: ServiceAccount, name: taintd, namespace: taintd}]
