apiVersion: v1
kind: ServiceAccount
metadata: { name: ingest-worker }
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ingest-worker }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: ingest-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: ingest-worker }
    spec:
      serviceAccountName: ingest-worker
      containers:
        - name: service
          image: nivaran
          command: [ingest-worker]
          envFrom:
            - configMapRef: { name: nivaran }
            - secretRef: { name: nivaran }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata: { name: ingest-worker }
spec:
  selector: { app.kubernetes.io/name: ingest-worker }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ingest-worker }
spec:
  maxUnavailable: 1
  # With the database down no pod is ready, and a node could then never be drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: ingest-worker }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: ingest-worker }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: ingest-worker }
  minReplicas: 2
  maxReplicas: 3
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
