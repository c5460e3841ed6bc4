//! What a complaint will come to for one payment.

use chrono::{DateTime, Utc};
use nivaran_api::domain::{NewDispute, Paise, Reason};
use nivaran_api::{Payment, PreviewRequest};

use crate::describe::payments;
use crate::pages::prelude::*;

pub const MAY_BE_REVERSED: &str =
    "A failed payment that is eligible for automatic reversal is refunded with no further step.";

pub async fn outcome_of_raising(
    visit: &Visit,
    payment: &Payment,
    reason_code: Reason,
    amount_paise: Option<Paise>,
    complained_at: Option<DateTime<Utc>>,
) -> PageResult<String> {
    let request = PreviewRequest {
        raise: Some(NewDispute {
            txn_id: payment.txn_id.clone(),
            reason_code,
            amount_paise,
            description: None,
            complained_at,
        }),
        ..PreviewRequest::default()
    };
    let named = format!(
        "{}, of {} on {},",
        payment.txn_id,
        payment.amount_paise,
        words::time(payment.initiated_at)
    );
    let preview = visit.api.call(PREVIEW_CHANGE.with(&request)).await;
    match preview.map_err(PageError::from) {
        Ok(preview) => Ok(format!(
            "{named} will be raised for {}. Any refund goes to {}.",
            preview.dispute.amount_paise,
            payments::payee(payment)
        )),
        Err(error) if error.is_retryable() => Err(error),
        Err(refusal) => Ok(format!("{named} cannot be raised. {}", refusal.message)),
    }
}
