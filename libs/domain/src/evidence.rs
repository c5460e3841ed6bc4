//! A file that is kept with a dispute.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::checks::require_not_blank;
use crate::{DisputeId, EvidenceId, Refusal};

const MAX_NAME_BYTES: usize = 200;

// It is both the API's answer and a row of `ops.evidence`, without the file's bytes.
/// A file that is kept with a dispute.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Evidence {
    #[schema(value_type = String, example = "evd_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub evidence_id: EvidenceId,
    #[schema(value_type = String)]
    pub dispute_id: DisputeId,
    #[schema(example = "statement.pdf")]
    pub name: String,
    pub size_bytes: i32,
    /// In hexadecimal.
    pub sha256: String,
    pub added_by: String,
    pub added_at: DateTime<Utc>,
    /// When the file's content was deleted.
    pub redacted_at: Option<DateTime<Utc>>,
}

impl Evidence {
    pub const MAX_BYTES: usize = 10 * 1024 * 1024;
    /// For one dispute. A redacted file does not count.
    pub const MAX_FILES: i64 = 50;
    /// Lower, so that a customer cannot use up the room for the bank's own files.
    pub const MAX_FILES_OF_CUSTOMER: i64 = 20;

    /// The name is used for a download and within an export, so it must be a plain file name.
    pub fn check_name(name: &str) -> Result<(), Refusal> {
        require_not_blank("name", name)?;
        // Bidirectional controls reverse the text, and so can make an `.exe` look like a `.pdf`.
        let is_directional =
            |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let fault = if name.len() > MAX_NAME_BYTES {
            format!("it may have at most {MAX_NAME_BYTES} bytes")
        } else if name.contains(['/', '\\']) || name == "." || name == ".." {
            "it must be a file's name, without its folder".into()
        } else if name.contains(|c: char| c.is_control() || is_directional(c)) {
            "it must have no control character".into()
        } else {
            return Ok(());
        };
        Err(Refusal::invalid("name", fault))
    }
}
