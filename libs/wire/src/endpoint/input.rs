//! What an endpoint takes, beside the id in its path.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

use super::{Schemas, reference_to};

/// `()`, [`Query`], [`Body`], [`Empty`] or [`Upload`].
pub trait Input {
    /// The operation's `parameters` and `requestBody`.
    fn describe(schemas: &mut Schemas) -> Value;
}

/// A query string.
pub struct Query<T>(pub T);

/// A JSON body. It may be left out if `T` requires no field, unless the endpoint
/// [requires it](super::Endpoint::requires_body).
pub struct Body<T>(pub T);

/// A query string, and a [`File`].
pub struct Upload<T>(pub T);

/// A body of any bytes.
pub struct File;

/// A `POST` that takes no body, and refuses one that has a field.
pub struct Empty;

/// The body of a request that takes none: nothing, or `{}`.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

impl Input for () {
    fn describe(_: &mut Schemas) -> Value {
        json!({})
    }
}

impl<T: IntoParams> Input for Query<T> {
    fn describe(_: &mut Schemas) -> Value {
        json!({ "parameters": T::into_params(|| None) })
    }
}

impl<T: ToSchema + DeserializeOwned> Input for Body<T> {
    fn describe(schemas: &mut Schemas) -> Value {
        let schema = reference_to::<T>(schemas);
        let mut body = json!({ "content": { "application/json": { "schema": schema } } });
        if serde_json::from_str::<T>("{}").is_err() {
            body["required"] = true.into();
        }
        json!({ "requestBody": body })
    }
}

impl Input for Empty {
    fn describe(schemas: &mut Schemas) -> Value {
        Body::<Nothing>::describe(schemas)
    }
}

impl<T: IntoParams> Input for Upload<T> {
    fn describe(schemas: &mut Schemas) -> Value {
        let content = json!({ "application/octet-stream": File::content() });
        let mut operation = Query::<T>::describe(schemas);
        operation["requestBody"] = json!({ "content": content, "required": true });
        operation
    }
}

impl File {
    /// What a spec says under a file's media type.
    pub fn content() -> Value {
        json!({ "schema": { "type": "string", "format": "binary", "description": "A file's bytes." } })
    }
}

/// An input that needs nothing more from the client, so that the request can be sent.
pub trait Complete {}

impl Complete for () {}
impl Complete for Empty {}
