# The order and the examples of the API document. ApiDocumentTest runs them from top to bottom, twice.
# What an operation does is said on its handler, and what a field means on its record.

introduction: |
  Kubernetes' taints and tolerations for any fleet. taintd runs no workloads: it decides where a pod may run, explains
  why not elsewhere, keeps the eviction deadlines, and tells your platform when a pod must go.

  **Take the tour.** Every operation has an example. Press *Try it out* and *Execute* on each, from top to bottom. The
  first three load a node with a pod, taint the node and show the eviction.
  Watch it happen in the [console](/).

  <details><summary>Conventions</summary>

  - Times are RFC 3339. Expect new fields, reasons, codes and event types.
  - An unknown field is 422 and an unknown or empty parameter is 400, so that a slip never widens a call. Read-only
    fields are ignored, so an answer can be sent back.
  - Every write takes `dryRun=true`: the same answer, and nothing changed. An answered write is on disk.
  - A resource's `version`, in quotes, is its ETag; `If-Match` is honoured.
  - A list is sorted by name. Following the feed from its first page's `cursor` misses no later change.
  - Bodies may have 1 MiB; manifests and evaluations 64 MiB.
  - Where authentication is on, send `Authorization: Bearer <token>`.

  </details>
  <details><summary>Errors (RFC 9457)</summary>

  {problems}
  </details>

opening:
  name: A first eviction
  description: Load a node and its pod, taint the node, and read what happened.
  ids: [applyManifests, changeTaints, readEvents]

groups:
  - name: Nodes
    description: The machines of the fleet, with their labels, capacity, devices and taints.
    steps:
      - id: registerNode
        body: &node
          name: tour-1
          labels: {tour: "true"}
          capacity: {cpu: "64", memory: 512Gi}
          devices: [{name: gpu-0, driver: gpu.example.com}]
          bootId: first-boot
      - id: listNodes
        with: {labelSelector: tour=true}
      - id: readNode
        with: {name: tour-1}
      - id: replaceNode
        with: {name: tour-1, If-Match: "*"}
        body: *node
      - id: patchNode
        with: {name: tour-1}
        body: {labels: {rack: r7}}
      - id: deleteNode
        with: {name: tour-1, dryRun: true}

  - name: Pods
    description: What runs on the nodes, and which taints it tolerates. Namespaces need no creating.
    steps:
      - id: createPod
        with: {namespace: tour}
        body: &pod
          name: train-7
          nodeName: tour-1
          requests: {cpu: "8"}
          tolerations: [{key: gpu-error, operator: Exists, effect: NoExecute, tolerationSeconds: 600}]
      - id: listPodsInNamespace
        with: {namespace: tour}
      - id: readPod
        with: &train-7 {namespace: tour, name: train-7}
      - id: replacePod
        with: *train-7
        body: *pod
      - id: patchPod
        with: *train-7
        body:
          tolerations: [{key: gpu-error, operator: Exists, effect: NoExecute, tolerationSeconds: 1800}]
      - id: deletePod
        with: {namespace: tour, name: train-7, dryRun: true}
      - id: listPods
        with: {nodeName: tour-1}

  - name: Batches
    description: Many objects in one request, for platforms that report a whole fleet.
    steps:
      - id: sendBatch
        with: {dryRun: true}
        body:
          nodes: [{name: tour-4, capacity: {cpu: "8"}}]
          heartbeats: [{node: tour-4}]
          finishes: [{namespace: tour, name: train-7, exitCode: 0}]
          pods: [{namespace: tour, name: train-8, nodeName: tour-4}]

  - name: Manifests
    description: "Kubernetes YAML or JSON as people have it: several documents, Lists, `kubectl get -o yaml`, `helm template`."
    steps:
      - id: applyManifests
        # One document, as Swagger UI cannot show an example with several.
        body: |
          apiVersion: v1
          kind: List
          items:
            - apiVersion: v1
              kind: Node
              metadata: {name: tour-2}
              spec:
                taints: [{key: spot, effect: NoSchedule}]
              status:
                allocatable: {cpu: "8", memory: 32Gi}
            - apiVersion: v1
              kind: Pod
              metadata: {name: web, namespace: tour}
              spec:
                nodeName: tour-2
                containers: [{name: web, image: web}]
            - {apiVersion: v1, kind: Node, metadata: {name: tour-3}}
            - apiVersion: v1
              kind: Pod
              metadata: {name: cache, namespace: tour}
              spec:
                nodeName: tour-3
                containers: [{name: cache, image: cache}]
            - apiVersion: v1
              kind: Pod
              metadata: {name: backup, namespace: tour}
              spec:
                nodeName: tour-3
                tolerations: [{key: maintenance, operator: Exists, effect: NoExecute, tolerationSeconds: 3600}]
                containers: [{name: backup, image: backup}]
      - id: evaluateManifests
        with: {fleet: stored}
        body: |
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: render}
          spec:
            replicas: 2
            template:
              spec:
                tolerations: [{key: spot, operator: Exists}, {key: bad-disk, operator: Exists}]
                containers:
                  - {name: render, image: render, resources: {requests: {cpu: "2"}}}

  - name: Taints
    description: Each add is a hold, and a taint stays while any hold does.
    steps:
      - id: changeTaints
        body:
          nodeNames: [tour-2]
          add: [{key: bad-disk, effect: NoExecute, reason: sdb has errors, ttlSeconds: 60}]
      - id: taintNode
        with: {name: tour-1}
        body: {key: gpu-error, value: xid79, effect: NoExecute, reason: ECC errors}
      - id: releaseNodeTaint
        with: {name: tour-1, key: gpu-error, dryRun: true}
      - id: listHolds
      - id: taintDevice
        with: {name: tour-1, device: gpu-0}
        body: {key: overheating, effect: NoSchedule, ttlSeconds: 3600}
      - id: releaseDeviceTaint
        with: {name: tour-1, device: gpu-0, key: overheating}

  - name: Evictions
    description: Who goes when, and the brakes on all taint evictions.
    steps:
      - id: listEvictions
      - id: readEvictionPolicy
      - id: replaceEvictionPolicy
        with: {dryRun: true}
        body: {paused: false, maxPerSecond: 10, taintLimits: [{key: gpu-error, maxNodes: 20}]}
      - id: patchEvictionPolicy
        with: {dryRun: true}
        body: {paused: true, reason: The health bot is flapping}

  - name: Evaluation
    description: Where may a pod run, and why not elsewhere? Nothing is stored.
    steps:
      - id: evaluatePod
        body:
          pod:
            requests: {cpu: "4"}
            tolerations: [{key: gpu-error, value: xid48, effect: NoExecute}]
          nodeNames: [tour-1]

  - name: Pod life cycle
    description: What a platform reports and asks for. Repeating any of these is 200 and changes nothing.
    steps:
      - id: bindPod
        with: *train-7
        body: {nodeName: tour-1}
      - id: evictPod
        with: *train-7
        body: {reason: moved by hand}
      - id: finishPod
        with: *train-7
        body: {exitCode: 0}

  - name: Drains
    description: >-
      Rolling maintenance. A drain empties a few nodes at a time, and waits for you to complete each. The tour's drain
      finds tour-2 empty. On tour-3 it evicts one pod and waits an hour for another, so the tour skips that node.
    steps:
      - id: createDrain
        body: &drain {name: tour-kernel, nodeNames: [tour-2, tour-3], reason: Kernel 6.12, maxUnavailable: 2, allowStranded: true}
      - id: listDrains
      - id: listDrainNodes
        with: {name: tour-kernel}
      - id: readDrainNode
        with: {name: tour-kernel, node: tour-2}
      - id: completeDrainNode
        with: {name: tour-kernel, node: tour-2}
        body: {reason: Rebooted}
      - id: skipDrainNode
        with: {name: tour-kernel, node: tour-3}
        body: {reason: After the backup}
      - id: readDrain
        with: {name: tour-kernel}
      - id: replaceDrain
        with: {name: tour-kernel}
        body: *drain
      - id: patchDrain
        with: {name: tour-kernel}
        body: {maxUnavailable: 10%}
      - id: deleteDrain
        with: {name: tour-kernel}

  - name: Events
    description: Every change, once and in one order, as CloudEvents 1.0.
    steps:
      - id: readEvents
        with: {type: dev.taintd.pod.evicted, subject: tour/web, order: newest, limit: 1}

  - name: Alerts
    description: A webhook receiver for Alertmanager and Grafana.
    steps:
      - id: receiveAlerts
        with: {taint: "disk:PreferNoSchedule", ttlSeconds: 600}
        body:
          alerts:
            - status: firing
              fingerprint: 5ef77f1f8a3ecaa4
              labels: {alertname: DiskFailing, node: tour-1}
              annotations: {summary: sdb has errors}

  - name: History
    description: Every hold is remembered for 400 days, also after its node has gone.
    steps:
      - id: listHoldHistory
        with: {node: tour-1}
      - id: reportDowntime

  - name: Node health
    description: Conditions and silence become taints on the nodes that have a `heartbeatTimeoutSeconds`.
    steps:
      - id: sendHeartbeat
        with: {name: tour-1}
        body: {ready: true, diskPressure: false}
      - id: listZones

  - name: Cluster
    description: The connector to a real Kubernetes cluster. It is off unless `taintd.cluster.mode` is set.
    steps:
      - id: readCluster

  - name: Access
    description: Who the caller is to taintd.
    steps:
      - id: whoAmI

  - name: Node taint rules
    description: A rule holds its taint on every matching node, now and later.
    kind:
      name: NodeTaintRule
      body: {name: tour-only, labelSelector: tour=true, taint: {key: dedicated, value: tour, effect: NoSchedule}}
      patch: {taint: {effect: PreferNoSchedule}}

  - name: Device taint rules
    description: A rule holds its taint on every matching device, now and later.
    kind:
      name: DeviceTaintRule
      body: {name: tour-firmware, selector: {pool: tour-1}, taint: {key: firmware, value: old, effect: None}}
      patch: {taint: {effect: NoSchedule}}

  - name: Disruption budgets
    description: How many of some pods must stay up. They bind requested evictions, and taints that ask to respect them.
    kind:
      name: DisruptionBudget
      with: {namespace: tour}
      body: {name: web, selector: {matchLabels: {app: web}}, minAvailable: 2}
      patch: {minAvailable: 3}

  - name: Daemon sets
    description: One pod on every node that matches its template.
    kind:
      name: DaemonSet
      with: {namespace: tour}
      body: {name: log-shipper, template: {nodeSelector: {tour: "true"}, tolerations: [{operator: Exists}]}}
      patch: {labels: {team: platform}}

  - name: Jobs
    description: A job keeps `parallelism` pods until each finishes, replacing those that are evicted.
    kind:
      name: Job
      with: {namespace: tour}
      body: {name: render, parallelism: 2, suspend: true, template: {nodeSelector: {tour: "true"}, requests: {cpu: "2"}}}
      patch: {suspend: false}

  - name: Namespaces
    description: The tolerations that a namespace's pods get, and those that they may have.
    kind:
      name: Namespace
      body: {name: tour, defaultTolerations: [{key: dedicated, value: tour, effect: NoSchedule}]}
      patch: {labels: {team: platform}}

  - name: Runtime classes
    description: A node selector, tolerations and overhead for the pods that name the class.
    kind:
      name: RuntimeClass
      body: {name: tour-sandbox, nodeSelector: {sandbox: gvisor}, tolerations: [{key: sandbox, operator: Exists}]}
      patch: {overhead: {cpu: 250m}}

  - name: Priority classes
    description: Higher priorities are placed first and may preempt. The two `system-*` classes are built in.
    kind:
      name: PriorityClass
      body: {name: tour-urgent, value: 1000}
      patch: {labels: {team: platform}}

  - name: Webhooks
    description: >-
      Later events, delivered as Standard Webhooks. No host is allowed by default, so for these examples start taintd with
      `--taintd.webhooks.allowed-hosts=hooks.example.com`.
    kind:
      name: Webhook
      body: {name: tour-inventory, url: "https://hooks.example.com/taintd", types: [dev.taintd.node.deleted]}
      patch: {batchSize: 50}
