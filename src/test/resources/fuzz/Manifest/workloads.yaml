kind: CronJob
metadata: {generateName: nightly-}
spec:
  jobTemplate:
    spec:
      parallelism: 2
      template:
        spec:
          nodeName: a
          tolerations: [{key: gpu, operator: Gt, value: "0", effect: NoExecute, tolerationSeconds: 5}]
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}}}
          initContainers: [{restartPolicy: Always, resources: {limits: {cpu: 1}}}]
          containers: [{ports: [{hostPort: 1}], args: ["\u00e9\n"]}]
          volumes: [{name: v, nfs: {}}]
---
kind: DaemonSet
metadata: {name: agent, namespace: ops}
spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}}}
---
kind: ConfigMap
data:
  script: |
    echo
