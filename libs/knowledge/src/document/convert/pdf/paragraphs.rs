//! Lines into paragraphs, and pages into one document.

use std::collections::BTreeMap;

use hayro_interpret::kurbo::Rect;
use nivaran_api::Block;

use super::super::grid::{self, Row};
use super::headings::Outline;
use super::lines::{Piece, is_marker, lines};
use super::{Page, Table};

/// A line that is shorter than this, in ems, was not wrapped for lack of room.
const MIN_FULL_LINE: f64 = 12.0;

/// How far six double-spaced lines reach, in ems.
const NEAR_LINES: f64 = 16.0;

/// Words with which no paragraph ends.
const OPEN_ENDS: [&str; 15] = [
    "Rs", "Rs.", "₹", "INR", "&", "and", "or", "of", "to", "for", "in", "on", "the", "per", "than",
];

struct Paragraph {
    text: String,
    last_line: Piece,
    /// The right edge of the last line's column.
    edge: f64,
    is_bold: bool,
}

impl Paragraph {
    fn new(line: Piece, edge: f64) -> Self {
        Self {
            text: line.text.clone(),
            is_bold: line.is_bold,
            last_line: line,
            edge,
        }
    }

    /// Whether `next` can be the continuation of the last line, wrapped for lack of room.
    fn wraps_to(&self, next: &Piece) -> bool {
        let last = &self.last_line;
        let (first_word, rest) = next.text.split_once(' ').unwrap_or((&next.text, ""));
        let is_open = OPEN_ENDS.contains(&self.text.rsplit(' ').next().unwrap_or_default());
        let is_mid_sentence =
            (is_open || next.text.starts_with(char::is_lowercase)) && !self.ends_sentence();
        // "7.5 per cent" does not start a list item, and nor does "50. The" after "Rs.".
        let may_be_number = first_word.starts_with(|c: char| c.is_ascii_digit())
            && (is_open || !rest.starts_with(char::is_uppercase));
        let is_item =
            next.is_item || is_marker(first_word) && (self.ends_sentence() || !may_be_number);
        let is_long = last.right - last.left > last.size * MIN_FULL_LINE;
        // Centred text has room on its left too, and ragged text is not always filled.
        let slack = if is_mid_sentence { 6.0 } else { 1.5 };
        let is_full = last.right + next.first_word_width + last.size * slack > self.edge;
        (last.size - next.size).abs() < last.size * 0.08
            && !is_item
            && is_full
            && (is_mid_sentence || is_long && self.is_bold == next.is_bold)
    }

    fn ends_sentence(&self) -> bool {
        let ends_in = |endings: [&str; 4]| endings.iter().any(|it| self.text.ends_with(it));
        let is_amount_next = ends_in(["Rs.", "No.", "i.e.", "viz."]);
        let is_list = ends_in(["; and", "; or", ", and", ", or"]);
        is_list || self.text.ends_with(['.', ':', ';', '?', '।']) && !is_amount_next
    }

    fn push(&mut self, line: Piece, edge: f64) {
        let stem = self.text.strip_suffix('-');
        if !stem.is_some_and(|stem| stem.ends_with(char::is_alphanumeric)) {
            self.text.push(' ');
        }
        self.text.push_str(&line.text);
        self.is_bold &= line.is_bold;
        (self.last_line, self.edge) = (line, edge);
    }
}

/// The text of a table's cell, whose right side is at `edge`. A line break is kept unless the line
/// plainly wrapped, so that two amounts, one under the other, stay on separate lines.
pub fn of_cell(pieces: Vec<Piece>, edge: f64) -> Vec<Block> {
    let mut lines = lines(pieces);
    lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for line in lines {
        match paragraphs.last_mut() {
            Some(last) if last.wraps_to(&line) => last.push(line, edge),
            _ => paragraphs.push(Paragraph::new(line, edge)),
        }
    }
    let texts = paragraphs.iter().map(|it| Block::paragraph(&it.text));
    texts.flatten().collect()
}

enum Item<Text> {
    Text(Text),
    Table(Table),
    /// A page that is only a picture, with its page number.
    Picture(usize),
}

pub fn into_blocks(pages: Vec<Page>, body_size: f64) -> Vec<Block> {
    let mut outline = Outline::new(body_size);
    let pages: Vec<_> = pages
        .into_iter()
        .enumerate()
        .map(in_reading_order)
        .collect();
    let leading = usual_leading(pages.iter().flat_map(|page| texts(page)));

    let mut items: Vec<Item<Paragraph>> = Vec::new();
    for page in pages {
        let mut edges = right_edges(&Vec::from_iter(texts(&page))).into_iter();
        for (place, item) in page.into_iter().enumerate() {
            match item {
                Item::Text(line) => {
                    let edge = edges.next().unwrap_or(line.right);
                    match continued(&mut items, &line, place == 0, leading) {
                        Some(paragraph) => paragraph.push(line, edge),
                        None => items.push(Item::Text(Paragraph::new(line, edge))),
                    }
                }
                Item::Table(table) => match above_footnotes(&mut items, body_size) {
                    Some(Item::Table(above)) if place == 0 && above.columns == table.columns => {
                        go_on(&mut above.rows, table.rows);
                    }
                    _ => items.push(Item::Table(table)),
                },
                Item::Picture(number) => items.push(Item::Picture(number)),
            }
        }
    }
    let blocks = items.into_iter().flat_map(|item| match item {
        Item::Text(it) => Vec::from_iter(outline.block(&it.text, it.last_line.size, it.is_bold)),
        Item::Table(table) => grid::into_blocks(table.rows),
        Item::Picture(number) => vec![Block::Paragraph {
            text: format!("(Page {number} is a picture, and was not read.)"),
        }],
    });
    blocks.collect()
}

fn texts(items: &[Item<Piece>]) -> impl Iterator<Item = &Piece> + Clone {
    items.iter().filter_map(|item| match item {
        Item::Text(line) => Some(line),
        _ => None,
    })
}

/// The paragraph that `line` continues, or `None` if it begins a new one.
fn continued<'a>(
    items: &'a mut [Item<Paragraph>],
    line: &Piece,
    is_new_page: bool,
    leading: f64,
) -> Option<&'a mut Paragraph> {
    let last = match is_new_page {
        true => above_footnotes(items, line.size),
        false => items.last_mut(),
    };
    let Some(Item::Text(paragraph)) = last else {
        return None;
    };
    let last = &paragraph.last_line;
    let drop = (line.baseline - last.baseline) / last.size;
    let is_near = match is_new_page || drop < 0.0 {
        true => !paragraph.ends_sentence(),
        false if paragraph.ends_sentence() => drop < leading * 1.15,
        false => drop < leading * 1.15 || drop < 2.6 && line.text.starts_with(char::is_lowercase),
    };
    (is_near && paragraph.wraps_to(line)).then_some(paragraph)
}

/// The last item, skipping a few paragraphs in smaller type than `size`, which are footnotes.
fn above_footnotes(items: &mut [Item<Paragraph>], size: f64) -> Option<&mut Item<Paragraph>> {
    let mut last = items.iter_mut().rev().take(12);
    last.find(|item| !matches!(item, Item::Text(it) if it.last_line.size < size * 0.92))
}

/// Appends the rows from a table's next page, without the headings that it repeats there.
fn go_on(rows: &mut Vec<Row>, more: Vec<Row>) {
    let is_same = |(a, b): &(&Row, &Row)| {
        (a.cells.iter().map(|cell| &cell.blocks)).eq(b.cells.iter().map(|cell| &cell.blocks))
    };
    let repeated = rows.iter().zip(&more).take_while(is_same).count();
    rows.extend(more.into_iter().skip(repeated));
}

/// For each line, the furthest right that it and the lines near it in its column go.
fn right_edges(lines: &[&Piece]) -> Vec<f64> {
    let edge = |(place, line): (usize, &&Piece)| {
        let near = &lines[place.saturating_sub(6)..(place + 7).min(lines.len())];
        // A page's footer may be next in the order of reading, however far below it is.
        let near = near.iter().filter(|it| {
            it.left < line.right
                && line.left < it.right
                && (it.baseline - line.baseline).abs() < line.size * NEAR_LINES
        });
        near.fold(line.right, |edge, it| edge.max(it.right))
    };
    lines.iter().enumerate().map(edge).collect()
}

/// The distance between the lines of a paragraph, in ems.
fn usual_leading<'a>(lines: impl Iterator<Item = &'a Piece> + Clone) -> f64 {
    let mut counts = BTreeMap::new();
    for (above, line) in lines.clone().zip(lines.skip(1)) {
        let tenths = ((line.baseline - above.baseline) / line.size * 10.0).round() as i64;
        if (9..=26).contains(&tenths) && line.text.starts_with(char::is_lowercase) {
            *counts.entry(tenths).or_insert(0) += 1;
        }
    }
    let usual = counts.into_iter().max_by_key(|&(_, count)| count);
    usual.map_or(1.25, |(tenths, _)| tenths as f64 / 10.0)
}

/// A page is mostly drawn in the order in which it is read, which is all that tells its columns
/// apart. But a box of text may be drawn at any time. So the page is cut into strands, each drawn
/// straight downwards, and those go from top to bottom, except where they stand side by side.
fn in_reading_order((place, page): (usize, Page)) -> Vec<Item<Piece>> {
    let lines = lines(page.pieces).into_iter();
    let lines = lines.map(|it| (it.order, it.area(), Item::Text(it)));
    let tables = page.tables.into_iter();
    let tables = tables.map(|it| (it.order, it.area, Item::Table(it)));
    let mut items: Vec<_> = lines.chain(tables).collect();
    items.sort_by_key(|(order, ..)| *order);

    let areas: Vec<_> = items.iter().map(|(_, area, _)| *area).collect();
    let is_next = |above: &Rect, area: &Rect| {
        let between = Rect::new(above.x0, above.y1, above.x1, area.y0);
        let is_between =
            |it: &Rect| it.y0 > between.y0 && it.y1 < between.y1 && it.overlaps(between);
        area.y1 > above.y0 && !areas.iter().any(is_between)
    };
    // The top and bottom of each strand, and the places of its items.
    let mut strands = Vec::new();
    let mut first = 0;
    for strand in areas.chunk_by(is_next) {
        let area = strand.iter().fold(strand[0], |all, it| all.union(*it));
        strands.push((area.y0, area.y1, first..first + strand.len()));
        first += strand.len();
    }
    strands.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut band, mut bottom) = (0, f64::MIN);
    for (top, strand_bottom, places) in strands {
        band += usize::from(top > bottom);
        bottom = bottom.max(strand_bottom);
        items[places].iter_mut().for_each(|item| item.0 = band);
    }
    items.sort_by_key(|(band, ..)| *band);
    let items = items.into_iter().map(|(.., item)| item);
    (items.chain(page.is_picture.then_some(Item::Picture(place + 1)))).collect()
}
