use nivaran_text::IdGrammar;

use crate::{CreditStatus, DisputeId, DisputeStatus, Paise, TxnId};

const TXN_ID_GRAMMAR: IdGrammar = IdGrammar {
    punctuation: "_.:-",
};

/// Why a change is not allowed. Nothing is written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{field}: {message}")]
    Invalid {
        field: &'static str,
        message: String,
    },
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("The transaction has not been fed to Nivaran.")]
    TransactionUnknown,
    #[error("The transaction is already stored with another {field}.")]
    TransactionConflict { field: &'static str },
    #[error("{0}")]
    StatusConflict(String),
    #[error("The transaction already has the unfinished dispute {dispute_id}.")]
    DisputeAlreadyOpen { dispute_id: DisputeId },
    #[error("No money left the account.")]
    NothingDebited,
    #[error("The transaction has been refunded in full.")]
    AlreadyRefunded,
    #[error(
        "Nothing remains to be claimed: the refund granted on the dispute {dispute_id} is not yet \
         paid."
    )]
    RefundNotYetPaid { dispute_id: DisputeId },
    #[error("Only {remaining_paise} of the transaction remains.")]
    AmountExceedsRemaining { remaining_paise: Paise },
    #[error("It is {from}, and cannot become {to}.")]
    InvalidTransition {
        from: &'static str,
        to: &'static str,
    },
    #[error("The dispute is {0} by now.")]
    UnexpectedStatus(DisputeStatus),
    #[error("Someone else must decide a dispute that you raised.")]
    OwnDispute,
    #[error("The credit is {0}.")]
    CreditIs(CreditStatus),
    #[error("The credit was confirmed with another reference.")]
    ReferenceConflict,
}

impl Refusal {
    pub fn invalid(field: &'static str, message: impl Into<String>) -> Self {
        Self::Invalid {
            field,
            message: message.into(),
        }
    }
}

/// Checks a text that must say something.
pub(crate) fn require_not_blank(field: &'static str, text: &str) -> Result<(), Refusal> {
    if text.trim().is_empty() {
        Err(Refusal::invalid(field, "it must not be blank"))
    } else {
        Ok(())
    }
}

/// Checks the `amount_paise` of a request.
pub(crate) fn check_amount(amount: Paise) -> Result<Paise, Refusal> {
    if !amount.is_positive() {
        return Err(Refusal::invalid("amount_paise", "it must be above zero"));
    }
    if amount > Paise::MAX {
        return Err(Refusal::invalid(
            "amount_paise",
            format!("it may be at most {}", Paise::MAX.0),
        ));
    }
    Ok(amount)
}

/// Checks an identifier that the bank made up.
pub(crate) fn check_identifier(field: &'static str, text: &str) -> Result<(), Refusal> {
    require_not_blank(field, text)?;
    if text.chars().count() > 128 || text.contains(char::is_control) {
        return Err(Refusal::invalid(
            field,
            "it may have at most 128 characters, and no control character",
        ));
    }
    Ok(())
}

/// Refuses an id that no payment may have.
pub fn check_txn_id(txn_id: &TxnId) -> Result<(), Refusal> {
    if TXN_ID_GRAMMAR.allows(txn_id.as_str()) {
        return Ok(());
    }
    Err(Refusal::invalid(
        "txn_id",
        format!("it must be {TXN_ID_GRAMMAR}"),
    ))
}
