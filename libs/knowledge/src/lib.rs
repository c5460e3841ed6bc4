//! The knowledge base: the bank's policies, as passages that a question can find.
//!
//! [`read_document`] parses a file, [`uploads`] stores it unless a later upload has come first,
//! [`classes`] says who may read it, and [`catalogue`] and [`search`] read what is stored. This
//! crate knows no queue, bucket or folder.

#![cfg_attr(not(feature = "parsers"), allow(dead_code))]

pub mod catalogue;
pub mod classes;
mod document;
mod embeddings;
mod search;
pub mod uploads;

pub use document::{
    Chunk, ClassClaims, Content, GivenHeader, MAX_DOCUMENT_BYTES, ReadError, TOO_LARGE, header_keys,
};
#[cfg(feature = "parsers")]
pub use document::{parse_document_if_asked, read_document, with_header_block};
pub use embeddings::{Embedder, EmbeddingError, EmbeddingSettings};
pub use search::search;
