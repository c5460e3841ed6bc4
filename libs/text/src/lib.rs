//! Text that users supply: a file's bytes as UTF-8, and the grammar of ids.

mod file;
mod id;

pub use file::decode_file;
pub use id::IdGrammar;
