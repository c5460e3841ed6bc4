//! A dispute's reason, origin and status.

use crate::string_enum;

string_enum! {
    /// Why the customer complains. `unauthorized` is accepted too.
    #[derive(Default)]
    Reason {
        #[default]
        FailedButDebited,
        CreditNotReceived,
        #[serde(alias = "unauthorized")]
        Unauthorised,
        GoodsNotReceived,
        Duplicate,
        AmountMismatch,
    }
}

impl Reason {
    /// The customer says that the payment itself failed.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::FailedButDebited | Self::CreditNotReceived)
    }
}

string_enum! {
    /// Whether a customer complained, or the desk found the failed payment by itself.
    #[derive(Default)]
    Origin { #[default] Complaint, Automatic }
}

string_enum! {
    /// `open` and `investigating` are unfinished.
    #[derive(Default)]
    DisputeStatus {
        #[default]
        Open, Investigating, Withdrawn, Upheld, Rejected, AutoReversed, ReversedElsewhere,
    }
}

impl DisputeStatus {
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Open | Self::Investigating)
    }

    /// Decided for the customer.
    pub fn is_granted(self) -> bool {
        matches!(self, Self::Upheld | Self::AutoReversed)
    }

    /// The complaint has been neither taken back nor turned down.
    pub fn stands(self) -> bool {
        !matches!(self, Self::Withdrawn | Self::Rejected)
    }
}
