//! A web page as Markdown.

use std::collections::BTreeMap;

use htmd::HtmlToMarkdown;
use htmd::element_handler::{Element, HandlerResult, Handlers};

/// What is struck out no longer holds, and the others are no part of a policy's text.
const UNREAD: [&str; 12] = [
    "del", "s", "strike", "head", "script", "style", "noscript", "template", "nav", "img", "svg",
    "select",
];
/// A table's rows and cells pass these marks up to the table, which lays them out.
const ROW_MARK: char = '\u{1}';
const CELL_MARK: char = '\u{2}';
const MAX_SPAN: usize = 100;

/// Markdown may open with a tag too, but then has headings of its own.
pub fn is_html(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(4096)].to_ascii_lowercase();
    let is_page = start.contains("<html") || start.contains("<!doctype html");
    let has_markdown = || text.contains("\n# ") || text.contains("\n## ");
    start.trim_start().starts_with('<') && (is_page || (text.contains("</") && !has_markdown()))
}

pub fn to_markdown(html: &str) -> Result<String, String> {
    let converter = HtmlToMarkdown::builder()
        .skip_tags(UNREAD.to_vec())
        // A link's address is no part of what the policy says.
        .add_handler(
            vec!["a", "thead", "tbody", "tfoot", "caption"],
            with(|_, text| text),
        )
        // A footnote's mark must not join the figure before it.
        .add_handler(vec!["sup"], with(|_, text| format!("^{text}")))
        .add_handler(vec!["td", "th"], with(cell))
        .add_handler(vec!["tr"], with(|_, cells| format!("{ROW_MARK}{cells}")))
        .add_handler(vec!["table"], with(|_, rows| table(&rows)))
        .build();
    let converted = converter.convert(html.replace([ROW_MARK, CELL_MARK], "").as_str());
    converted.map_err(|_| "the HTML cannot be read; save it again".into())
}

/// A handler that gives `write` an element and the Markdown of its content.
fn with(
    write: fn(&Element, String) -> String,
) -> impl Fn(&dyn Handlers, &Element) -> Option<HandlerResult> {
    move |handlers, element| {
        let content = handlers.walk_children_content(element.node, element.context);
        Some(write(element, content).into())
    }
}

fn cell(element: &Element, content: String) -> String {
    let span = |name| {
        let stated = element.node.attr(name).and_then(|span| span.parse().ok());
        stated.unwrap_or(1).clamp(1, MAX_SPAN)
    };
    format!(
        "{CELL_MARK}{} {} {content}",
        span("rowspan"),
        span("colspan")
    )
}

struct Cell<'a> {
    rows: usize,
    columns: usize,
    text: &'a str,
}

impl<'a> Cell<'a> {
    fn read(marked: &'a str) -> Option<Self> {
        let mut parts = marked.splitn(3, ' ');
        Some(Self {
            rows: parts.next()?.parse().ok()?,
            columns: parts.next()?.trim().parse().ok()?,
            text: parts.next().unwrap_or_default().trim(),
        })
    }
}

/// A line for each row. A cell that spans rows is repeated in each, so that every line stands by
/// itself.
fn table(marked: &str) -> String {
    let mut parts = marked.split(ROW_MARK);
    let mut markdown = format!("\n\n{}\n", parts.next().unwrap_or_default().trim());
    let rows: Vec<Vec<_>> = parts
        .map(|row| {
            row.split(CELL_MARK)
                .skip(1)
                .filter_map(Cell::read)
                .collect()
        })
        .collect();
    let texts = || rows.iter().flatten().map(|cell| cell.text);
    // An older page is laid out with a table, and has its whole text in a cell.
    if (texts().flat_map(str::lines)).any(|line| line.starts_with(['#', '|'])) {
        return texts().fold(markdown, |all, text| all + "\n" + text + "\n") + "\n";
    }
    let mut reaching_down = BTreeMap::new();
    for (number, row) in rows.iter().enumerate() {
        let mut line: BTreeMap<usize, &str> = BTreeMap::new();
        reaching_down.retain(|_, &mut (until, _)| until > number);
        line.extend(
            reaching_down
                .iter()
                .map(|(&column, &(_, text))| (column, text)),
        );
        let mut column = 0;
        for cell in row {
            for part in 0..cell.columns {
                while line.contains_key(&column) {
                    column += 1;
                }
                let text = if part == 0 { cell.text } else { "" };
                line.insert(column, text);
                reaching_down.insert(column, (number + cell.rows, text));
            }
        }
        for text in line.values() {
            markdown += &format!(
                "| {} ",
                text.split_whitespace().collect::<Vec<_>>().join(" ")
            );
        }
        markdown += "|\n";
    }
    markdown + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_stays_apart_from_what_is_struck_out_and_under_its_own_column() {
        let page = "<p>Limit <s>25</s>10<sup>1</sup></p><table>\n<tr> <td rowspan=2><p>UPI</p></td>\
            <td></td><td>1</td></tr><tr><td>7</td><td>2</td></tr><tr><td colspan=2>All<td>3</table>";
        assert_eq!(
            to_markdown(page).unwrap(),
            "Limit 10^1\n\n| UPI |  | 1 |\n| UPI | 7 | 2 |\n| All |  | 3 |"
        );
        let laid_out = "<table><tr><td>Menu<td><h1>Cash</h1><p>Never.</p></table>";
        assert_eq!(to_markdown(laid_out).unwrap(), "Menu\n\n# Cash\n\nNever.");
    }
}
