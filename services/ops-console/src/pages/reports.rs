//! A period's figures, with charts of inflow, disposal and rupees, and its spreadsheets.

use std::collections::BTreeMap;

use chrono::{Datelike, Days, NaiveDate, Utc};
use nivaran_api::domain::Paise;
use nivaran_api::domain::time::ist_date;
use nivaran_api::{CreditReportQuery, DayFigures, Figures, ReportQuery, Summary, SummaryQuery};

use crate::pages::prelude::*;
use crate::view::chart::{Chart, Value};

const USUAL_DAYS: u64 = 30;
/// A longer period has a bar for each month, and one of more months than this for each year.
const MAX_BARS: i64 = 92;

#[derive(Template)]
#[template(path = "reports.html")]
struct ReportsPage {
    frame: Frame,
    buttons: [Link; 3],
    filters: Filters,
    figures: Vec<Figure>,
    charts: [(&'static str, Chart); 3],
    paid: Facts,
    tables: [Table; 2],
}

fn period(visit: &Visit) -> PageResult<(NaiveDate, NaiveDate)> {
    let to = visit.query.date("to")?.unwrap_or(ist_date(Utc::now()));
    let usual_start = to - Days::new(USUAL_DAYS - 1);
    let from = visit.query.date("from")?.unwrap_or(usual_start);
    if from > to {
        return Err(PageError::invalid("The first day is after the last."));
    }
    Ok((from, to))
}

fn filters(period: &Fields) -> Filters {
    let (from, to) = (
        Filter::date("from", "First day"),
        Filter::date("to", "Last day"),
    );
    Filters::new("Show", period.pairs(), vec![from, to])
}

pub async fn show(visit: Visit) -> PageResult {
    visit.require(REPORT_SUMMARY)?;
    let (from, to) = match period(&visit) {
        Ok(period) => period,
        Err(error) => {
            return render(&ListPage {
                frame: visit.frame("Reports"),
                filters: filters(&visit.query),
                notices: vec![Notice::bad(error.message)],
                ..ListPage::default()
            });
        }
    };
    let query = SummaryQuery {
        from: Some(from),
        to: Some(to),
    };
    let summary = visit.api.call(REPORT_SUMMARY.with(&query)).await?;
    let period = Fields::default()
        .with("from", &from.to_string())
        .with("to", &to.to_string());
    let total = &summary.total;
    let download = |label, file| {
        let path = period.added_to(&format!("/reports/{file}"));
        visit.link(label, &path).button()
    };
    let figure = |label, number: i64, paise| {
        Figure::new(label, number).note(format!("{} claimed", Paise(paise)))
    };
    render(&ReportsPage {
        frame: visit.frame("Reports"),
        buttons: [
            download("Download disputes", "disputes.csv"),
            download("Download credits", "credits.csv"),
            download("Download postings", "postings.csv"),
        ],
        filters: filters(&period),
        figures: vec![
            figure("Open at the start", total.opening, total.opening_paise),
            figure("Received", total.received, total.received_paise),
            figure("Disposed of", total.disposed, total.disposed_paise),
            figure("Of those, rejected", total.rejected, total.rejected_paise),
            figure("Open at the end", total.closing, total.closing_paise),
        ],
        charts: charts(&summary, from, to),
        paid: Facts::default()
            .text("Refunds", Paise(total.principal_paid_paise))
            .text("Compensation", Paise(total.compensation_paid_paise))
            .text("Provisional credit", Paise(total.provisional_paid_paise))
            .text("Taken back", Paise(total.debited_paise)),
        tables: [
            table("Reason", &summary.by_reason),
            table("Channel", &summary.by_channel),
        ],
    })
}

fn charts(summary: &Summary, from: NaiveDate, to: NaiveDate) -> [(&'static str, Chart); 3] {
    let days = (to - from).num_days();
    let (unit, format) = match days {
        ..MAX_BARS => ("day", "%-d %b"),
        _ if days < MAX_BARS * 30 => ("month", "%b %Y"),
        _ => ("year", "%Y"),
    };
    let mut bars: Vec<(String, DayFigures)> = Vec::new();
    // Nothing is older than the first day with figures, nor later than next year.
    let first = summary
        .by_day
        .keys()
        .next()
        .filter(|_| unit == "year")
        .map_or(from, |&day| day);
    for day in first
        .iter_days()
        .take_while(|&day| day <= to && day.year() <= Utc::now().year() + 1)
    {
        let label = day.format(format).to_string();
        if bars.last().is_none_or(|(last, _)| *last != label) {
            bars.push((label, DayFigures::default()));
        }
        if let (Some((_, sum)), Some(figures)) = (bars.last_mut(), summary.by_day.get(&day)) {
            sum.received += figures.received;
            sum.disposed += figures.disposed;
            sum.paid_paise += figures.paid_paise;
        }
    }
    let chart = |what: &str, value: fn(String, &DayFigures) -> Value| {
        let values = bars.iter().map(|(label, sum)| value(label.clone(), sum));
        Chart::new(format!("{what} each {unit}"), &Vec::from_iter(values))
    };
    let inflow = chart("Disputes received", |label, sum| {
        Value::count(label, sum.received)
    });
    let disposal = chart("Disputes decided or withdrawn", |label, sum| {
        Value::count(label, sum.disposed)
    });
    let rupees = chart("Credits paid", |label, sum| Value {
        text: sum.paid_paise.to_string(),
        ..Value::count(label, sum.paid_paise.0)
    });
    [
        ("Inflow", inflow),
        ("Disposal", disposal),
        ("Rupees", rupees),
    ]
}

fn table(by: &'static str, groups: &BTreeMap<String, Figures>) -> Table {
    let row = |(name, figures): (&String, &Figures)| {
        [
            Cell::new(label(name)),
            Cell::new(figures.opening),
            Cell::new(figures.received).note(reclassified(figures.reclassified)),
            Cell::new(figures.disposed),
            Cell::new(figures.rejected),
            Cell::new(figures.closing),
            Cell::new(Paise(figures.principal_paid_paise)),
            Cell::new(Paise(figures.compensation_paid_paise)),
        ]
    };
    let columns = [
        by,
        "#At the start",
        "#Received",
        "#Disposed of",
        "#Rejected",
        "#At the end",
        "#Refunds paid",
        "#Compensation paid",
    ];
    Table::new(columns, groups, row)
        .heading(format!("By {}", by.to_lowercase()))
        .if_empty("Nothing happened in this period.")
}

/// What changes of reason have done to the number received.
fn reclassified(net: i64) -> String {
    match net {
        0 => String::new(),
        1.. => format!("with {net} reclassified from other reasons"),
        _ => format!("after {} reclassified to other reasons", -net),
    }
}

pub async fn download(visit: Visit, Path(file): Path<String>) -> PageResult {
    let (from, to) = period(&visit)?;
    let (from, to) = (Some(from), Some(to));
    let credits = CreditReportQuery {
        from,
        to,
        status: None,
    };
    let disputes = ReportQuery {
        from,
        to,
        ..ReportQuery::default()
    };
    let report = match file.as_str() {
        "disputes.csv" => REPORT_DISPUTES.with(&disputes),
        "credits.csv" => REPORT_CREDITS.with(&credits),
        "postings.csv" => REPORT_POSTINGS.with(&credits),
        _ => return Err(PageError::not_found()),
    };
    visit.download(report).await
}
