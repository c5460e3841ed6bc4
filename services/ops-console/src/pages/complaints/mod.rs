//! Complaints, and what became of each of their payments.

mod preview;
pub mod register;
pub mod waiting;

use nivaran_api::domain::ComplaintId;
use nivaran_api::domain::complaint::PaymentState;
use nivaran_api::{ComplaintPayment, ComplaintQuery, RegisteredComplaint};

use crate::describe::complaints::{count_by_state, path, reference, version_of};
use crate::describe::disputes;
use crate::pages::prelude::*;
use crate::words::refusals::reworded;

fn tone(state: Option<PaymentState>) -> Tone {
    match state {
        Some(PaymentState::Waiting) => Tone::Waiting,
        Some(PaymentState::Raised) => Tone::Active,
        Some(PaymentState::Refused) => Tone::Plain,
        None => Tone::Unknown,
    }
}

/// A badge for each state that some of its payments have.
fn states(complaint: &RegisteredComplaint) -> Cell {
    let mut cell = Cell::default();
    for (state, number) in count_by_state(complaint) {
        cell = cell.badge(Badge::new(tone(Some(state)), format!("{number} {state}")));
    }
    cell
}

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_COMPLAINTS)?;
    let only_waiting = visit.query.has("waiting");
    let query = ComplaintQuery {
        customer_id: visit.query.optional("customer").map(Into::into),
        waiting: only_waiting.then_some(true),
        limit: None,
        cursor: visit.cursor(),
    };
    let (page, stats) = tokio::try_join!(
        visit.api.call(LIST_COMPLAINTS.with(&query)),
        visit.api.call(GET_STATS)
    )?;
    let row = |complaint: &RegisteredComplaint| {
        [
            Cell::new(&complaint.customer_id)
                .link(visit.url_from_list(&path(&complaint.complaint_id)))
                .note(&complaint.complaint_id),
            Cell::new(label(&complaint.reason_code)),
            states(complaint),
            Cell::new(words::time(complaint.complained_at)).note(&complaint.created_by),
        ]
    };
    let table = visit
        .paged_table(["Customer", "Reason", "Payments", "Complained"], &page, row)
        .if_empty(if only_waiting {
            "No complaint waits for a payment."
        } else {
            "There is no such complaint."
        });
    let register = visit.link("Register a complaint", "/complaints/new");
    let links = vec![
        visit.link("All", "/complaints").current_if(!only_waiting),
        visit
            .link("Waiting", "/complaints?waiting=yes")
            .current_if(only_waiting)
            .counting(stats.waiting.complaints.count),
    ];
    render(&ListPage {
        frame: visit.frame("Complaints"),
        buttons: visit.if_allowed(REGISTER_COMPLAINT, register.primary()),
        tabs: Tabs::new("Complaints", links),
        filters: visit
            .search_box("customer", "Customer")
            .shown_if(!only_waiting),
        tables: vec![table],
        ..ListPage::default()
    })
}

#[derive(Template)]
#[template(path = "complaint.html")]
struct ComplaintPage {
    frame: Frame,
    facts: Facts,
    payments: Table,
}

pub async fn show(visit: Visit, Path(complaint_id): Path<ComplaintId>) -> PageResult {
    let complaint = visit.api.call(GET_COMPLAINT.at(&complaint_id)).await?;
    let row = |payment: &ComplaintPayment| {
        let may_act = payment.state == PaymentState::Waiting && visit.may(MATCH_COMPLAINT);
        let form = |label, action| {
            let path = format!(
                "{}/{action}?position={}",
                path(&complaint_id),
                payment.position
            );
            may_act.then(|| visit.link_to_form(label, &path, &version_of(payment)))
        };
        let dispute = (payment.dispute_id.as_ref()).map(|id| {
            let href = visit.url_keeping_back(&disputes::path(id));
            Link::new("Open the dispute", href)
        });
        let cause = payment.cause.as_deref().map(reworded);
        let cause = cause.into_iter().chain(payment.note.clone());
        [
            Cell::new(reference(payment))
                .optional_note(payment.amount_paise.map(|part| format!("for {part}"))),
            Cell::status(tone(payment.state.known()), label(&payment.state))
                .note(Vec::from_iter(cause).join("\n")),
            Cell::default()
                .button(dispute)
                .button(form("Match", "match"))
                .button(form("Close", "close")),
        ]
    };
    render(&ComplaintPage {
        frame: visit.frame(format!("Complaint of {}", complaint.customer_id)),
        facts: Facts::default()
            .cell(
                "Reference",
                Cell::new(&complaint_id).note("Give this to the customer."),
            )
            .text("Reason", label(&complaint.reason_code))
            .optional("The customer says", complaint.description.as_ref())
            .text("Complained", words::time(complaint.complained_at))
            .text("Registered by", &complaint.created_by),
        payments: Table::new(["Payment", "State", "Next"], &complaint.payments, row)
            .heading("Its payments"),
    })
}
