# Reboots each node once taintd calls it Drained. It needs the script, and a token of role node for the pool:
#
#   kubectl -n taintd create configmap taintd-agent --from-file=examples/node-agent/taintd-agent
#   kubectl -n taintd create secret generic taintd-agent --from-literal=TAINTD_TOKEN=…
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: taintd-agent, namespace: taintd}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: taintd-agent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: taintd-agent}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The reboot runs in the host's first process's mount namespace.
      hostPID: true
      priorityClassName: system-node-critical
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
      containers:
        - name: agent
          # Any image with sh, curl and nsenter.
          image: curlimages/curl:8.11.1
          command: [sh, /agent/taintd-agent]
          envFrom: [{secretRef: {name: taintd-agent}}]
          env:
            - {name: TAINTD_URL, value: "http://taintd.taintd.svc:8080"}
            - {name: TAINTD_NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
            - {name: TAINTD_REPORT, value: "false"}
            - {name: TAINTD_REBOOT_REQUIRED_FILE, value: /proc/1/root/run/reboot-required}
            - {name: TAINTD_DRAINED_COMMAND, value: "nsenter -t 1 -m -- systemctl reboot"}
          securityContext: {privileged: true, runAsUser: 0}
          resources:
            requests: {cpu: 5m, memory: 16Mi}
            limits: {memory: 64Mi}
          # The mark that the command has run is in /tmp, and must outlive the container.
          volumeMounts: [{name: script, mountPath: /agent, readOnly: true}, {name: marks, mountPath: /tmp}]
      volumes: [{name: script, configMap: {name: taintd-agent}}, {name: marks, emptyDir: {}}]
