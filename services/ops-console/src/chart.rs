//! Bar charts, laid out here and drawn as SVG, so that they need no script and no inline style.

use nivaran_api::domain::time::IST;
use nivaran_api::{AgeBand, Minute};

const WIDTH: usize = 600;
const BASELINE: i64 = 104;
const TALLEST: i64 = 84;

pub struct Chart {
    /// Read out in place of the picture.
    pub summary: String,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub x: usize,
    pub width: usize,
    pub top: i64,
    pub height: i64,
    /// The part of the bar, from its top, that is in the warning colour.
    pub warning_height: i64,
    pub above: String,
    pub below: String,
    pub tooltip: String,
}

/// What one bar shows.
struct Value {
    total: i64,
    /// The part of the total that is drawn in the warning colour.
    warning: i64,
}

/// Bars without labels, the tallest at full height.
fn bars(values: &[Value]) -> impl Iterator<Item = Bar> {
    let most = values
        .iter()
        .map(|value| value.total)
        .max()
        .unwrap_or(0)
        .max(1);
    let step = WIDTH / values.len().max(1);
    // Rounded up, so that one among thousands still shows.
    let scale = move |value: i64| (value * TALLEST + most - 1) / most;
    values.iter().enumerate().map(move |(position, value)| Bar {
        x: position * step + step / 8,
        width: step - step / 4,
        top: BASELINE - scale(value.total),
        height: scale(value.total),
        warning_height: scale(value.warning),
        above: String::new(),
        below: String::new(),
        tooltip: String::new(),
    })
}

pub fn ages(bands: &[AgeBand]) -> Chart {
    let values: Vec<_> = bands
        .iter()
        .map(|band| Value {
            total: band.disputes,
            warning: band.overdue,
        })
        .collect();
    let labelled = bars(&values).zip(bands).map(|(bar, band)| {
        let below = band
            .to_days
            .map_or(format!("{}+ days", band.from_days), |to| {
                format!("{}–{to} days", band.from_days)
            });
        Bar {
            tooltip: format!(
                "{below}: {}, of which {} overdue",
                band.disputes, band.overdue
            ),
            above: band.disputes.to_string(),
            below,
            ..bar
        }
    });
    let bars: Vec<_> = labelled.collect();
    Chart {
        summary: bars
            .iter()
            .map(|bar| bar.tooltip.as_str())
            .collect::<Vec<_>>()
            .join("; "),
        bars,
    }
}

pub fn last_hour(minutes: &[Minute]) -> Chart {
    let values: Vec<_> = minutes
        .iter()
        .map(|minute| Value {
            total: minute.events,
            warning: 0,
        })
        .collect();
    let total = values.iter().map(|value| value.total).sum::<i64>();
    let peak = values.iter().map(|value| value.total).max().unwrap_or(0);
    let labelled = bars(&values)
        .zip(minutes)
        .enumerate()
        .map(|(position, (bar, minute))| {
            let time = minute
                .minute
                .with_timezone(&IST)
                .format("%-I:%M %P")
                .to_string();
            let above = if minute.events == peak && peak > 0 {
                peak.to_string()
            } else {
                String::new()
            };
            Bar {
                above,
                tooltip: format!("{time}: {}", minute.events),
                below: if position % 10 == 5 {
                    time
                } else {
                    String::new()
                },
                ..bar
            }
        });
    Chart {
        summary: format!("{total} in the last hour, and {peak} in its busiest minute"),
        bars: labelled.collect(),
    }
}
