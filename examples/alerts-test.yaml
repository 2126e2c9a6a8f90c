# promtool test rules examples/alerts-test.yaml
rule_files:
  - alerts.yaml

tests:
  - name: one replica down is no outage, both are
    interval: 1m
    input_series:
      - {series: 'up{job="taintd", instance="a"}', values: 0x10}
      - {series: 'up{job="taintd", instance="b"}', values: 1x4 0x5}
    alert_rule_test:
      - {alertname: TaintdDown, eval_time: 4m}
      - alertname: TaintdDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No taintd replica answers, so nothing is placed or evicted."}

  - name: a replica without its database is named, and hides nothing that the other sees
    interval: 1m
    input_series:
      - {series: 'taintd_database_up{instance="a"}', values: 0x5}
      - {series: 'taintd_database_up{instance="b"}', values: 1x5}
      - {series: 'taintd_pods_overdue{instance="a"}', values: NaN NaN NaN NaN NaN NaN}
      - {series: 'taintd_pods_overdue{instance="b"}', values: 0 7 0 3 3 3}
    alert_rule_test:
      - alertname: TaintdDatabaseAway
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a cannot read its database.}
      - {alertname: TaintdEvictionsOverdue, eval_time: 3m}
      - alertname: TaintdEvictionsOverdue
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "3 pods are past their deadline, and no brake holds them."}

  - name: a row that keeps failing in the backlog is reported
    interval: 1m
    input_series:
      - {series: 'taintd_backlog_failed{instance="a"}', values: 1x6}
    alert_rule_test:
      - {alertname: TaintdBacklogFailing, eval_time: 4m}
      - alertname: TaintdBacklogFailing
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "1 pods or nodes cannot be brought in step with a change; the log names them."}

  - name: held and pending pods get half an hour, and count once however many replicas report them
    interval: 1m
    input_series:
      - {series: 'taintd_pods_held{instance="a", by="Paused"}', values: 4x31}
      - {series: 'taintd_pods_held{instance="b", by="Paused"}', values: 4x31}
      - {series: 'taintd_pods_held{instance="a", by="Budget"}', values: 0x31}
      - {series: 'taintd_pods_pending{instance="a"}', values: 2x31}
      - {series: 'taintd_pods_pending{instance="b"}', values: 2x31}
    alert_rule_test:
      - {alertname: TaintdEvictionsHeld, eval_time: 29m}
      - {alertname: TaintdPodsPending, eval_time: 29m}
      - alertname: TaintdEvictionsHeld
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, by: Paused}
            exp_annotations: {summary: "4 pods are past their deadline, held by Paused."}
      - alertname: TaintdPodsPending
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 2 pods wait for a node; their pendingReason says why.}

  - name: evictions add up over the replicas
    interval: 1m
    input_series:
      - {series: 'taintd_evictions_total{instance="a", reason="DeletionByTaintManager"}', values: 0+60x10}
      - {series: 'taintd_evictions_total{instance="b", reason="DeletionByTaintManager"}', values: 0+60x10}
      - {series: 'taintd_evictions_total{instance="a", reason="PreemptionByScheduler"}', values: 0+60x10}
    alert_rule_test:
      - alertname: TaintdEvictionStorm
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, reason: DeletionByTaintManager}
            exp_annotations: {summary: "Over 500 pods were evicted in five minutes, as DeletionByTaintManager."}

  - name: only NoExecute taints empty a fleet
    interval: 1m
    input_series:
      - {series: taintd_nodes, values: 100x20}
      - {series: 'taintd_nodes_tainted{effect="NoSchedule"}', values: 90x20}
      - {series: 'taintd_nodes_tainted{effect="NoExecute"}', values: 25x9 40x10}
    alert_rule_test:
      - {alertname: TaintdFleetBeingEmptied, eval_time: 9m}
      - alertname: TaintdFleetBeingEmptied
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 40% of the nodes have a NoExecute taint.}

  - name: the webhook that falls behind is named
    interval: 1m
    input_series:
      - {series: 'taintd_webhook_lag_seconds{webhook="stuck"}', values: 0+60x12}
      - {series: 'taintd_webhook_lag_seconds{webhook="fine"}', values: 1x12}
    alert_rule_test:
      - alertname: TaintdWebhookBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, webhook: stuck}
            exp_annotations: {summary: The webhook stuck is over five minutes behind the feed.}

  - name: a drain that halts or stands still is reported
    interval: 1m
    input_series:
      - {series: 'taintd_drain_phase{drain="kernel",phase="Halted"}', values: 0x9 1x120}
      - {series: 'taintd_drain_progress_idle_seconds{drain="kernel"}', values: 0+60x130}
    alert_rule_test:
      - {alertname: TaintdDrainHalted, eval_time: 12m}
      - {alertname: TaintdDrainStuck, eval_time: 120m}
      - alertname: TaintdDrainHalted
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, drain: kernel}
            exp_annotations: {summary: The drain kernel is halted by Failed nodes.}
      - alertname: TaintdDrainStuck
        eval_time: 127m
        exp_alerts:
          - exp_labels: {severity: warning, drain: kernel}
            exp_annotations: {summary: The drain kernel has taken no step for over two hours; its nodes' waitingFor says why.}

  - name: a connector that falls behind is reported
    interval: 1m
    input_series:
      - {series: taintd_cluster_behind_seconds, values: 1x9 61+60x10}
    alert_rule_test:
      - {alertname: TaintdClusterBehind, eval_time: 12m}
      - alertname: TaintdClusterBehind
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The cluster connector is over a minute behind; GET /v1/cluster says why.}
