//! The knowledge base's documents.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::string_enum;

pub const MAX_DOCUMENT_BYTES: u64 = 20 * 1024 * 1024;

string_enum! {
    /// Agents and supervisors read up to `internal`, and analysts everything.
    Classification { Public, Internal, Confidential, Restricted }
}

/// What a document's header block says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = DocumentHeader)]
pub struct Header {
    #[schema(example = "POL-UPI-01")]
    pub doc_code: String,
    #[schema(example = "Failed UPI payments")]
    pub title: String,
    /// Text: 1.10 is not 1.1.
    #[schema(example = "1.10")]
    pub version: String,
    pub effective_date: Option<NaiveDate>,
    pub owner: Option<String>,
    pub classification: Classification,
    /// The header's other keys. Every scalar is text.
    #[schema(value_type = Object)]
    pub metadata: serde_json::Map<String, serde_json::Value>,
}

/// A passage that search can return.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chunk {
    /// The headings that it stands under, outermost first.
    pub heading: String,
    pub text: String,
}
