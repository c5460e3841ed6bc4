//! What nearly every page needs: the endpoints, the request, the parts of a page, and forms.

pub use askama::Template;
pub use axum::extract::Path;
pub use nivaran_api::endpoints::*;

pub(crate) use crate::form::{self, Confirmation, Field, Form, FormAction, Kind, Submission};
pub use crate::view::filters::{Filter, Filters};
pub use crate::view::frame::Frame;
pub use crate::view::parts::{Badge, Cell, Facts, Figure, Link, Notice, Pager, Tabs, Tone};
pub use crate::view::table::{ListPage, Table};
pub use crate::view::timeline::{Moment, Timeline};
pub use crate::web::error::{PageError, PageResult, render};
pub use crate::web::fields::{Fields, parse_enum};
pub use crate::web::visit::Visit;
pub(crate) use crate::words::{self, capitalised, count, label, phrase, url_encode};
