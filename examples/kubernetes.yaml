# Two replicas on a PostgreSQL of your own. Build the image, push it where the cluster can pull it, and name it below. Then:
#
#   kubectl create secret generic taintd \
#     --from-literal=SPRING_DATASOURCE_URL=jdbc:postgresql://postgres/taintd \
#     --from-literal=SPRING_DATASOURCE_USERNAME=taintd --from-literal=SPRING_DATASOURCE_PASSWORD=… \
#     --from-literal=TAINTD_AUTH_TOKENS_0_TOKEN=$(openssl rand -hex 24)
#   kubectl apply -f examples/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: taintd
spec:
  replicas: 2
  # The first new replica migrates the database, and the old ones stop working. So all the new ones start at once.
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: taintd}
  template:
    metadata:
      labels: {app.kubernetes.io/name: taintd}
    spec:
      automountServiceAccountToken: false
      # The variables for a Service named taintd would read as taintd's own settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: taintd}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: taintd
          image: taintd:0.3.0
          ports: [{name: http, containerPort: 8080}]
          envFrom: [{secretRef: {name: taintd}}]
          env:
            - {name: TAINTD_AUTH_TOKENS_0_NAME, value: admin}
            - {name: TAINTD_AUTH_TOKENS_0_ROLE, value: operator}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 1Gi}
          # Ten minutes, for the migration of a long feed.
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            timeoutSeconds: 5
          # Lets the Service stop sending requests before taintd stops taking them.
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: tmp, mountPath: /tmp}]
      volumes: [{name: tmp, emptyDir: {}}]
---
apiVersion: v1
kind: Service
metadata:
  name: taintd
spec:
  selector: {app.kubernetes.io/name: taintd}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: taintd
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: taintd}
