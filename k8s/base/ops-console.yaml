apiVersion: v1
kind: ServiceAccount
metadata: { name: ops-console }
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ops-console }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: ops-console }
  template:
    metadata:
      labels: { app.kubernetes.io/name: ops-console }
    spec:
      serviceAccountName: ops-console
      containers:
        - name: service
          image: nivaran
          command: [ops-console]
          envFrom:
            - configMapRef: { name: nivaran }
          resources:
            requests: { cpu: 50m, memory: 32Mi }
            limits: { memory: 256Mi }
---
apiVersion: v1
kind: Service
metadata: { name: ops-console }
spec:
  selector: { app.kubernetes.io/name: ops-console }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ops-console }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: ops-console }
