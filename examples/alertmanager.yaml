# Sends two kinds of alert to taintd. Merge the routes and receivers into your own Alertmanager's configuration.
route:
  receiver: nobody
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

receivers:
  - name: nobody
  - name: taintd-gpu
    webhook_configs:
      # Each repeat renews the hold, so it lapses half an hour after Alertmanager falls silent.
      - url: http://localhost:8080/v1/alerts?nodeLabel=instance&taint=gpu-fault:NoExecute&ttlSeconds=1800
        # http_config: {authorization: {credentials_file: /etc/alertmanager/taintd-token}}
  - name: taintd-spot
    webhook_configs:
      # A spot notice is never taken back, so its hold stays until the node is deleted.
      - url: http://localhost:8080/v1/alerts?nodeLabel=instance&taint=spot-notice:NoExecute
        send_resolved: false
