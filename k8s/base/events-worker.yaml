apiVersion: v1
kind: ServiceAccount
metadata: { name: events-worker }
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: events-worker }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: events-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: events-worker }
    spec:
      serviceAccountName: events-worker
      containers:
        - name: service
          image: nivaran
          command: [events-worker]
          envFrom:
            - configMapRef: { name: nivaran }
            - secretRef: { name: nivaran }
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            limits: { memory: 256Mi }
---
apiVersion: v1
kind: Service
metadata: { name: events-worker }
spec:
  selector: { app.kubernetes.io/name: events-worker }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: events-worker }
spec:
  maxUnavailable: 1
  # With the database down no pod is ready, and a node could then never be drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: events-worker }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: events-worker }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: events-worker }
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
