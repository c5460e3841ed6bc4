# Never to zero: a worker also fires timers, reconciles and reports its dead letters.
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: { name: aws }
spec:
  podIdentity: { provider: aws, identityOwner: workload }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: events-worker }
spec:
  scaleTargetRef: { name: events-worker }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: aws-sqs-queue
      authenticationRef: { name: aws }
      metadata: { queueURLFromEnv: NIVARAN_EVENTS_QUEUE, queueLength: "500", awsRegion: ap-south-1 }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: ingest-worker }
spec:
  scaleTargetRef: { name: ingest-worker }
  minReplicaCount: 1
  maxReplicaCount: 3
  triggers:
    - type: aws-sqs-queue
      authenticationRef: { name: aws }
      metadata: { queueURLFromEnv: NIVARAN_INGEST_QUEUE, queueLength: "10", awsRegion: ap-south-1 }
