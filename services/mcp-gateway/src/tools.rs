use chrono::{DateTime, Utc};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use nivaran_api::domain::{self, Complaint, DisputeStatus, Paise, Reason, TxnId};
use nivaran_api::{
    Client, ClientError, Credit, Dispute, Flag, Health, NewFlag, Nothing, Page, Passage, Transaction,
};
use rmcp::model::{Tool, ToolAnnotations};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::schema;

pub struct Entry {
    pub tool: Tool,
    pub call: Call,
}

type Call = Box<dyn Fn(Client, Value) -> BoxFuture<'static, Result<Value, Advice>> + Send + Sync>;

pub fn all() -> Vec<Entry> {
    const READS: bool = true;
    const WRITES: bool = false;
    vec![
        tool(
            "raise_dispute",
            WRITES,
            raise_dispute,
            "Raise a dispute on a customer's transaction. The answer has the bank's deadline. An eligible failed UPI payment is reversed a moment later; call get_dispute to see whether it was, before promising a refund.",
        ),
        tool(
            "flag_transaction_for_review",
            WRITES,
            flag,
            "Ask an analyst to look at a suspicious transaction. It refunds nothing, and you will not be told the outcome. Do not tell the customer.",
        ),
        tool(
            "get_dispute",
            READS,
            get_dispute,
            "Read a dispute with its timeline and credits. The customer has the money only when a credit is confirmed.",
        ),
        tool(
            "list_disputes",
            READS,
            list_disputes,
            "List disputes, newest first; overdue ones come soonest due first.",
        ),
        tool(
            "get_transaction",
            READS,
            get_transaction,
            "Read a transaction's amount, channel and status by the bank's transaction id.",
        ),
        tool(
            "search_knowledge_base",
            READS,
            search,
            "Search the bank's policies with a question in plain words. Cite the doc_code and version of what you use.",
        ),
        tool(
            "get_service_health",
            READS,
            health,
            "See whether the desk is working off its events, and how many documents the knowledge base has.",
        ),
    ]
}

fn tool<I, O, F>(
    name: &'static str,
    read_only: bool,
    run: fn(Client, I) -> F,
    description: &'static str,
) -> Entry
where
    I: DeserializeOwned + ToSchema + Send + 'static,
    O: Serialize + ToSchema,
    F: Future<Output = Result<O, Advice>> + Send + 'static,
{
    let hints = ToolAnnotations::new().read_only(read_only).destructive(false).open_world(false);
    let tool = Tool::new(name, description, schema::of::<I>())
        .with_raw_output_schema(schema::of::<O>().into())
        .annotate(hints);
    let call = move |client, arguments: Value| {
        let wrong =
            |error| Advice(format!("The arguments are wrong: {error}. Correct them, and call again."));
        async move { Ok(json!(run(client, serde_path_to_error::deserialize(arguments).map_err(wrong)?).await?)) }.boxed()
    };
    Entry { tool, call: Box::new(call) }
}

/// What went wrong, and what a model should do about it.
pub struct Advice(pub String);

impl From<ClientError> for Advice {
    fn from(error: ClientError) -> Self {
        let code = if let ClientError::Problem(problem) = &error { problem.code.as_str() } else { "" };
        let advice = match code {
            _ if error.is_passing() => "The desk is unavailable for now. Try again shortly.",
            "transaction_unknown" | "not_found" => {
                "Check the id; a transaction's id is the bank's own, not its RRN. A very recent payment may not have arrived yet."
            }
            "dispute_already_open" => "Do not raise another; read that one with get_dispute.",
            "nothing_debited" => "There is nothing to dispute. Tell the customer so.",
            "already_refunded" => {
                "Do not raise it again. If a dispute is named, its refund has not arrived yet: read it with get_dispute. Otherwise tell the customer that there is nothing to dispute."
            }
            "amount_exceeds_remaining" => "Leave amount_paise out to claim what remains.",
            "idempotency_key_reused" => "Use a new idempotency_key for a different request.",
            "unauthenticated" | "forbidden" => {
                "Calling again will not help: whoever set this connection up must give it a key with the agent role."
            }
            "internal_error" => "Tell the user; an operator must look.",
            _ => "Correct the arguments, and call again.",
        };
        Self(format!("{error}\n{advice}"))
    }
}

/// The client keeps the key across its own retries. If they all fail, the model is given the key to go on with.
async fn write<T: DeserializeOwned>(
    client: &Client,
    route: &str,
    key: Option<String>,
    body: &impl Serialize,
) -> Result<T, Advice> {
    let key = key.unwrap_or_else(Client::new_idempotency_key);
    if !(1..=255).contains(&key.len()) || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(Advice(
            "idempotency_key must be 1 to 255 visible ASCII characters, without spaces.".into(),
        ));
    }
    client.post_once(&[route], &key, body).await.map_err(|error| match error.is_passing() {
        true => Advice(format!("{error}\nIt may or may not have been recorded. Call again with the same arguments and idempotency_key {key:?}; that cannot record it twice.")),
        false => error.into(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RaiseDispute {
    /// The bank's id of the transaction.
    #[schema(value_type = String)]
    txn_id: TxnId,
    /// Use `failed_but_debited` when a payment failed and the money left the account.
    reason_code: Reason,
    /// Only to dispute part of a payment. Leave it out for `failed_but_debited` and `credit_not_received`.
    #[schema(value_type = Option<i64>, minimum = 1)]
    amount_paise: Option<Paise>,
    /// What the customer says happened.
    #[schema(max_length = 2000)]
    description: Option<String>,
    /// When the customer first complained, if not now.
    complained_at: Option<DateTime<Utc>>,
    /// Any unique text. A second call with the same key and arguments returns the first result.
    idempotency_key: Option<String>,
}

async fn raise_dispute(client: Client, input: RaiseDispute) -> Result<Dispute, Advice> {
    let RaiseDispute { txn_id, reason_code, amount_paise, description, complained_at, idempotency_key } =
        input;
    write(
        &client,
        "disputes",
        idempotency_key,
        &Complaint { txn_id, reason_code, amount_paise, description, complained_at },
    )
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FlagTransaction {
    #[schema(value_type = String)]
    txn_id: TxnId,
    /// What looks suspicious.
    #[schema(max_length = 2000)]
    reason: String,
    /// Your own estimate, if you have one.
    #[schema(minimum = 0, maximum = 100)]
    risk_score: Option<i16>,
    /// Any unique text. A second call with the same key and arguments returns the first result.
    idempotency_key: Option<String>,
}

async fn flag(
    client: Client,
    FlagTransaction { txn_id, reason, risk_score, idempotency_key }: FlagTransaction,
) -> Result<Flag, Advice> {
    write(&client, "flags", idempotency_key, &NewFlag { txn_id, reason, risk_score }).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GetDispute {
    /// It starts with `dsp_`.
    dispute_id: String,
}

#[derive(Serialize, ToSchema)]
struct DisputeInFull {
    #[serde(flatten)]
    dispute: Dispute,
    /// Oldest first.
    timeline: Vec<domain::Entry>,
    credits: Vec<Credit>,
}

async fn get_dispute(client: Client, GetDispute { dispute_id }: GetDispute) -> Result<DisputeInFull, Advice> {
    let (dispute, timeline, credits) = client.dispute_in_full(&dispute_id).await?;
    Ok(DisputeInFull { dispute, timeline, credits })
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ListDisputes {
    status: Option<DisputeStatus>,
    txn_id: Option<String>,
    customer_id: Option<String>,
    overdue: Option<bool>,
    /// 20 if left out.
    #[schema(minimum = 1, maximum = 200)]
    limit: Option<i64>,
    /// The `next_cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
struct Disputes {
    items: Vec<Dispute>,
    /// Null on the last page.
    next_cursor: Option<String>,
}

async fn list_disputes(client: Client, input: ListDisputes) -> Result<Disputes, Advice> {
    Ok(client.list(&["disputes"], &ListDisputes { limit: input.limit.or(Some(20)), ..input }).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GetTransaction {
    txn_id: String,
}

async fn get_transaction(
    client: Client,
    GetTransaction { txn_id }: GetTransaction,
) -> Result<Transaction, Advice> {
    Ok(client.get(&["transactions", &txn_id]).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A question in plain words.
    #[schema(max_length = 2000)]
    query: String,
    /// 5 if left out.
    #[schema(minimum = 1, maximum = 200)]
    limit: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct Passages {
    /// Best first.
    items: Vec<Passage>,
}

async fn search(client: Client, Search { query, limit }: Search) -> Result<Passages, Advice> {
    let found: Page<Passage> =
        client.list(&["search"], &[("q", query), ("limit", limit.unwrap_or(5).to_string())]).await?;
    Ok(Passages { items: found.items })
}

async fn health(client: Client, _: Nothing) -> Result<Health, Advice> {
    Ok(client.get(&["health"]).await?)
}
