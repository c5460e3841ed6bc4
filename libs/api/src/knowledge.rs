//! The knowledge base's documents.

use chrono::{DateTime, NaiveDate, Utc};
use nivaran_domain::{Classification, Standing};
use nivaran_wire::Open;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Block;

/// The size of the largest file that can be a document.
pub const MAX_DOCUMENT_BYTES: u64 = 20 * 1024 * 1024;

/// What a document's header block says.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DocumentHeader {
    #[schema(example = "POL-UPI-01")]
    pub doc_code: String,
    #[schema(example = "Failed UPI payments")]
    pub title: String,
    /// Text: 1.10 is not 1.1. It is empty if the header has none.
    #[schema(example = "1.10")]
    pub version: String,
    pub effective_date: Option<NaiveDate>,
    pub owner: Option<String>,
    #[schema(value_type = Classification)]
    pub classification: Open<Classification>,
    /// The header's other keys. Every scalar is text.
    #[schema(value_type = Object)]
    pub metadata: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Document {
    /// New at each replacement.
    #[schema(example = "doc_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub document_id: String,
    #[serde(flatten)]
    pub header: DocumentHeader,
    #[schema(value_type = Standing)]
    pub standing: Open<Standing>,
    pub chunks: i32,
    #[schema(example = "s3://nivaran-documents/kb/upi.md")]
    pub source: String,
    pub ingested_at: DateTime<Utc>,
    /// Everything after the header block of a Markdown or text file, or what a file of another
    /// format says. It is text to show as it is, with no escapes. A list leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The same as headings, paragraphs and tables. A list leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Vec<Block>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Passage {
    #[schema(example = "POL-UPI-01")]
    pub doc_code: String,
    pub title: String,
    pub version: String,
    /// Do not rely on a passage that is not `in_force`. Those come last.
    #[schema(value_type = Standing)]
    pub standing: Open<Standing>,
    /// The headings that it stands under, or the title if there is none.
    pub heading: String,
    /// Plain text. A table has a line for each row, and its column headings in every passage.
    pub text: String,
    /// Higher is better. It compares only within one answer.
    pub score: f32,
}

/// A file as it was understood.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct UploadedDocument {
    #[serde(flatten)]
    pub header: DocumentHeader,
    pub chunks: usize,
    /// The version of the document with the same code, if there was one.
    pub replaces: Option<String>,
    /// The class of that version.
    #[schema(value_type = Option<Classification>)]
    pub replaces_classification: Option<Open<Classification>>,
    /// False in a dry run, and if the same content was stored already.
    pub stored: bool,
}
