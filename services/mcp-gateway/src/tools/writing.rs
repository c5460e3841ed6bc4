//! The tools that change something, each with its arguments.

use chrono::{DateTime, Utc};
use nivaran_api::domain::complaint::{NewComplaint, PaymentReference};
use nivaran_api::domain::{
    ComplaintId, CustomerId, DisputeId, DisputeStatus, NewDispute, Paise, Reason, Role, Transition,
    TxnId,
};
use nivaran_api::endpoints::*;
use nivaran_api::{
    Client, ComplaintClosing, Dispute, Endpoint, Flag, IdempotencyKey, NewFlag, NewNote,
    RegisteredComplaint, TimelineEntry,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use crate::advice::Advice;

/// The model's key, or a new one.
fn idempotency_key(given: Option<String>) -> Result<IdempotencyKey, Advice> {
    let Some(text) = given else {
        return Ok(IdempotencyKey::generate());
    };
    text.parse().map_err(|_| {
        Advice("idempotency_key must be 1 to 255 visible ASCII characters, without spaces.".into())
    })
}

async fn write<A: DeserializeOwned>(
    client: &Client,
    endpoint: Endpoint<(), (), A>,
    key: &IdempotencyKey,
) -> Result<A, Advice> {
    let answer = client.call(endpoint.keyed(key)).await;
    answer.map_err(|error| Advice::after_write(error, key))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RaiseDispute {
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

pub async fn raise_dispute(client: Client, input: RaiseDispute) -> Result<Dispute, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    let complaint = NewDispute {
        txn_id: input.txn_id,
        reason_code: input.reason_code,
        amount_paise: input.amount_paise,
        description: input.description,
        complained_at: input.complained_at,
    };
    write(&client, RAISE_DISPUTE.with(&complaint), &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FlagTransaction {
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

pub async fn flag(client: Client, input: FlagTransaction) -> Result<Flag, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    let flag = NewFlag {
        txn_id: input.txn_id,
        reason: input.reason,
        risk_score: input.risk_score,
    };
    write(&client, FLAG_TRANSACTION.with(&flag), &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RegisterComplaint {
    /// Required, unless this connection is one customer's own.
    #[schema(value_type = Option<String>)]
    customer_id: Option<CustomerId>,
    /// Use `failed_but_debited` when a payment failed and the money left the account, and
    /// `unauthorised` for a stolen card or any payment that the customer did not make.
    reason_code: Reason,
    /// Each has either a `txn_id` or an `rrn`, and `amount_paise` if only a part is disputed. A card
    /// number is neither.
    #[schema(min_items = 1, max_items = 50)]
    payments: Vec<PaymentReference>,
    /// What the customer says happened. Never a PIN, a CVV or an OTP.
    #[schema(max_length = 2000)]
    description: Option<String>,
    /// When the customer first complained, if not now. It is not the day of the payment.
    complained_at: Option<DateTime<Utc>>,
    /// Any unique text. A second call with the same key and arguments returns the first result.
    idempotency_key: Option<String>,
}

pub async fn register_complaint(
    client: Client,
    input: RegisterComplaint,
) -> Result<RegisteredComplaint, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    // A model that has found the payment often gives both references, and the id is the surer.
    let by_one_reference = |payment: PaymentReference| PaymentReference {
        rrn: payment.rrn.clone().filter(|_| payment.txn_id.is_none()),
        ..payment
    };
    let customer_id = match input.customer_id {
        Some(customer_id) => Some(customer_id),
        None => client.call(GET_IDENTITY).await?.customer_id,
    };
    let missing = || Advice("customer_id: it is required. Give it, and call again.".into());
    let complaint = NewComplaint {
        customer_id: customer_id.ok_or_else(missing)?,
        reason_code: input.reason_code,
        payments: input.payments.into_iter().map(by_one_reference).collect(),
        description: input.description,
        complained_at: input.complained_at,
    };
    write(&client, REGISTER_COMPLAINT.with(&complaint), &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AddNote {
    /// It starts with `dsp_`.
    #[schema(value_type = String)]
    dispute_id: DisputeId,
    #[schema(max_length = 2000)]
    note: String,
    /// Any unique text. A second call with the same key and arguments returns the first result.
    idempotency_key: Option<String>,
}

pub async fn add_note(client: Client, input: AddNote) -> Result<TimelineEntry, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    let note = NewNote { note: input.note };
    write(&client, ADD_NOTE.at(&input.dispute_id).with(&note), &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WithdrawDispute {
    /// It starts with `dsp_`.
    #[schema(value_type = String)]
    dispute_id: DisputeId,
    /// Why the customer withdraws it.
    #[schema(max_length = 2000)]
    note: Option<String>,
    /// Any unique text. A second call with the same key and arguments returns the first result.
    idempotency_key: Option<String>,
}

pub async fn withdraw_dispute(client: Client, input: WithdrawDispute) -> Result<Dispute, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    let transition = Transition {
        status: DisputeStatus::Withdrawn,
        note: input.note,
        expected_status: None,
        amount_paise: None,
    };
    let withdraw = TRANSITION_DISPUTE.at(&input.dispute_id).with(&transition);
    let withdrawn = client.call(withdraw.keyed(&key)).await;
    // `forbidden` means either that the key lacks the role, or that only a supervisor may end this
    // case. If the caller is an agent, it is the latter.
    if let Err(error) = &withdrawn
        && error.code() == Some("forbidden")
        && client.call(GET_IDENTITY).await?.has(Role::Agent)
    {
        return Err(Advice::cannot_withdraw(error));
    }
    withdrawn.map_err(|error| Advice::after_write(error, &key))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WithdrawComplaint {
    /// It starts with `cmp_`.
    #[schema(value_type = String)]
    complaint_id: ComplaintId,
    /// Why the customer withdraws it.
    #[schema(max_length = 2000)]
    note: String,
    /// Any unique text. A second call with the same key and arguments returns the first result.
    idempotency_key: Option<String>,
}

pub async fn withdraw_complaint(
    client: Client,
    input: WithdrawComplaint,
) -> Result<RegisteredComplaint, Advice> {
    let key = idempotency_key(input.idempotency_key)?;
    let closing = ComplaintClosing {
        note: input.note,
        position: None,
    };
    let close = CLOSE_COMPLAINT.at(&input.complaint_id).with(&closing);
    write(&client, close, &key).await
}
