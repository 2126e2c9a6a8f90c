# Prometheus alert rules for taintd. They assume a scrape job named taintd, and one fleet.
# Every replica reports the whole fleet's gauges, so those are combined with max, which passes over NaN.
# Counters count one replica's work, so those are summed.
groups:
  - name: taintd
    rules:
      - alert: TaintdDown
        expr: absent(up{job="taintd"} == 1)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No taintd replica answers, so nothing is placed or evicted.

      - alert: TaintdDatabaseAway
        expr: taintd_database_up == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot read its database."

      - alert: TaintdEvictionsOverdue
        expr: max(taintd_pods_overdue) > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value }} pods are past their deadline, and no brake holds them."

      - alert: TaintdBacklogFailing
        expr: max(taintd_backlog_failed) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} pods or nodes cannot be brought in step with a change; the log names them."

      - alert: TaintdEvictionsHeld
        expr: max by (by) (taintd_pods_held) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} pods are past their deadline, held by {{ $labels.by }}."

      - alert: TaintdEvictionStorm
        expr: sum by (reason) (increase(taintd_evictions_total[5m])) > 500
        labels:
          severity: warning
        annotations:
          summary: Over 500 pods were evicted in five minutes, as {{ $labels.reason }}.

      - alert: TaintdFleetBeingEmptied
        expr: max(taintd_nodes_tainted{effect="NoExecute"}) / max(taintd_nodes) > 0.25
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of the nodes have a NoExecute taint."

      - alert: TaintdPodsPending
        expr: max(taintd_pods_pending) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} pods wait for a node; their pendingReason says why."

      - alert: TaintdDrainHalted
        expr: max by (drain) (taintd_drain_phase{phase="Halted"}) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The drain {{ $labels.drain }} is halted by Failed nodes.

      - alert: TaintdDrainStuck
        expr: max by (drain) (taintd_drain_progress_idle_seconds) > 7200
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The drain {{ $labels.drain }} has taken no step for over two hours; its nodes' waitingFor says why.

      - alert: TaintdWebhookBehind
        expr: max by (webhook) (taintd_webhook_lag_seconds) > 300
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The webhook {{ $labels.webhook }} is over five minutes behind the feed.

      - alert: TaintdClusterBehind
        expr: min(taintd_cluster_behind_seconds) > 60
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The cluster connector is over a minute behind; GET /v1/cluster says why.
