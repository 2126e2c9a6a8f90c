apiVersion: v1
items:
- metadata:
    name: a
    labels: &labels {pool: gpu}
    annotations:
      scheduler.alpha.kubernetes.io/taints: '[{"key": "old", "effect": "NoSchedule"}]'
  spec:
    unschedulable: no
    taints: [{key: gpu, value: "1", effect: NoExecute}]
  status: {allocatable: {cpu: 0x10, memory: 1.5e9}}
- metadata:
    name: b
    labels: {<<: [*labels], zone: !!str 1}
kind: NodeList
