//! Bar charts, laid out here and drawn as SVG, so that they need no script and no inline style.
//! Places across are in per cent, so the labels keep their size at any width.

use askama::Template;
use askama::filters::HtmlSafe;

const BASELINE: i64 = 104;
const TALLEST: i64 = 84;
/// With more bars than this, only some have a label under them, and only the tallest one above.
const MAX_LABELLED_BARS: usize = 6;
/// As many as fit beside each other on a phone.
const SPARSE_LABELS: usize = 3;

pub struct Value {
    pub label: String,
    pub total: i64,
    /// The part of the total that is drawn in the warning colour.
    pub warning: i64,
    /// The total in words, such as `₹2,500.00`.
    pub text: String,
}

impl Value {
    pub fn count(label: String, total: i64) -> Self {
        Self {
            label,
            total,
            warning: 0,
            text: total.to_string(),
        }
    }
}

#[derive(Template)]
#[template(path = "parts/chart.html")]
pub struct Chart {
    caption: String,
    /// Read out in place of the picture.
    summary: String,
    bars: Vec<Bar>,
}

struct Bar {
    left: f64,
    width: f64,
    top: i64,
    height: i64,
    warning_height: i64,
    /// The x of its labels. `anchor` is their SVG `text-anchor`.
    middle: f64,
    anchor: &'static str,
    above: String,
    below: String,
    tooltip: String,
}

impl Chart {
    pub fn new(caption: impl Into<String>, values: &[Value]) -> Self {
        let count = values.len();
        let most = values.iter().map(|value| value.total).fold(1, i64::max);
        let tallest = values.iter().position(|value| value.total == most);
        // Rounded up, so that one among thousands still shows.
        let scale = |value: i64| (value as f64 * TALLEST as f64 / most as f64).ceil() as i64;
        let step = 100.0 / count.max(1) as f64;
        let labels_all = count <= MAX_LABELLED_BARS;
        let bar = |(position, value): (usize, &Value)| {
            let is_labelled = labels_all
                || (0..SPARSE_LABELS)
                    .any(|nth| position == nth * (count - 1) / (SPARSE_LABELS - 1));
            let middle = (position as f64 + 0.5) * step;
            let is_short = value.text.chars().count() <= 6;
            let anchor = match middle {
                _ if labels_all && is_short => "middle",
                ..20.0 => "start",
                80.0.. => "end",
                _ => "middle",
            };
            let has_text_above = (labels_all && is_short) || tallest == Some(position);
            Bar {
                left: middle - step * 0.38,
                width: step * 0.76,
                top: BASELINE - scale(value.total),
                height: scale(value.total),
                warning_height: scale(value.warning),
                middle: match anchor {
                    "start" => middle - step * 0.38,
                    "end" => middle + step * 0.38,
                    _ => middle,
                },
                anchor,
                above: if has_text_above { &value.text } else { "" }.into(),
                below: if is_labelled { &value.label } else { "" }.into(),
                tooltip: format!("{}: {}", value.label, value.text),
            }
        };
        let bars: Vec<_> = values.iter().enumerate().map(bar).collect();
        let tooltips: Vec<_> = (bars.iter().filter(|bar| bar.height > 0))
            .map(|bar| bar.tooltip.as_str())
            .collect();
        Self {
            caption: caption.into(),
            summary: if tooltips.is_empty() {
                "None".into()
            } else {
                tooltips.join("; ")
            },
            bars,
        }
    }
}

impl HtmlSafe for Chart {}
