# What taintd.cluster.mode=act needs on top of observe.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: taintd-act}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  # For holds that do not respect budgets, or no longer.
  - {apiGroups: [""], resources: [pods], verbs: [delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: taintd-act}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: taintd-act}
subjects: [{kind: ServiceAccount, name: taintd, namespace: taintd}]
