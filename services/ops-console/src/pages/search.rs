//! Finding a payment by its id, RRN, customer, account or amount. Staff need not say which of those
//! they typed: each is tried.

use std::collections::BTreeSet;

use axum::response::{IntoResponse, Redirect};
use chrono::NaiveDate;
use futures_util::{StreamExt, TryStreamExt, stream};
use nivaran_api::domain::Paise;
use nivaran_api::domain::money::parse_rupees;
use nivaran_api::{Payment, PaymentCase, PaymentQuery};

use super::tabs;
use crate::describe::{complaints, disputes, payments};
use crate::pages::prelude::*;
use crate::web::fields::is_plausible;

const PAGE_SIZE: i64 = 20;
const CALLS_AT_ONCE: usize = 4;
/// The kinds of id that many payments may share, as `by` names them and as staff do.
const SHARED_IDS: [(&str, &str); 3] = [
    ("rrn", "RRN"),
    ("customer", "Customer"),
    ("account", "Account"),
];

pub async fn show(visit: Visit) -> PageResult {
    visit.require(GET_CASE)?;
    if let Some(path) = path_of_typed_id(&visit).await? {
        return Ok(Redirect::to(&visit.url(&path)).into_response());
    }
    let fields = vec![
        Filter::search("q", "Payment, RRN, customer, account or case"),
        Filter::text("amount", "Amount in rupees"),
        Filter::date("from", "From"),
        Filter::date("to", "To"),
    ];
    let mut page = ListPage {
        frame: visit.frame("Payments"),
        tabs: tabs::of_payments(&visit),
        filters: Filters::new("Search", visit.query.pairs(), fields),
        ..ListPage::default()
    };
    match search(&visit).await {
        Ok(tables) if tables.is_empty() => page.notices.push(Notice::waiting(
            "No payment matches. If core banking has not reported it yet, register a \
             complaint: that waits for it.",
        )),
        Ok(tables) => page.tables = tables,
        Err(error) if error.is_retryable() => return Err(error),
        Err(error) => page.notices.push(Notice::bad(error.message)),
    }
    render(&page)
}

/// The page of the dispute, complaint, credit or debit with the id that was typed.
async fn path_of_typed_id(visit: &Visit) -> PageResult<Option<String>> {
    let Some((prefix, rest)) = visit.query.text("q").split_once('_') else {
        return Ok(None);
    };
    let prefix = prefix.to_lowercase();
    let id = format!("{prefix}_{}", rest.to_uppercase());

    let path = match prefix.as_str() {
        "dsp" => (visit.find(GET_DISPUTE.at(&id.into())).await?)
            .map(|dispute| disputes::path(&dispute.dispute_id)),
        "crd" => (visit.find(GET_CREDIT.at(&id.into())).await?)
            .map(|credit| disputes::path(&credit.dispute_id)),
        "dbt" => (visit.find(GET_DEBIT.at(&id.into())).await?)
            .map(|debit| disputes::path(&debit.dispute_id)),
        "cmp" => (visit.find(GET_COMPLAINT.at(&id.into())).await?)
            .map(|complaint| complaints::path(&complaint.complaint_id)),
        _ => None,
    };
    Ok(path)
}

/// A table for each way in which the search matches.
async fn search(visit: &Visit) -> PageResult<Vec<Table>> {
    let query = &visit.query;
    let mut filter = PaymentQuery {
        amount_paise: query.amount("amount")?,
        from: query.date("from")?,
        to: query.date("to")?,
        limit: Some(PAGE_SIZE),
        cursor: visit.cursor(),
        ..PaymentQuery::default()
    };
    let text = query.text("q");
    let amount_and_day = amount_and_day(text);
    if let Some((amount, day)) = amount_and_day {
        filter.amount_paise = Some(amount);
        filter.from = Some(day);
        filter.to = Some(day);
    }
    if text.is_empty() || query.has("by") || amount_and_day.is_some() {
        let filter = narrowed(filter, query.text("by"), text);
        let page = visit.api.call(LIST_TRANSACTIONS.with(&filter)).await?;
        let pager = visit.pager(page.next_cursor.as_deref());
        let found = table(visit, &page.items).await?.pager(pager);
        return Ok(Vec::from_iter((!found.is_empty()).then_some(found)));
    }

    let mut tables = Vec::new();
    for spelling in BTreeSet::from([text.to_owned(), text.to_uppercase(), text.to_lowercase()]) {
        let by_id = GET_TRANSACTION.at(&spelling.as_str().into());
        if let Some(payment) = visit.find(by_id).await? {
            let found = table(visit, &[payment]).await?;
            tables.push(found.heading(format!("Payment {spelling}")));
        }
        for (by, kind) in SHARED_IDS {
            tables.extend(
                first_page(visit, &filter, by, &spelling, format!("{kind} {spelling}")).await?,
            );
        }
    }
    if let (Ok(amount), None) = (parse_rupees(text), filter.amount_paise) {
        tables
            .extend(first_page(visit, &filter, "amount", text, format!("Amount {amount}")).await?);
    }
    Ok(tables)
}

fn narrowed(mut filter: PaymentQuery, by: &str, text: &str) -> PaymentQuery {
    match by {
        "rrn" => filter.rrn = Some(text.into()),
        "customer" => filter.customer_id = Some(text.into()),
        "account" => filter.account_ref = Some(text.into()),
        "amount" => filter.amount_paise = parse_rupees(text).ok(),
        _ => {}
    }
    filter
}

/// `None` if nothing matches in this way.
async fn first_page(
    visit: &Visit,
    filter: &PaymentQuery,
    by: &str,
    text: &str,
    heading: String,
) -> PageResult<Option<Table>> {
    let filter = narrowed(filter.clone(), by, text);
    let page = visit.api.call(LIST_TRANSACTIONS.with(&filter)).await?;
    if page.items.is_empty() {
        return Ok(None);
    }
    let only_these: Fields = visit.query.without(&["q"]).with("q", text).with("by", by);
    let list = visit.url("/payments");
    let next = (page.next_cursor).map(|cursor| only_these.with("cursor", &cursor).added_to(&list));
    let found = table(visit, &page.items).await?;
    Ok(Some(found.heading(heading).pager(Pager::only_next(next))))
}

/// Reads a text such as `₹2,500 12/11/2026` or `2500 on 12 Nov 2026`.
fn amount_and_day(text: &str) -> Option<(Paise, NaiveDate)> {
    const FORMATS: [&str; 4] = ["%d/%m/%Y", "%d-%m-%Y", "%Y-%m-%d", "%d %b %Y"];
    text.match_indices(' ').find_map(|(position, _)| {
        let (amount, day) = text.split_at(position);
        let day = day.trim().trim_start_matches("on ");
        let day = (FORMATS.iter()).find_map(|format| {
            NaiveDate::parse_from_str(day, format)
                .ok()
                .filter(|&day| is_plausible(day))
        });
        Some((parse_rupees(amount.trim_end_matches(',')).ok()?, day?))
    })
}

/// Each payment with its latest dispute, or with the way to raise one.
pub async fn table(visit: &Visit, found: &[Payment]) -> PageResult<Table> {
    let load = |payment: &Payment| visit.api.call(GET_CASE.at(&payment.txn_id));
    let calls = stream::iter(Vec::from_iter(found.iter().map(load)));
    let cases: Vec<_> = calls.buffered(CALLS_AT_ONCE).try_collect().await?;
    let columns = ["Payment", "RRN", "Customer", "Status", "Dispute", "#Amount"];
    Ok(Table::new(columns, &cases, |case| row(visit, case)))
}

fn row(visit: &Visit, case: &PaymentCase) -> [Cell; 6] {
    let payment = &case.payment;
    let latest = case.disputes.last().map(|latest| &latest.dispute);
    let open = latest
        .map(|dispute| disputes::path(&dispute.dispute_id))
        .map(|path| visit.link_from_list("View", &path));
    let raise =
        super::raise::path_if_allowed(case).map(|path| visit.link_from_list("Raise", &path));
    [
        Cell::new(&payment.txn_id)
            .link(visit.url_from_list(&payments::path(&payment.txn_id)))
            .note(format!(
                "{}, {}",
                words::label(&payment.channel),
                words::time(payment.initiated_at)
            )),
        Cell::optional(payment.rrn.as_ref()),
        Cell::new(&payment.customer_id).optional_note(payment.account_ref.as_deref()),
        payments::status(payment).into(),
        latest
            .map(disputes::standing)
            .unwrap_or_default()
            .button(open)
            .button(raise),
        Cell::new(payment.amount_paise),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_and_a_day_are_read_as_people_write_them() {
        let expected = Some((
            Paise(250_000),
            NaiveDate::from_ymd_opt(2026, 11, 12).unwrap(),
        ));
        for text in [
            "2500 12/11/2026",
            "Rs. 2,500, 12-11-2026",
            "₹2,500.00 on 12 Nov 2026",
            "2500 2026-11-12",
        ] {
            assert_eq!(amount_and_day(text), expected, "{text}");
        }
        assert_eq!(amount_and_day("cust 12/11/2026"), None);
    }
}
