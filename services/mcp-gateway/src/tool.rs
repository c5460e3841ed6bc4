//! Makes an MCP tool of a typed function.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use nivaran_api::Client;
use rmcp::model::ToolAnnotations;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::advice::Advice;
use crate::{arguments, schema};

pub struct Tool {
    /// What `tools/list` says of it.
    pub listing: rmcp::model::Tool,
    pub call: Call,
}

type Call = Box<dyn Fn(Client, Value) -> BoxFuture<'static, Result<Value, Advice>> + Send + Sync>;

#[derive(PartialEq, Eq)]
pub enum Access {
    Reads,
    Writes,
    /// It takes something back, so a client should ask its user first.
    Ends,
}

impl Tool {
    pub fn new<Input, Output, Running>(
        name: &'static str,
        access: Access,
        run: fn(Client, Input) -> Running,
        description: &'static str,
    ) -> Self
    where
        Input: DeserializeOwned + ToSchema + Send + 'static,
        Output: Serialize + ToSchema,
        Running: Future<Output = Result<Output, Advice>> + Send + 'static,
    {
        let hints = ToolAnnotations::new()
            .read_only(access == Access::Reads)
            .destructive(access == Access::Ends)
            .open_world(false);
        let listing = rmcp::model::Tool::new(name, description, schema::of::<Input>())
            .with_raw_output_schema(schema::of::<Output>().into())
            .annotate(hints);
        let input_schema = Value::Object(schema::of::<Input>());
        let call = move |client, given| {
            let input = arguments::read(given, &input_schema);
            async move {
                let output = run(client, input?).await?;
                Ok(json!(output))
            }
            .boxed()
        };
        Self {
            listing,
            call: Box::new(call),
        }
    }
}
