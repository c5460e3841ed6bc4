# Scales the workers on queue depth. KEDA makes its own autoscalers, so the base's are removed.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: nivaran
resources: [../base, scaling.yaml]
patches:
  - target: { kind: HorizontalPodAutoscaler, name: .*-worker }
    patch: |-
      $patch: delete
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: any }
