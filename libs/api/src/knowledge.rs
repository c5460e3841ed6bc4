use chrono::{DateTime, Utc};
use nivaran_domain::document::Header;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Document {
    /// New at each replacement.
    #[schema(example = "doc_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub document_id: String,
    #[serde(flatten)]
    pub header: Header,
    pub chunks: i32,
    #[schema(example = "s3://nivaran-documents/kb/upi.md")]
    pub source: String,
    pub ingested_at: DateTime<Utc>,
    /// Everything after the header block. A list leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Passage {
    #[schema(example = "POL-UPI-01")]
    pub doc_code: String,
    pub title: String,
    pub version: String,
    /// The headings that it stands under, or the title if there is none.
    pub heading: String,
    pub text: String,
    /// Higher is better. It compares only within one answer.
    pub score: f32,
}
