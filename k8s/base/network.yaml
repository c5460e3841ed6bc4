# Everything is denied but what is named here. Label the namespace of your ingress `nivaran/access: client`, and
# that of Prometheus and the operators' tools `nivaran/access: operator`.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: everyone }
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: { matchLabels: { nivaran/access: operator } }
        - podSelector: { matchLabels: { app.kubernetes.io/name: ops-console } }
      ports: [{ port: 8080 }]
  egress:
    # DNS and OTLP.
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }, { port: 4318 }]
    - to: [{ podSelector: {} }]
      ports: [{ port: 8080 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: from-clients }
spec:
  podSelector:
    matchExpressions: [{ key: app.kubernetes.io/name, operator: In, values: [core-api, mcp-gateway, ops-console] }]
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: { matchLabels: { nivaran/access: client } }
        - podSelector: { matchLabels: { app.kubernetes.io/name: mcp-gateway } }
      ports: [{ port: 8080 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: to-database-and-aws }
spec:
  podSelector:
    matchExpressions: [{ key: app.kubernetes.io/name, operator: NotIn, values: [mcp-gateway, ops-console] }]
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 5432 }, { port: 443 }]
---
# Only the relay calls webhooks. The policy above lets it reach port 443 anywhere. This one adds any port of a
# subscriber in a namespace labelled `nivaran/subscriber: "true"`; for one outside the cluster, add an ipBlock.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: to-subscribers }
spec:
  podSelector: { matchLabels: { app.kubernetes.io/name: outbox-relay } }
  policyTypes: [Egress]
  egress:
    - to: [{ namespaceSelector: { matchLabels: { nivaran/subscriber: "true" } } }]
