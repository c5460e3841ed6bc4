//! Core banking's postings, by their state: credits of every kind, debits and releases of holds.

use nivaran_api::domain::CreditStatus;
use nivaran_api::{Posting, PostingQuery};

use super::tabs;
use crate::describe::disputes;
use crate::describe::money::Instruction;
use crate::pages::prelude::*;

const VIEWS: [(CreditStatus, &str, &str); 4] = [
    (
        CreditStatus::Failed,
        "Failed",
        "Core banking could not post these. Have the cause put right there; it \
         can then try them again.",
    ),
    (
        CreditStatus::Claimed,
        "Being posted",
        "Core banking has picked these up, and has not said how they ended. Ask \
         it about one that is stuck: it may have been paid.",
    ),
    (
        CreditStatus::Instructed,
        "Not picked up",
        "These wait for core banking. If they are stuck, its poller is not running.",
    ),
    (
        CreditStatus::Confirmed,
        "Posted",
        "Core banking has posted these. The oldest come first.",
    ),
];

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_DISPUTES)?;
    let asked = parse_enum::<CreditStatus>(visit.query.text("status"));
    let (status, _, intro) = VIEWS
        .into_iter()
        .find(|(status, ..)| Some(*status) == asked)
        .unwrap_or(VIEWS[0]);
    let query = PostingQuery {
        status: Some(status),
        cursor: visit.cursor(),
        ..PostingQuery::default()
    };
    let (page, stats) = tokio::try_join!(
        visit.api.call(LIST_POSTINGS.with(&query)),
        visit.api.call(GET_STATS)
    )?;
    let columns = ["Payment", "Kind", "Customer", "State", "#Amount"];
    let table = visit
        .paged_table(columns, &page, |posting| row(&visit, posting))
        .if_empty("There are none.");
    let download = visit.link("Download recent postings", "/reports/postings.csv");

    let waiting = stats.waiting;
    let tab = |(of, label, _): (CreditStatus, &str, _)| {
        let link = visit
            .link(label, &format!("/payments/credits?status={of}"))
            .current_if(of == status);
        match of {
            CreditStatus::Failed => {
                link.counting(waiting.failed_credits.count + waiting.failed_debits.count)
            }
            CreditStatus::Claimed => {
                link.counting(waiting.claimed_credits.count + waiting.claimed_debits.count)
            }
            _ => link,
        }
    };
    render(&ListPage {
        frame: visit.frame("Payments"),
        buttons: visit.if_allowed(REPORT_POSTINGS, download.button()),
        tabs: tabs::of_payments(&visit),
        inner_tabs: Tabs::new("State", VIEWS.map(tab)),
        intro: intro.into(),
        tables: vec![table],
        ..ListPage::default()
    })
}

fn row(visit: &Visit, posting: &Posting) -> [Cell; 5] {
    let instruction = Instruction::from(posting);
    [
        Cell::new(&posting.txn_id)
            .link(visit.url_from_list(&disputes::path(&posting.dispute_id)))
            .note(&posting.posting_id),
        Cell::new(&instruction.what).note(words::time(posting.created_at)),
        Cell::new(&posting.customer_id).optional_note(posting.account_ref.as_deref()),
        instruction.state(),
        Cell::new(posting.amount_paise),
    ]
}
