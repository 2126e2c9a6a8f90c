# The words and examples of the API document. Routes, parameters and shapes come from the code; Guide.java names the keys.
# The examples form a tour: ApiDocumentIT runs them from top to bottom, twice.

introduction: |
  Kubernetes' taints and tolerations for any fleet. taintd runs no workloads: it decides where a pod may run, explains
  why not elsewhere, keeps the eviction deadlines, and tells your platform when a pod must go.

  **Take the tour.** Every operation has an example. Press *Try it out* and *Execute* on each, from top to bottom: you
  register the node `tour-1`, record a pod on it, taint the node and find the pod counting down.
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

groups:
  - name: Nodes
    description: The machines of the fleet, with their labels, capacity, devices and taints.
    operations:
      - route: POST /v1/nodes
        id: registerNode
        summary: Register a node
        description: "A known name is 409, unless it brings a `bootId`: the stored one is a retry, another a reboot."
        body: &node
          name: tour-1
          labels: {tour: "true"}
          capacity: {cpu: "64", memory: 512Gi}
          devices: [{name: gpu-0, driver: gpu.example.com}]
          bootId: first-boot
        statuses:
          200: The node was known, and brought a `bootId`.
          409: The name is taken.
      - route: GET /v1/nodes
        id: listNodes
        summary: List nodes
        with: {labelSelector: tour=true}
      - route: GET /v1/nodes/{name}
        id: readNode
        summary: Read a node
        with: {name: tour-1}
      - route: PUT /v1/nodes/{name}
        id: replaceNode
        summary: Replace a node
        description: &taint-lists A change to `taints` needs `If-Match`, and adds and releases only the caller's holds.
        with: {name: tour-1, If-Match: "*"}
        body: *node
        statuses: &version-required
          428: The list of taints changes, and `If-Match` is missing.
      - route: PATCH /v1/nodes/{name}
        id: patchNode
        summary: Patch a node
        description: *taint-lists
        with: {name: tour-1}
        body: {labels: {rack: r7}}
        statuses: *version-required
      - route: DELETE /v1/nodes/{name}
        id: deleteNode
        summary: Delete a node and evict its pods
        description: The example is a dry run, because the tour still needs the node.
        with: {name: tour-1, dryRun: true}
        statuses:
          409: Evictions are paused, the node has bound pods, and `force` is not set.

  - name: Pods
    description: What runs on the nodes, and which taints it tolerates. Namespaces need no creating.
    operations:
      - route: POST /v1/namespaces/{namespace}/pods
        id: createPod
        summary: Submit a pod, or record one that runs
        description: >-
          Without `nodeName` taintd places it, or keeps it Pending until it fits. With `nodeName` it states a fact,
          whatever the node's taints and room, unless `ifSchedulable` asks permission.
        with: {namespace: tour}
        body: &pod
          name: train-7
          nodeName: tour-1
          requests: {cpu: "8"}
          tolerations: [{key: gpu-error, operator: Exists, effect: NoExecute, tolerationSeconds: 600}]
        statuses:
          200: A pod with this `uid` exists; this is a retry.
          409: A live pod has this name, or `ifSchedulable` is set and the pod may not run there.
      - route: GET /v1/namespaces/{namespace}/pods
        id: listPodsInNamespace
        summary: List a namespace's pods
        with: {namespace: tour}
      - route: GET /v1/namespaces/{namespace}/pods/{name}
        id: readPod
        summary: Read the newest pod of a name
        with: &train-7 {namespace: tour, name: train-7}
      - route: PUT /v1/namespaces/{namespace}/pods/{name}
        id: replacePod
        summary: Replace a pod's labels and tolerations
        description: Tolerations may be added and their seconds changed. Those that admission added stay.
        with: *train-7
        body: *pod
      - route: PATCH /v1/namespaces/{namespace}/pods/{name}
        id: patchPod
        summary: Add tolerations or change their seconds
        description: The deadline moves with them; a countdown keeps its start.
        with: *train-7
        body:
          tolerations: [{key: gpu-error, operator: Exists, effect: NoExecute, tolerationSeconds: 1800}]
      - route: DELETE /v1/namespaces/{namespace}/pods/{name}
        id: deletePod
        summary: Delete a pod's record
        description: The example is a dry run, because the tour still needs the pod.
        with: {namespace: tour, name: train-7, dryRun: true}
      - route: GET /v1/pods
        id: listPods
        summary: List the pods of all namespaces
        with: {nodeName: tour-1}

  - name: Taints
    description: Each add is a hold, and a taint stays while any hold does.
    operations:
      - route: POST /v1/nodes/{name}/taints
        id: taintNode
        summary: Taint a node
        description: The body may also be a JSON string as kubectl spells it, `"key=value:Effect"`.
        with: {name: tour-1}
        body: {key: gpu-error, value: xid79, effect: NoExecute, reason: ECC errors}
        statuses: &taint-conflicts
          409: It would exceed `maxEvictions` or a taint limit, or change the holder's value without `overwrite`.
      - route: DELETE /v1/nodes/{name}/taints
        id: releaseNodeTaint
        summary: Release a hold on a node's taint
        description: When the last hold goes, so do the taint's countdowns. A taint that is already gone is 200.
        with: {name: tour-1, key: gpu-error}
        statuses: &held-by-others
          409: No `holder` is named, and only others hold the taint.
      - route: POST /v1/taint-changes
        id: changeTaints
        summary: Change the taints of many nodes at once
        description: Atomic over all its nodes. It answers with the impact on running pods, so `dryRun` is a preview.
        body:
          labelSelector: tour=true
          add: [{key: gpu-error, value: xid79, effect: NoExecute, reason: ECC errors}]
          maxEvictions: 1
        statuses: *taint-conflicts
      - route: GET /v1/taints
        id: listHolds
        summary: List the fleet's taints, one entry for each hold
        description: With `olderThanSeconds` it finds the forgotten ones.
      - route: POST /v1/nodes/{name}/devices/{device}/taints
        id: taintDevice
        summary: Taint one device
        description: Its effect is None, NoSchedule or NoExecute.
        with: {name: tour-1, device: gpu-0}
        body: {key: overheating, effect: NoSchedule, ttlSeconds: 3600}
        statuses: *taint-conflicts
      - route: DELETE /v1/nodes/{name}/devices/{device}/taints
        id: releaseDeviceTaint
        summary: Release a hold on a device's taint
        with: {name: tour-1, device: gpu-0, key: overheating}
        statuses: *held-by-others

  - name: Evictions
    description: Who goes when, and the brakes on all taint evictions.
    operations:
      - route: GET /v1/evictions
        id: listEvictions
        summary: List the pods that are counting down, soonest first
      - route: GET /v1/eviction-policy
        id: readEvictionPolicy
        summary: Read the brakes
      - route: PUT /v1/eviction-policy
        id: replaceEvictionPolicy
        summary: Set all the brakes
        description: &fleet-wide The example is a dry run, because the brakes act on the whole fleet.
        with: {dryRun: true}
        body: {paused: false, maxPerSecond: 10, taintLimits: [{key: gpu-error, maxNodes: 20}]}
      - route: PATCH /v1/eviction-policy
        id: patchEvictionPolicy
        summary: Change one brake, such as the pause
        description: *fleet-wide
        with: {dryRun: true}
        body: {paused: true, reason: The health bot is flapping}

  - name: Evaluation
    description: Where may a pod run, and why not elsewhere? Nothing is stored.
    operations:
      - route: POST /v1/evaluations
        id: evaluatePod
        summary: Ask where a pod may run, and why not elsewhere
        description: "With `Accept: text/plain` the answer is a table."
        ignores: [dryRun]
        body:
          pod:
            requests: {cpu: "4"}
            tolerations: [{key: gpu-error, value: xid48, effect: NoExecute}]
          nodeNames: [tour-1]

  - name: Manifests
    description: "Kubernetes YAML or JSON as people have it: several documents, Lists, `kubectl get -o yaml`, `helm template`."
    operations:
      - route: POST /v1/manifests
        id: applyManifests
        summary: Apply Kubernetes manifests
        description: Creates or updates every kind that taintd stores, all or nothing. It adds taints and never removes one.
        body: |
          apiVersion: v1
          kind: Node
          metadata: {name: tour-2}
          spec:
            taints: [{key: spot, effect: NoSchedule}]
          status:
            allocatable: {cpu: "8", memory: 32Gi}
      - route: POST /v1/manifests/evaluations
        id: evaluateManifests
        summary: Evaluate Kubernetes manifests, or gate a build on them
        description: >-
          Judges each workload on the Nodes in the body, or on the stored fleet if it has none, and stores nothing. With
          `Accept: text/plain` the answer is a table.
        ignores: [dryRun]
        with: {fleet: stored}
        body: |
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: render}
          spec:
            replicas: 2
            template:
              spec:
                tolerations: [{key: spot, operator: Exists}]
                containers:
                  - {name: render, image: render, resources: {requests: {cpu: "2"}}}
        statuses:
          409: "`check` is set and it did not pass. The problem carries the report's members."

  - name: Pod life cycle
    description: What a platform reports and asks for. Repeating any of these is 200 and changes nothing.
    operations:
      - route: POST /v1/namespaces/{namespace}/pods/{name}/binding
        id: bindPod
        summary: Bind a pending pod to a node
        with: *train-7
        body: {nodeName: tour-1}
        statuses:
          409: The pod may not run there; the problem carries the verdict.
      - route: POST /v1/namespaces/{namespace}/pods/{name}/eviction
        id: evictPod
        summary: Evict a pod if its disruption budgets allow
        with: *train-7
        statuses:
          429: A disruption budget has no room; the problem names it.
      - route: POST /v1/namespaces/{namespace}/pods/{name}/finish
        id: finishPod
        summary: Report that a pod no longer runs
        description: Frees its capacity and ends its countdowns. An evicted pod stays Evicted.
        with: *train-7

  - name: Events
    description: Every change, once and in one order, as CloudEvents 1.0.
    operations:
      - route: GET /v1/events
        id: readEvents
        summary: Read or stream the feed
        description: >-
          With `Accept: text/event-stream` it streams, one event to a `data:` line, and resumes by `Last-Event-ID`,
          which wins over `after`. A browser's `EventSource` or `curl -N` can follow that; this page cannot.
        with: {node: tour-1}
        statuses:
          410: The cursor was pruned, is beyond the head, or dates from before a restore. List again.

  - name: Node health
    description: Conditions and silence become taints on the nodes that have a `heartbeatTimeoutSeconds`.
    operations:
      - route: POST /v1/nodes/{name}/heartbeat
        id: sendHeartbeat
        summary: Report that a node is alive, and how it is
        description: "`{}` is healthy. One that changes nothing makes no version and no event."
        ignores: [If-Match]
        with: {name: tour-1}
        body: {ready: true, diskPressure: false}
      - route: GET /v1/zones
        id: listZones
        summary: List the zones of monitored nodes, and how fast each is being emptied

  - name: Access
    description: Who the caller is to taintd.
    operations:
      - route: GET /v1/whoami
        id: whoAmI
        summary: Read the caller's name, roles and limits

  - name: Node taint rules
    description: A rule holds its taint on every matching node, now and later.
    kind:
      path: /v1/node-taint-rules
      noun: node taint rule
      body: {name: tour-only, labelSelector: tour=true, taint: {key: dedicated, value: tour, effect: NoSchedule}}
      patch: {taint: {effect: PreferNoSchedule}}

  - name: Device taint rules
    description: A rule holds its taint on every matching device, now and later.
    kind:
      path: /v1/device-taint-rules
      noun: device taint rule
      body: {name: tour-firmware, selector: {pool: tour-1}, taint: {key: firmware, value: old, effect: None}}
      patch: {taint: {effect: NoSchedule}}

  - name: Disruption budgets
    description: How many of some pods must stay up. They bind requested evictions, and taints that ask to respect them.
    kind:
      path: /v1/namespaces/{namespace}/disruption-budgets
      noun: disruption budget
      with: {namespace: tour}
      body: {name: web, selector: {matchLabels: {app: web}}, minAvailable: 2}
      patch: {minAvailable: 3}

  - name: Daemon sets
    description: One pod on every node that matches its template.
    kind:
      path: /v1/namespaces/{namespace}/daemon-sets
      noun: daemon set
      with: {namespace: tour}
      body: {name: log-shipper, template: {nodeSelector: {tour: "true"}, tolerations: [{operator: Exists}]}}
      patch: {labels: {team: platform}}

  - name: Jobs
    description: A job keeps `parallelism` pods until each finishes, replacing those that are evicted.
    kind:
      path: /v1/namespaces/{namespace}/jobs
      noun: job
      with: {namespace: tour}
      body: {name: render, parallelism: 2, suspend: true, template: {nodeSelector: {tour: "true"}, requests: {cpu: "2"}}}
      patch: {suspend: false}

  - name: Namespaces
    description: The tolerations that a namespace's pods get, and those that they may have.
    kind:
      path: /v1/namespaces
      noun: namespace
      body: {name: tour, defaultTolerations: [{key: dedicated, value: tour, effect: NoSchedule}]}
      patch: {labels: {team: platform}}

  - name: Runtime classes
    description: A node selector, tolerations and overhead for the pods that name the class.
    kind:
      path: /v1/runtime-classes
      noun: runtime class
      body: {name: tour-sandbox, nodeSelector: {sandbox: gvisor}, tolerations: [{key: sandbox, operator: Exists}]}
      patch: {overhead: {cpu: 250m}}

  - name: Priority classes
    description: Higher priorities are placed first and may preempt. The two `system-*` classes are built in.
    kind:
      path: /v1/priority-classes
      noun: priority class
      body: {name: tour-urgent, value: 1000}
      patch: {labels: {team: platform}}

  - name: Webhooks
    description: >-
      Later events, delivered as Standard Webhooks. No host is allowed by default, so for these examples start taintd with
      `--taintd.webhooks.allowed-hosts=hooks.example.com`.
    kind:
      path: /v1/webhooks
      noun: webhook
      body: {name: tour-inventory, url: "https://hooks.example.com/taintd", types: [dev.taintd.node.deleted]}
      patch: {batchSize: 50}

# By name, or by operation and name where it means something else there.
parameters:
  addTaint: Taints to add to the body's Nodes first, as `key=value:Effect`.
  after: A cursor, an event's `id`, or `now`. Without it the feed starts at the oldest event kept.
  check: Answer 409, with the same report, if it does not pass.
  device: The device's name.
  driver: Tells devices of the same name apart.
  dryRun: Give the same answer, and change nothing.
  effect: Only the taint with this effect; without it, every effect of the key.
  failOn: Fail on a warning with one of these codes.
  fleet: "`stored` lets a body without Nodes pass."
  force: Release everybody's holds. Operators only.
  holder: Whose hold to release; by default the caller's.
  If-Match: Only if the resource is at this ETag, or exists at all (`*`).
  ifSchedulable: Bind to `nodeName` only if the pod may run there, and otherwise store nothing.
  key: The taint's key.
  labelSelector: As kubectl spells it, such as `pool=gpu,zone in (a,b),!spot`.
  limit: The most items in one answer.
  maxEvictions: Refuse, and change nothing, if more pods than this would be evicted.
  migrateLegacy: Turn annotation taints and tolerations, and the alpha keys, into today's.
  name: The resource's name.
  namespace: The namespace.
  node: Only events of these nodes and of their pods.
  nodeName: Only pods on these nodes.
  olderThanSeconds: Only holds at least this old.
  page: The previous page's `next`.
  phase: "Only pods in these phases: Pending, Bound, Evicted, Finished."
  pool: Tells devices of the same name and driver apart.
  stopping: True gives the platform's list of what to kill.
  type: Only events of these types, such as `dev.taintd.pod.evicted`.
  uid: Only if the name still means this pod; otherwise 412.
  waitSeconds: If there is no event yet, wait this long for one; at most 300.
  applyManifests.namespace: &fallback The namespace of objects that name none.
  deleteNode.force: Delete it even though evictions are paused.
  evaluateManifests.labelSelector: Narrows the nodes that get `addTaint`.
  evaluateManifests.limit: How many nodes each evaluation lists.
  evaluateManifests.maxEvictions: Fail if the added taints evict more pods.
  evaluateManifests.namespace: *fallback
  listEvictions.namespace: Only pods of this namespace.
  listHolds.effect: Only taints with these effects.
  listHolds.holder: Only holds of these holders.
  listHolds.key: Only taints with these keys.
  readEvents.namespace: Only events of this namespace.

openEnums:
  - AddedToleration.Step
  - Blocker.Reason
  - Brakes.HeldBy
  - Disruption.Reason
  - GateReport.Failure.Reason
  - Warning.Code

records:
  # Parts of many.
  Meta:
    readOnly: [version, createdAt, manifest]
    fields:
      name: Needed when creating; elsewhere the path gives it.
      namespace: The path gives it.
      uid: Never reused. Only a pod's creator may choose it, which makes a retry safe; others' is ignored.
      version: Opaque. In quotes it is the ETag.
      manifest: The Kubernetes object that it was written as, if it came through kubectl.
  Page:
    description: One page of a list.
    fields:
      next: The `page` parameter for the rest; absent on the last page.
      cursor: Follow the feed from the first page's cursor to miss no later change.
  ProblemDocument:
    name: Problem
    description: A refusal (RFC 9457). Some types add a member, such as `verdict` or `impact`.
    fields:
      type: Stable, such as `urn:taintd:problem:invalid`.
  Violation:
    name: Fault
    description: One thing that is wrong with a body.
    fields:
      pointer: Its place, as a JSON pointer.
  Warning:
    description: Something that is allowed, and probably not meant.

  # Nodes and taints.
  Effect:
    description: NoSchedule keeps new pods off, PreferNoSchedule tries to, and NoExecute also evicts. None, for devices alone, only informs.
  Taint:
    description: Identified by its key and effect.
    required: [key, effect]
  HoldRequest:
    name: TaintRequest
    description: A taint as a caller sends it. The string `"key=value:Effect"` is accepted in its place.
    fields:
      holder: By default the caller. `taintd` is reserved.
      overwrite: Lets a holder change its value, and gives that value to every hold.
      ttlSeconds: The hold lapses this long after the latest add, or after `startsAt` if that is later.
      startsAt: Makes it a maintenance window. Running pods show their `evictAt` in advance.
      respectBudgetsForSeconds: Disruption budgets may hold its evictions back this long past the deadline.
  HeldTaint:
    description: A taint on a node or device. It shows its oldest hold's value.
  Hold:
    description: One holder's claim on a taint.
  HoldListController.ListedHold:
    description: One hold, with its taint and the node or device that it is on.
  Release:
    description: A hold to let go of.
    required: [key]
    fields:
      effect: Without it, every effect of the key.
      holder: By default the caller.
      force: Releases everybody's holds.
  TaintChange:
    description: Exactly one of `nodeNames`, `labelSelector` and `all` picks the nodes.
    nonEmpty: [nodeNames]
    fields:
      maxEvictions: More is 409, and nothing changes.
  Impact:
    description: What a change of taints does to the running pods.
    fields:
      nodes: The nodes that it changes.
      evictions: The pods whose deadline it creates or brings forward, soonest first.
      spared: The pods whose countdown it cancels.
      staying: The pods that tolerate it for ever.
  Impact.Affected:
    name: AffectedPod
    fields:
      group: Set when the pod goes because a member of this group does.
  NodeRequest:
    description: A node as a caller sends it.
    omit: [namespace, uid]
    fields:
      capacity: Quantities such as `500m` or `64Gi`. With none, the node takes any request.
      unschedulable: Adds or releases the caller's hold on `node.kubernetes.io/unschedulable:NoSchedule`.
      heartbeatTimeoutSeconds: With it the node is monitored, and tainted when it falls silent.
      bootId: Registering again with another one is a reboot, which evicts the node's pods.
  NodeView:
    name: Node
    description: A machine of the fleet.
    omit: [namespace]
    required: [name, uid, version]
    fields:
      noExecuteWithheld: Why a failed node has no NoExecute taint yet.
  DeviceId:
    required: [name, driver]
    fields:
      pool: By default the node's name.
  Heartbeat:
    description: What a node says of itself. `ready` is true and the others are false unless given.
  Zone:
    fields:
      name: "`region/zone`, from the nodes' topology labels."
      nodesPerSecond: How fast its failed nodes get their NoExecute taint.

  # Pods.
  Toleration:
    description: For each taint the first matching toleration decides.
    fields:
      key: Empty, with Exists, matches every taint.
      operator: By default Equal.
      effect: Without it, every effect.
      tolerationSeconds: How long the pod may stay after it meets a NoExecute taint. Without it, for ever.
  PodSpec:
    readOnly: [addedTolerations, overhead]
    fields:
      addedTolerations: Which of `tolerations` admission added.
      requests: Quantities such as `500m` or `64Gi`.
      schedulerName: With any but `default-scheduler`, the pod waits for a binding.
      group: Pods of a namespace that name the same group are evicted together.
      expectedRunSeconds: Keeps the pod off nodes whose maintenance window starts within this time.
      stopTimeoutSeconds: Once evicted it keeps its name, capacity and devices until `finish`, or for this long.
  PodRequest:
    description: A pod as a caller sends it.
    fields:
      nodeName: Where it already runs. Without it, taintd chooses.
      devices: The devices that a running pod already has.
  PodRequest.HeldDevice:
    required: [claim, name]
  PodStatus:
    fields:
      evictAt: The earliest deadline. The pod never goes before it.
      stopping: It has been told to go, and has not been reported as finished.
  PodView:
    name: Pod
    description: Something that runs, or waits to run, on a node.
    required: [name, namespace, uid, version]
    fields:
      pendingReason: Why it fits nowhere.
      heldBy: What holds its eviction back, once it is due.
  Countdown:
    description: One taint that limits a pod's stay.
    fields:
      toleration: The one that decided; absent if none matches.
  Disruption:
    description: Why a pod was evicted.
  DeviceClaim:
    required: [name, driver]
    fields:
      count: By default 1.
  PodController.Binding:
    required: [nodeName]
  Requirement:
    required: [key, operator]
  NodeAffinity:
    description: As in Kubernetes.
  NodeAffinity.Required:
    name: NodeSelector
    required: [nodeSelectorTerms]
  NodeAffinity.Preferred:
    name: PreferredTerm
    required: [weight]
  NodeAffinity.Term:
    name: NodeSelectorTerm

  # Evaluation and events.
  EvaluationRequest:
    name: EvaluationRequest
    description: With neither `nodes` nor `nodeNames`, it is about the whole stored fleet.
    nonEmpty: [nodes, nodeNames]
    fields:
      pod: It may be empty, needs no name, and is admitted as if submitted.
      nodes: Imagined nodes, empty of pods.
      limit: The most verdicts in the answer; by default 100.
  Evaluation:
    fields:
      pod: As admission leaves it.
      blockers: The widest first.
      nodes: Those where it may stay, then those that would evict it later, then the nearest misses.
  Verdict:
    description: Whether a pod may run on one node.
    fields:
      evictAfterSeconds: "If it ran there from now: 0 at once, null never."
      reasons: All that block it, not only the first.
      missingTolerations: Ready to be pasted into the pod.
  Verdict.JudgedTaint:
    fields:
      toleratedBy: An index into the admitted pod's tolerations, or null.
  GateReport:
    fields:
      impact: Of `addTaint` on the body's running Pods.
      warnings: About objects other than the workloads, whose evaluations hold their own.
  GateReport.JudgedWorkload:
    fields:
      fitting: How many of its replicas find room on nodes where they may stay.
  CloudEvent:
    fields:
      id: Also a cursor.
      type: Such as `dev.taintd.node.updated` or `dev.taintd.pod.evicted`.
      subject: A node's name, or `namespace/pod`.
      data: "`{node, added, removed}` for a node, `{pod}` for a pod, and so on."
  EventController.EventPage:
    fields:
      cursor: The last position examined; send it as `after`.

  # The other kinds.
  EvictionPolicy:
    description: The brakes on all taint evictions. There is exactly one.
    omit: [namespace]
    required: [paused]
    fields:
      maxPerSecond: Without it there is no limit.
  EvictionPolicy.TaintLimit:
    description: An add that would put the key on more nodes is 409.
    required: [key, maxNodes]
  NodeTaintRule:
    omit: [namespace]
    required: [taint]
    readOnly: [since, impact]
    fields:
      labelSelector: As kubectl spells it. Without one the rule picks no node.
      impact: Only in the answer to a write.
  DeviceTaintRule:
    omit: [namespace]
    required: [taint]
    readOnly: [since, impact]
    fields:
      selector: "`{}` picks every device, and no selector none."
      impact: Only in the answer to a write.
  DisruptionBudget:
    description: It has exactly one of `minAvailable` and `maxUnavailable`.
    fields:
      selector: "`{}` picks every pod of the namespace, and no selector none."
      minAvailable: &share A number, or a percentage such as `"50%"`.
      maxUnavailable: *share
      expectedPods: Stands for the replica count when taintd owns no controller of these pods.
  Job:
    readOnly: [startedAt, succeeded]
    fields:
      template: It can change only while the job is suspended and has never started.
      parallelism: By default 1.
  Namespace:
    omit: [namespace]
    fields:
      allowedTolerations: If there are any, a pod with another is 422.
  RuntimeClass:
    omit: [namespace]
  PriorityClass:
    omit: [namespace]
    required: [value]
  Webhook:
    omit: [namespace]
    required: [url]
    readOnly: [secret, missedEvents, delivery]
    fields:
      url: Its host must be in `taintd.webhooks.allowed-hosts`.
      types: The event types that it wants; without any, all.
      batchSize: Above 1, every request carries an array of up to this many events.
      secret: Shown once, when it is created.
      missedEvents: How many events were pruned before it came to them.
  DeliveryStatus:
    fields:
      lag: How many events of the feed lie beyond its cursor.
      failures: Attempts that have failed since the last success.
      disabled: The receiver answered 410. Nothing is sent until the webhook is written again.
