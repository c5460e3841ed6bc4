use askama::Template;
use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use nivaran_api::{Dispute, Page, Stats, Transaction};

use crate::chart::{self, Chart};
use crate::frame::{Frame, Rendered, render};
use crate::session::{DESK, STAFF, SUPERVISOR, Session};
use crate::show;

#[derive(Template)]
#[template(path = "desk.html")]
struct DeskPage {
    frame: Frame,
    disputes: Page<Dispute>,
    running: i64,
    overdue: i64,
    chart: Chart,
    may_raise: bool,
    may_report: bool,
}

pub async fn list(session: Session) -> Rendered {
    session.require(STAFF)?;
    let mut query = session.query.pick(&["cursor"]);
    query.push(match session.query.get("view") {
        "overdue" => ("overdue", "true"),
        "all" => ("sort", "newest"),
        _ => ("settled", "false"),
    });
    let (disputes, stats) =
        tokio::try_join!(session.api.list(&["disputes"], &query), session.api.get::<Stats>(&["stats"]))?;
    render(&DeskPage {
        frame: Frame::new(&session),
        disputes,
        running: stats.disputes_by_age.iter().map(|band| band.disputes).sum(),
        overdue: stats.overdue,
        chart: chart::ages(&stats.disputes_by_age),
        may_raise: session.has(DESK),
        may_report: session.has(SUPERVISOR),
    })
}

#[derive(Template)]
#[template(path = "search.html")]
struct SearchPage {
    frame: Frame,
    /// Each with its disputes.
    found: Vec<(Transaction, Vec<Dispute>)>,
    next_cursor: Option<String>,
    may_raise: bool,
}

/// The text may be a transaction's id, an RRN or a customer's id; nobody should have to say which.
pub async fn search(session: Session) -> Rendered {
    session.require(STAFF)?;
    let (api, mut transactions, mut next_cursor) = (&session.api, Vec::<Transaction>::new(), None);
    if let Some(text) = session.query.filled("q") {
        for filter in ["customer_id", "rrn"] {
            let page: Page<_> = api
                .list(
                    &["transactions"],
                    &[vec![(filter, text), ("limit", "20")], session.query.pick(&["cursor"])].concat(),
                )
                .await?;
            transactions.extend(page.items);
            next_cursor = next_cursor.or(page.next_cursor);
        }
        match api.get::<Transaction>(&["transactions", text]).await {
            Ok(exact) if transactions.iter().all(|other| other.txn_id != exact.txn_id) => {
                transactions.insert(0, exact)
            }
            Err(error) if error.is_passing() => return Err(error.into()),
            _ => {}
        }
    }
    let mut found = Vec::new();
    for transaction in transactions {
        let disputes = api.all(&["disputes"], &[("txn_id", transaction.txn_id.as_str())]).await?;
        found.push((transaction, disputes));
    }
    render(&SearchPage { frame: Frame::new(&session), found, next_cursor, may_raise: session.has(DESK) })
}

pub async fn report(session: Session) -> Rendered {
    let response =
        session.api.respond(session.api.request(reqwest::Method::GET, &["reports", "disputes.csv"])?).await?;
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"disputes.csv\""),
    ];
    Ok((headers, Body::from_stream(response.bytes_stream())).into_response())
}
