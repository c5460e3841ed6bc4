//! The lists of disputes, and taking the next one.

use nivaran_api::domain::Role;
use nivaran_api::{AgeBand, Dispute, DisputeQuery, ReportQuery, Stats};
use serde::Deserialize;

use crate::describe::disputes;
use crate::pages::prelude::*;
use crate::view::chart::{Chart, Value};

#[derive(Template)]
#[template(path = "desk.html")]
struct DeskPage {
    frame: Frame,
    figures: Vec<Figure>,
    chart: Chart,
    tabs: Tabs,
    table: Table,
    /// Where to send the form that takes the next case, for someone who works on cases.
    take_next: Option<String>,
    download: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum View {
    ToDo,
    Mine,
    Approvals,
    Overdue,
    All,
}

impl View {
    fn of(visit: &Visit) -> Self {
        let is_only_an_approver = visit.who.has(Role::Ombudsman) && !visit.may(TAKE_NEXT_DISPUTE);
        parse_enum(visit.query.text("view")).unwrap_or(if is_only_an_approver {
            Self::Approvals
        } else {
            Self::ToDo
        })
    }

    /// The same filter gives the list and its download.
    fn filter(self, visit: &Visit) -> ReportQuery {
        ReportQuery {
            settled: matches!(self, Self::ToDo | Self::Mine).then_some(false),
            assignee: (self == Self::Mine).then(|| visit.who.name.clone()),
            pending_approval: (self == Self::Approvals).then_some(true),
            overdue: (self == Self::Overdue).then_some(true),
            ..ReportQuery::default()
        }
    }

    fn if_empty(self) -> &'static str {
        match self {
            Self::ToDo => {
                "Nothing is undecided or unpaid. To raise a dispute, find its payment above."
            }
            Self::Mine => "You have no case. Take the next one above.",
            Self::Approvals => "No decision waits for approval.",
            Self::Overdue => "Nothing is overdue.",
            Self::All => {
                "There are no disputes yet. Payments come from core banking, or from an import."
            }
        }
    }
}

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_DISPUTES)?;
    let view = View::of(&visit);
    let filter = view.filter(&visit);
    let query = DisputeQuery {
        settled: filter.settled,
        assignee: filter.assignee,
        pending_approval: filter.pending_approval,
        overdue: filter.overdue,
        cursor: visit.cursor(),
        ..DisputeQuery::default()
    };
    let (page, stats) = tokio::try_join!(
        visit.api.call(LIST_DISPUTES.with(&query)),
        visit.api.call(GET_STATS)
    )?;
    let columns = ["Payment", "Reason", "Status", "Last day", "With", "#Amount"];
    let table = visit
        .paged_table(columns, &page, |dispute| row(&visit, dispute))
        .if_empty(view.if_empty());
    render(&DeskPage {
        frame: visit.frame("Desk"),
        figures: figures(&visit, &stats),
        chart: ages(&stats.disputes_by_age),
        tabs: tabs(&visit, view, &stats),
        table,
        take_next: visit
            .may(TAKE_NEXT_DISPUTE)
            .then(|| visit.url_from_list("/desk/next")),
        download: (visit.may(REPORT_DISPUTES))
            .then(|| visit.url(&format!("/desk/report.csv?view={view}"))),
    })
}

fn row(visit: &Visit, dispute: &Dispute) -> [Cell; 6] {
    let case = visit.url_from_list(&disputes::path(&dispute.dispute_id));
    [
        Cell::new(&dispute.txn_id)
            .link(case)
            .note(&dispute.customer_id),
        Cell::new(label(&dispute.reason_code)),
        disputes::standing_with_cause(dispute),
        disputes::deadline(dispute),
        Cell::optional(dispute.assignee.as_ref()),
        disputes::amount(dispute),
    ]
}

fn tabs(visit: &Visit, current: View, stats: &Stats) -> Tabs {
    let tab = |view: View, label| {
        visit
            .link(label, &format!("/desk?view={view}"))
            .current_if(view == current)
    };
    let approvals = stats.waiting.second_approvals.count + stats.waiting.ombudsman_reviews.count;
    let mut links = vec![tab(View::ToDo, "To do")];
    if visit.may(TAKE_NEXT_DISPUTE) {
        links.push(tab(View::Mine, "My cases"));
    }
    links.extend([
        tab(View::Approvals, "Approvals").counting(approvals),
        tab(View::Overdue, "Overdue").counting(stats.overdue),
        tab(View::All, "All"),
    ]);
    Tabs::new("Disputes", links)
}

fn figures(visit: &Visit, stats: &Stats) -> Vec<Figure> {
    let running: i64 = stats.disputes_by_age.iter().map(|band| band.disputes).sum();
    let failed = stats.waiting.failed_credits.count + stats.waiting.failed_debits.count;
    let unattended = &stats.unattended;
    let mut figures = vec![
        Figure::new("Undecided or unpaid", running),
        Figure::new("Overdue", stats.overdue)
            .tone_if(stats.overdue > 0, Tone::Bad)
            .link(visit.url("/desk?view=overdue")),
        Figure::new("Failed to post", failed)
            .tone_if(failed > 0, Tone::Bad)
            .link(visit.url("/payments/credits")),
        Figure::new("Unattended", unattended.count)
            .tone_if(unattended.late > 0, Tone::Bad)
            .link(visit.url("/payments/unattended")),
    ];
    figures.extend(visit.may(LIST_RECOVERIES).then(|| {
        Figure::new("Overpaid", stats.overpaid.count)
            .tone_if(stats.overpaid.count > 0, Tone::Bad)
            .link(visit.url("/payments/recoveries"))
    }));
    figures
}

fn ages(bands: &[AgeBand]) -> Chart {
    let value = |band: &AgeBand| {
        let label = match band.to_days {
            Some(to) => format!("{}–{to}", band.from_days),
            None => format!("{}+", band.from_days),
        };
        Value {
            warning: band.overdue,
            ..Value::count(label, band.disputes)
        }
    };
    Chart::new(
        "Days since the complaint; overdue in red",
        &Vec::from_iter(bands.iter().map(value)),
    )
}

pub async fn download(visit: Visit) -> PageResult {
    let view = parse_enum(visit.query.text("view")).unwrap_or(View::All);
    let report = REPORT_DISPUTES.with(&view.filter(&visit));
    visit.download(report).await
}

pub async fn take_next(visit: Visit) -> PageResult {
    visit.require(TAKE_NEXT_DISPUTE)?;
    form::run(&visit, &TakeNext).await
}

struct TakeNext;

impl FormAction for TakeNext {
    fn form(&self) -> Form {
        Form {
            title: "Take the next case".into(),
            intro: "You get the undecided case that nobody has and that is due soonest.".into(),
            button: Some("Take the next case"),
            cancel: "/desk".into(),
            ..Form::default()
        }
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let Some(dispute) = sent.send(TAKE_NEXT_DISPUTE).await? else {
            return sent.done("/desk", Notice::new(Tone::Plain, "No case is free."));
        };
        let notice = Notice::good("This case is now yours.");
        sent.done(&disputes::path(&dispute.dispute_id), notice)
    }
}
