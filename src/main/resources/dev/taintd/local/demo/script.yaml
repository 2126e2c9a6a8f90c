# The demo: bodies as the native API takes them. Jobs replace their evicted pods, so the fleet keeps moving.

nodes:
  - name: gpu-a1
    labels: &gpu-a {pool: gpu, topology.kubernetes.io/zone: a}
    capacity: &big {cpu: "64", memory: 512Gi}
    devices: &gpus [{name: gpu-0, driver: gpu.example.com}, {name: gpu-1, driver: gpu.example.com}]
    taints: &ml [{key: dedicated, value: ml, effect: NoSchedule, holder: platform-team, reason: Kept for training}]
  - {name: gpu-a2, labels: *gpu-a, capacity: *big, devices: *gpus, taints: *ml}
  - {name: gpu-a3, labels: *gpu-a, capacity: *big, devices: *gpus, taints: *ml}
  - {name: gpu-b1, labels: &gpu-b {pool: gpu, topology.kubernetes.io/zone: b}, capacity: *big, devices: *gpus, taints: *ml}
  - {name: gpu-b2, labels: *gpu-b, capacity: *big, devices: *gpus, taints: *ml}
  - {name: gpu-b3, labels: *gpu-b, capacity: *big, devices: *gpus, taints: *ml}
  - {name: ci-a1, labels: &ci-a {pool: ci, topology.kubernetes.io/zone: a}, capacity: &small {cpu: "8", memory: 32Gi}}
  - {name: ci-a2, labels: *ci-a, capacity: *small}
  - {name: ci-a3, labels: *ci-a, capacity: *small}
  - {name: ci-a4, labels: *ci-a, capacity: *small}
  - {name: ci-a5, labels: *ci-a, capacity: *small}
  - {name: ci-a6, labels: *ci-a, capacity: *small}
  - {name: ci-b1, labels: &ci-b {pool: ci, topology.kubernetes.io/zone: b}, capacity: *small}
  - {name: ci-b2, labels: *ci-b, capacity: *small}
  - {name: ci-b3, labels: *ci-b, capacity: *small}
  - {name: ci-b4, labels: *ci-b, capacity: *small}
  - {name: ci-b5, labels: *ci-b, capacity: *small}
  - {name: ci-b6, labels: *ci-b, capacity: *small}
  - {name: web-a1, labels: &web-a {pool: web, topology.kubernetes.io/zone: a}, capacity: *small}
  - {name: web-a2, labels: *web-a, capacity: *small}
  - {name: web-a3, labels: *web-a, capacity: *small}
  - {name: web-b1, labels: &web-b {pool: web, topology.kubernetes.io/zone: b}, capacity: *small}
  - {name: web-b2, labels: *web-b, capacity: *small}
  - {name: web-b3, labels: *web-b, capacity: *small}

# Recorded where they run, so that the opening has victims.
pods:
  - namespace: ml
    name: finetune-7
    nodeName: gpu-a2
    requests: {cpu: "24", memory: 128Gi}
    deviceClaims: [{name: gpu, driver: gpu.example.com}]
    tolerations: [{key: gpu-error, operator: Exists, effect: NoExecute, tolerationSeconds: 900}]
  - {namespace: shop, name: search-index, nodeName: web-b2, requests: {cpu: "2"}}
  - namespace: ci
    name: release-build
    nodeName: ci-b1
    requests: {cpu: "2"}
    tolerations: [{key: spot-reclaim, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]

daemonSets:
  - {namespace: platform, name: log-shipper, template: {requests: {cpu: 100m}, tolerations: [{operator: Exists}]}}

jobs:
  - namespace: ml
    name: train
    parallelism: 6
    template:
      nodeSelector: {pool: gpu}
      requests: {cpu: "24", memory: 128Gi}
      deviceClaims: [{name: gpu, driver: gpu.example.com}]
      tolerations:
        - {key: dedicated, value: ml, effect: NoSchedule}
        - {key: gpu-error, operator: Exists, effect: NoExecute, tolerationSeconds: 600}
  - namespace: ci
    name: build
    parallelism: 14
    template:
      nodeSelector: {pool: ci}
      requests: {cpu: "3", memory: 8Gi}
      tolerations: [{key: spot-reclaim, operator: Exists, effect: NoExecute, tolerationSeconds: 45}]
  - namespace: shop
    name: storefront
    parallelism: 8
    template:
      nodeSelector: {pool: web}
      requests: {cpu: "2", memory: 4Gi}
      tolerations: [{key: disk-failing, operator: Exists, effect: NoExecute, tolerationSeconds: 90}]

drains:
  - name: ci-kernel
    labelSelector: pool=ci
    key: patching
    reason: Kernel 6.12
    maxUnavailable: 2
    domainLabel: topology.kubernetes.io/zone
    windows: [{cron: "*/10 * * * *", durationSeconds: 600}]
    repeat: true
  - name: disk-repair
    labelSelector: pool=web
    key: repair
    trigger: {keys: [disk-failing]}
    verify: {namespace: platform, template: {annotations: {command: smartctl --test=short /dev/nvme0}}}

opening:
  - by: gpu-health
    change:
      nodeNames: [gpu-a2]
      add: [{key: gpu-error, value: xid79, effect: NoExecute, reason: GPU has fallen off the bus}]
  - by: patch-bot
    startsInSeconds: 7200
    change:
      nodeNames: [web-b2, web-b3]
      add: [{key: kernel-upgrade, effect: NoExecute, reason: Monthly patching, ttlSeconds: 1800}]
  - by: capacity-planner
    change:
      nodeNames: [ci-a5, ci-a6]
      add: [{key: old-hardware, effect: PreferNoSchedule, reason: Due to be replaced}]

# Each lapses before its next turn.
incidents:
  - by: spot-watcher
    change:
      nodeNames: [ci-b1]
      add: &reclaim [{key: spot-reclaim, effect: NoExecute, reason: The cloud wants it back, ttlSeconds: 70}]
  - by: disk-health
    change:
      nodeNames: [web-a1]
      add: &disk [{key: disk-failing, value: nvme0, effect: NoExecute, reason: SMART errors, ttlSeconds: 120}]
  - {by: spot-watcher, change: {nodeNames: [ci-a2], add: *reclaim}}
  - {by: spot-watcher, change: {nodeNames: [ci-b4], add: *reclaim}}
  - {by: disk-health, change: {nodeNames: [web-a3], add: *disk}}
  - {by: spot-watcher, change: {nodeNames: [ci-a3], add: *reclaim}}
