//! What every request passes through, and what a page is given.

pub mod cookies;
mod download;
pub mod error;
pub mod fields;
pub mod guard;
pub mod kept_form;
mod paging;
pub mod session;
pub mod site;
pub mod upload;
pub mod visit;
