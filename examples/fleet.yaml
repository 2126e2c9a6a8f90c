# A small fleet, in the form that `kubectl get nodes -o yaml` prints.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: control-1}
  spec:
    taints:
    - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
  status:
    allocatable: {cpu: "4", memory: 16Gi}
- apiVersion: v1
  kind: Node
  metadata:
    name: general-1
    labels: {pool: general}
  status:
    allocatable: {cpu: "16", memory: 64Gi}
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    labels: {pool: gpu}
  spec:
    taints:
    - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
  status:
    allocatable: {cpu: "64", memory: 512Gi, nvidia.com/gpu: "8"}
