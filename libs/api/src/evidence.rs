//! Evidence, and the removal of what should not have been stored.

pub use nivaran_domain::Evidence;
use nivaran_domain::EvidenceId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One of `entry_id`, `evidence_id` and `description`, and a reason.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRedaction {
    /// The timeline entry whose free text is to go.
    pub entry_id: Option<i64>,
    /// The file whose bytes and name are to go.
    #[schema(value_type = Option<String>)]
    pub evidence_id: Option<EvidenceId>,
    /// `true` if the dispute's description is to go.
    pub description: Option<bool>,
    /// It is kept for good, so it must not repeat the text.
    #[schema(min_length = 1, max_length = 2000, example = "A PIN was pasted.")]
    pub reason: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ComplaintRedaction {
    /// It is kept for good, so it must not repeat the text.
    #[schema(min_length = 1, max_length = 2000, example = "A PIN was pasted.")]
    pub reason: String,
}
