//! The routes that count the desk's work.

use nivaran_api::endpoints::{GET_STATS, REPORT_SUMMARY};
use nivaran_api::{AgeBand, DayFigures, Figures, OverpaidPayments, Stats, Summary, SummaryQuery};
use nivaran_domain::time::Period;
use nivaran_domain::{DisputeStatus, Paise};
use nivaran_http::Problem;
use nivaran_http::service::Route;

use super::gauges::{unattended_payments, waiting_work};
use super::stats;
use super::summary::{self, Term};
use crate::app::Call;
use crate::now;

/// The first and the last day of each band.
const AGE_BANDS: [(i32, Option<i32>); 6] = [
    (0, Some(1)),
    (2, Some(5)),
    (6, Some(15)),
    (16, Some(30)),
    (31, Some(90)),
    (91, None),
];

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(GET_STATS, get_stats),
        Route::new(REPORT_SUMMARY, report_summary),
    ]
}

async fn get_stats(call: Call, _: (), _: ()) -> Result<Stats, Problem> {
    let zeroes = DisputeStatus::ALL
        .iter()
        .map(|status| (status.to_string(), 0));
    let disputes_by_status = zeroes
        .chain(stats::disputes_by_status(&call.app.pool).await?)
        .collect();
    let ages = stats::running_by_age(&call.app.pool, now()).await?;
    let band = |(from_days, to_days): (i32, Option<i32>)| {
        let within = || {
            ages.iter()
                .filter(|age| (from_days..=to_days.unwrap_or(i32::MAX)).contains(&age.days.max(0)))
        };
        AgeBand {
            from_days,
            to_days,
            disputes: within().map(|age| age.disputes).sum(),
            overdue: within().map(|age| age.overdue).sum(),
        }
    };
    let (count, paise) = stats::overpaid(&call.app.pool).await?;
    Ok(Stats {
        disputes_by_status,
        disputes_by_age: AGE_BANDS.map(band).into(),
        overdue: ages.iter().map(|age| age.overdue).sum(),
        waiting: waiting_work(&call.app.pool).await?,
        unattended: unattended_payments(&call.app).await?,
        overpaid: OverpaidPayments { count, paise },
        events_per_minute: nivaran_outbox::events_per_minute(&call.app.pool).await?,
    })
}

async fn report_summary(
    call: Call,
    _: (),
    SummaryQuery { from, to }: SummaryQuery,
) -> Result<Summary, Problem> {
    let period = Period::new(from, to)?;
    let _turn = call.app.reports.acquire().await;
    let mut summary = Summary {
        from,
        to,
        ..Summary::default()
    };
    for term in summary::terms(&call.app.pool, period).await? {
        let of_reason = summary.by_reason.entry(term.reason_code.clone());
        let of_channel = summary.by_channel.entry(term.channel.clone());
        add(of_reason.or_default(), &term);
        add(of_channel.or_default(), &term);
        add(&mut summary.total, &term);
        if let Some(day) = term.day {
            add_to_day(summary.by_day.entry(day).or_default(), &term);
        }
    }
    Ok(summary)
}

fn add(figures: &mut Figures, term: &Term) {
    let (count, paise) = match term.figure.as_str() {
        "opening" => (Some(&mut figures.opening), &mut figures.opening_paise),
        "received" => (Some(&mut figures.received), &mut figures.received_paise),
        "reopened" => (Some(&mut figures.reopened), &mut figures.reopened_paise),
        "reclassified" => (
            Some(&mut figures.reclassified),
            &mut figures.reclassified_paise,
        ),
        "disposed" => (Some(&mut figures.disposed), &mut figures.disposed_paise),
        "rejected" => (Some(&mut figures.rejected), &mut figures.rejected_paise),
        "closing" => (Some(&mut figures.closing), &mut figures.closing_paise),
        "compensation" => (None, &mut figures.compensation_paid_paise),
        "provisional" => (None, &mut figures.provisional_paid_paise),
        "debit" => (None, &mut figures.debited_paise),
        _ => (None, &mut figures.principal_paid_paise),
    };
    *paise += term.paise;
    if let Some(count) = count {
        *count += term.count;
    }
}

fn add_to_day(day: &mut DayFigures, term: &Term) {
    match term.figure.as_str() {
        "received" => day.received += term.count,
        "disposed" => day.disposed += term.count,
        "principal" | "compensation" | "provisional" => day.paid_paise += Paise(term.paise),
        _ => {}
    }
}
