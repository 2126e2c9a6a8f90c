apiVersion: resource.k8s.io/v1beta1
kind: ResourceSlice
metadata: {name: s}
spec: {driver: d, nodeName: a, pool: {name: a, generation: 1}, devices: [{name: g, basic: {taints: [{key: ecc, effect: None}]}}]}
---
kind: DeviceTaintRule
metadata: {name: r}
spec: {deviceSelector: {driver: d}, taint: {key: ecc, effect: NoExecute}}
---
kind: ResourceClaim
metadata: {name: c}
spec: {devices: {requests: [{name: g, exactly: {deviceClassName: d, count: 1}}]}}
status: {allocation: {devices: {results: [{request: g, driver: d, pool: a, device: g}]}}}
---
kind: Pod
metadata: {name: p}
spec: {nodeName: a, resourceClaims: [{name: g, resourceClaimName: c}]}
status: {phase: Running}
