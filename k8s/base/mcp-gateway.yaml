apiVersion: v1
kind: ServiceAccount
metadata: { name: mcp-gateway }
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: mcp-gateway }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: mcp-gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: mcp-gateway }
    spec:
      serviceAccountName: mcp-gateway
      containers:
        - name: service
          image: nivaran
          command: [mcp-gateway]
          envFrom:
            - configMapRef: { name: nivaran }
          resources:
            requests: { cpu: 50m, memory: 32Mi }
            limits: { memory: 256Mi }
---
apiVersion: v1
kind: Service
metadata: { name: mcp-gateway }
spec:
  selector: { app.kubernetes.io/name: mcp-gateway }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: mcp-gateway }
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: mcp-gateway }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: mcp-gateway }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: mcp-gateway }
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
