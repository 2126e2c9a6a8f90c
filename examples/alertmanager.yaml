# Sends two kinds of alert to taintd. Put these routes before your own, and add the receivers.
route:
  receiver: pager
  group_by: [alertname]
  routes:
    - matchers: [alertname="GpuFault"]
      receiver: taintd-gpu
      group_wait: 5s
      group_interval: 5s
      repeat_interval: 10m
      continue: true
    - matchers: [alertname="SpotInterruption"]
      receiver: taintd-spot
      group_wait: 0s
      group_interval: 1s
      continue: true
    # Your own routes go here. Keep this one last: the top route's receiver gets only what no route below it has
    # matched, so without it nobody would be paged for the two alerts above.
    - {}

receivers:
  # Stands for your own.
  - name: pager
  - name: taintd-gpu
    webhook_configs:
      # dcgm-exporter's gpu="0" picks the device gpu-0. For nodes without devices, write deviceLabel=none.
      # Each repeat renews the hold, so it lapses half an hour after Alertmanager falls silent.
      - url: http://localhost:8080/v1/alerts?nodeLabel=instance&deviceLabel=gpu&devicePrefix=gpu-&taint=gpu-fault:NoExecute&ttlSeconds=1800
        # http_config: {authorization: {credentials_file: /etc/alertmanager/taintd-token}}
  - name: taintd-spot
    webhook_configs:
      # NoSchedule keeps off the pods that tolerate the notice for a while. A notice is never taken back.
      - url: http://localhost:8080/v1/alerts?nodeLabel=instance&deviceLabel=none&taint=spot-notice:NoExecute&taint=spot-notice:NoSchedule
        send_resolved: false
