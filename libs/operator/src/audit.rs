use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

/// One thing that an operator did.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AuditEntry {
    /// Orders the log. It is not part of the JSON.
    #[serde(skip)]
    pub entry_id: i64,
    /// When it was done.
    pub at: DateTime<Utc>,
    /// A key's name, or `local:` and the user who ran a command.
    #[cfg_attr(feature = "openapi", schema(example = "on-call"))]
    pub actor: String,
    /// What was done.
    #[cfg_attr(feature = "openapi", schema(example = "dlq.redrive"))]
    pub action: String,
    /// The queue, event or key that it was done to.
    #[cfg_attr(feature = "openapi", schema(example = "orders"))]
    pub target: String,
    /// What goes with the action, such as `ids` or `reason`.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub detail: serde_json::Value,
    /// The trace of the request.
    pub trace_id: Option<String>,
}

/// Why an operator replays or discards an event.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct OperatorReason {
    /// For the audit log.
    #[cfg_attr(feature = "openapi", schema(max_length = 2000))]
    pub reason: Option<String>,
}
