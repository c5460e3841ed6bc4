//! The payments that are overpaid. The rulings on them are forms of their cases.

use nivaran_api::Recovery;

use super::tabs;
use crate::describe::{actions, disputes, entries, payments};
use crate::pages::prelude::*;
use crate::words::refusals::reworded;

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_RECOVERIES)?;

    let list = LIST_RECOVERIES.with(&visit.page_query());
    let page = visit.api.call(list).await?;
    let columns = ["Payment", "Why it is not owed", "Next", "#Amount"];
    let table = visit
        .paged_table(columns, &page, |recovery| row(&visit, recovery))
        .if_empty("No payment is overpaid.");
    render(&ListPage {
        frame: visit.frame("Payments"),
        tabs: tabs::of_payments(&visit),
        intro: "The bank has paid this money and does not owe it. A supervisor debits it, writes \
                it off, or records that it was recovered by hand."
            .into(),
        tables: vec![table],
        ..ListPage::default()
    })
}

fn row(visit: &Visit, recovery: &Recovery) -> [Cell; 4] {
    let case = recovery.dispute_id.as_ref().map(disputes::path);
    let next = match (&recovery.pending_approval, &case) {
        (Some(proposal), _) => {
            Cell::status(Tone::Waiting, "Awaits approval").note(entries::proposed_by(proposal))
        }
        (None, Some(case)) if !recovery.allowed_actions.is_empty() => {
            let allowed = recovery.allowed_actions.iter();
            let forms = allowed.filter_map(|action| actions::form_of(action.known()?));
            forms.fold(Cell::default(), |cell, (label, end)| {
                cell.button(visit.link_from_list(label, &format!("{case}/{end}")))
            })
        }
        (None, _) => Cell::new("It waits for a supervisor."),
    };
    let path = case.unwrap_or_else(|| payments::path(&recovery.txn_id));
    [
        Cell::new(&recovery.txn_id)
            .link(visit.url_from_list(&path))
            .note(&recovery.customer_id),
        Cell::optional(recovery.cause.as_deref().map(reworded).map(capitalised)),
        next,
        Cell::new(recovery.amount_paise),
    ]
}
