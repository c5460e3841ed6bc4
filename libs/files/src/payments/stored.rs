//! Matches a row to its stored payment where a spreadsheet has changed the ids of one of the two.

use nivaran_domain::time::{ist_date, ist_midnight};
use nivaran_domain::{Payment, TxnId};

use crate::payments::columns::{Column, is_digits};
use crate::payments::ids::{RRN_DIGITS, has_lost_zeros, ungrouped};
use crate::payments::row::{Fault, Row, quoted};

/// What a spreadsheet shows where a formula has failed.
const SPREADSHEET_ERRORS: [&str; 9] = [
    "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
];

impl Row {
    /// This id with `.0` after it, as it would be stored if a spreadsheet had saved it as a number.
    pub fn id_as_a_number(&self) -> Option<TxnId> {
        is_digits(self.txn_id.as_str()).then(|| format!("{}.0", self.txn_id).into())
    }

    /// This id without its leading zeros, or else padded to an RRN's length. The payment may be
    /// stored under that, if this file or an earlier one has lost the zeros.
    pub fn id_with_other_zeros(&self) -> Option<TxnId> {
        let id = Some(self.txn_id.as_str()).filter(|id| is_digits(id))?;
        let other = if id.starts_with('0') {
            id.trim_start_matches('0').to_owned()
        } else {
            format!("{id:0>RRN_DIGITS$}")
        };
        (other != id).then(|| other.into())
    }

    /// Refuses a new row whose payment is stored under one of those two ids. `find` looks an id up.
    pub fn check_is_no_double<'a>(
        &self,
        find: impl Fn(&TxnId) -> Option<&'a Payment>,
    ) -> Result<(), Fault> {
        let as_a_number = self.id_as_a_number().and_then(|id| find(&id));
        // `001234` and `1234` may also be two payments, from two systems.
        let with_other_zeros = (self.id_with_other_zeros().and_then(|id| find(&id)))
            .filter(|stored| stored.amount_paise == self.report.amount_paise);
        let Some(stored) = as_a_number.or(with_other_zeros) else {
            return Ok(());
        };
        let id = &stored.txn_id;
        let message = format!("it is stored as {id}, and would be a second payment");
        Err(Fault::in_line(self.line, Column::TxnId.name(), message))
    }

    /// Restores ids that a spreadsheet has changed, from the stored payment. Refuses a damaged id,
    /// unless the stored payment has the same one.
    pub fn fit_to(&mut self, stored: Option<&Payment>) -> Result<(), Fault> {
        let report = &mut self.report;
        if let Some(stored) = stored {
            let (customer, as_stored) = (report.customer_id.as_str(), stored.customer_id.as_str());
            if as_stored.trim_matches('\'') == customer
                || ungrouped(as_stored).is_some_and(|digits| digits == customer)
                || has_lost_zeros(customer, as_stored)
            {
                report.customer_id = stored.customer_id.clone();
            }
            restore_zeros(&mut report.rrn, stored.rrn.as_deref());
            restore_zeros(&mut report.account_ref, stored.account_ref.as_deref());
            // An earlier import had only the date, so keep its midnight and avoid a conflict.
            if stored.initiated_at == ist_midnight(ist_date(report.initiated_at)) {
                report.initiated_at = stored.initiated_at;
            }
        }
        let ids = [
            (
                Column::TxnId,
                Some(self.txn_id.as_str()),
                stored.map(|it| it.txn_id.as_str()),
            ),
            (
                Column::CustomerId,
                Some(report.customer_id.as_str()),
                stored.map(|it| it.customer_id.as_str()),
            ),
            (
                Column::Rrn,
                report.rrn.as_deref(),
                stored.and_then(|it| it.rrn.as_deref()),
            ),
            (
                Column::AccountRef,
                report.account_ref.as_deref(),
                stored.and_then(|it| it.account_ref.as_deref()),
            ),
        ];
        for (column, id, stored_id) in ids {
            if let Some(id) = id.filter(|&id| Some(id) != stored_id)
                && let Some(cause) = damage_to(id)
            {
                let message = format!("{}: {cause}", quoted(id));
                return Err(Fault::in_line(self.line, column.name(), message));
            }
        }
        Ok(())
    }
}

/// Otherwise the account `001234` would be replaced by `1234`, and a credit sent there.
fn restore_zeros(id: &mut Option<String>, stored: Option<&str>) {
    if let (Some(id), Some(stored)) = (id, stored)
        && has_lost_zeros(id, stored)
    {
        stored.clone_into(id);
    }
}

fn damage_to(id: &str) -> Option<&'static str> {
    let has_zero_fraction = id.split_once('.').is_some_and(|(whole, fraction)| {
        is_digits(whole) && is_digits(fraction) && fraction.bytes().all(|digit| digit == b'0')
    });
    if has_zero_fraction {
        Some("this id was saved as a number, and may have lost digits; export the column as text")
    } else {
        SPREADSHEET_ERRORS
            .contains(&id)
            .then_some("it is a spreadsheet's error, not an id")
    }
}
