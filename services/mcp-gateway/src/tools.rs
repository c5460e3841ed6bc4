//! The tools, each with its arguments.

use chrono::{DateTime, Utc};
use nivaran_api::domain::{Complaint, CustomerId, DisputeId, DisputeStatus, Paise, Reason, TxnId};
use nivaran_api::{
    Client, Dispute, DisputeInFull, DisputeQuery, Flag, Health, IdempotencyKey, NewFlag, Nothing,
    Passage, SearchQuery, Transaction,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::advice::Advice;
use crate::tool::{Access, Tool};

pub fn all() -> Vec<Tool> {
    vec![
        Tool::new(
            "raise_dispute",
            Access::Writes,
            raise_dispute,
            "Raise a dispute on a customer's transaction. The answer has the bank's deadline. An \
             eligible failed UPI payment is reversed a moment later; call get_dispute to see \
             whether it was, before promising a refund.",
        ),
        Tool::new(
            "flag_transaction_for_review",
            Access::Writes,
            flag,
            "Ask an analyst to look at a suspicious transaction. It refunds nothing, and you will \
             not be told the outcome. Do not tell the customer.",
        ),
        Tool::new(
            "get_dispute",
            Access::Reads,
            get_dispute,
            "Read a dispute with its timeline and credits. The customer has the money only when a \
             credit is confirmed.",
        ),
        Tool::new(
            "list_disputes",
            Access::Reads,
            list_disputes,
            "List disputes, newest first; overdue ones come soonest due first.",
        ),
        Tool::new(
            "get_transaction",
            Access::Reads,
            get_transaction,
            "Read a transaction's amount, channel and status by the bank's transaction id.",
        ),
        Tool::new(
            "search_knowledge_base",
            Access::Reads,
            search,
            "Search the bank's policies with a question in plain words. Cite the doc_code and \
             version of what you use.",
        ),
        Tool::new(
            "get_service_health",
            Access::Reads,
            health,
            "See whether the desk is working off its events, and how many documents the knowledge \
             base has.",
        ),
    ]
}

/// The model's key, or a new one.
fn idempotency_key(given: Option<String>) -> Result<IdempotencyKey, Advice> {
    let Some(text) = given else {
        return Ok(IdempotencyKey::generate());
    };
    text.parse().map_err(|_| {
        Advice("idempotency_key must be 1 to 255 visible ASCII characters, without spaces.".into())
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
    /// Only to dispute part of a payment. Leave it out for `failed_but_debited` and
    /// `credit_not_received`.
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
    let key = idempotency_key(input.idempotency_key)?;
    let complaint = Complaint {
        txn_id: input.txn_id,
        reason_code: input.reason_code,
        amount_paise: input.amount_paise,
        description: input.description,
        complained_at: input.complained_at,
    };
    let raised = client.raise_dispute(&complaint, &key).await;
    raised.map_err(|error| Advice::after_write(error, &key))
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

async fn flag(client: Client, input: FlagTransaction) -> Result<Flag, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    let flag = NewFlag {
        txn_id: input.txn_id,
        reason: input.reason,
        risk_score: input.risk_score,
    };
    let flagged = client.flag_transaction(&flag, &key).await;
    flagged.map_err(|error| Advice::after_write(error, &key))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GetDispute {
    /// It starts with `dsp_`.
    #[schema(value_type = String)]
    dispute_id: DisputeId,
}

async fn get_dispute(client: Client, input: GetDispute) -> Result<DisputeInFull, Advice> {
    Ok(client.get_dispute_in_full(&input.dispute_id).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ListDisputes {
    status: Option<DisputeStatus>,
    #[schema(value_type = Option<String>)]
    txn_id: Option<TxnId>,
    #[schema(value_type = Option<String>)]
    customer_id: Option<CustomerId>,
    overdue: Option<bool>,
    /// 20 if left out.
    #[schema(minimum = 1, maximum = 200)]
    limit: Option<i64>,
    /// The `next_cursor` of the previous page.
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Disputes {
    items: Vec<Dispute>,
    /// Null on the last page.
    next_cursor: Option<String>,
}

async fn list_disputes(client: Client, input: ListDisputes) -> Result<Disputes, Advice> {
    let query = DisputeQuery {
        status: input.status,
        txn_id: input.txn_id,
        customer_id: input.customer_id,
        overdue: input.overdue,
        limit: input.limit.or(Some(20)),
        cursor: input.cursor,
        ..DisputeQuery::default()
    };
    let page = client.list_disputes(&query).await?;
    Ok(Disputes {
        items: page.items,
        next_cursor: page.next_cursor,
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GetTransaction {
    #[schema(value_type = String)]
    txn_id: TxnId,
}

async fn get_transaction(
    client: Client,
    GetTransaction { txn_id }: GetTransaction,
) -> Result<Transaction, Advice> {
    Ok(client.get_transaction(&txn_id).await?)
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
    let query = SearchQuery {
        q: query,
        limit: limit.or(Some(5)),
    };
    let found = client.search_documents(&query).await?;
    Ok(Passages { items: found.items })
}

async fn health(client: Client, _: Nothing) -> Result<Health, Advice> {
    Ok(client.get_health().await?)
}
