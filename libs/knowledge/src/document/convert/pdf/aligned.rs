//! Tables that have no vertical lines, and show their columns only by how the text is aligned.

use std::ops::Range;

use super::super::grid::{Cell, Row};
use super::lines::{Piece, is_marker};
use super::{Table, paragraphs};

/// The greatest gap between two rows, in ems.
const MAX_ROW_GAP: f64 = 3.5;

type Columns = Vec<Range<f64>>;

/// Takes the pieces that are in tables out of `pieces`.
pub fn take_tables(pieces: &mut Vec<Piece>) -> Vec<Table> {
    pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let lines = pieces.chunk_by(Piece::is_level_with).map(across);
    let lines: Vec<_> = lines.collect();
    pieces.clear();
    let mut tables = Vec::new();
    let mut rest = &lines[..];
    // The line above, if it has several pieces and is in no table.
    let mut loose_row: Option<&Piece> = None;
    while !rest.is_empty() {
        let (length, columns) = aligned(rest);
        let (lines, after) = rest.split_at(length.max(1));
        // If the line above held the headings, the first row here would be mistaken for them.
        let lacks_headings = loose_row.take().is_some_and(|it| is_near(it, &lines[0][0]));
        let has_rows = lines.iter().filter(|line| line.len() > 1).count() > 1;
        if has_rows && !lacks_headings && !is_prose(lines, &columns) {
            tables.extend(table(lines, &columns));
        } else {
            pieces.extend(lines.concat());
            loose_row = lines.last().filter(|it| it.len() > 1).map(|it| &it[0]);
        }
        rest = after;
    }
    pieces.sort_by_key(|piece| piece.order);
    tables
}

/// A line's pieces from left to right. A list marker is joined to its text, so it makes no column.
fn across(line: &[Piece]) -> Vec<Piece> {
    let mut line = line.to_vec();
    line.sort_by(|a, b| a.left.total_cmp(&b.left));
    if let [first, next] = &line[..]
        && is_marker(&first.text)
        && !(first.text.ends_with(char::is_numeric)
            && next.text.starts_with(|c: char| c.is_numeric() || c == '₹'))
        && next.left - first.right < next.size * 4.0
    {
        let next = line.remove(1);
        line[0].extend(&next);
    }
    line
}

/// How many of the first lines keep to the same columns, and which those are.
fn aligned(lines: &[Vec<Piece>]) -> (usize, Columns) {
    let mut found = (0, Columns::new());
    if lines[0].len() < 2 {
        return found;
    }
    for length in 2..=lines.len() {
        let lines = &lines[..length];
        let (above, line) = (&lines[length - 2][0], &lines[length - 1]);
        let first = &line[0];
        let is_sentence = first.text.starts_with(char::is_uppercase)
            && first.text.ends_with(['.', ':'])
            && first.left < lines[0][0].right;
        let is_title = first.size > above.size * 1.1 || first.is_bold && !above.is_bold;
        let is_in_row = above.shares_row_with(first);
        let is_outside = line.len() == 1 && !is_in_row && (is_title || is_sentence);
        if is_outside || !is_near(above, first) {
            break;
        }
        let Some(columns) = columns(lines) else {
            // A later row may yet show the columns, unless some text has run across two of them.
            let stretches = covered(&lines[1..]).len();
            if lines[1..].iter().any(|row| row.len() > stretches) {
                break;
            }
            continue;
        };
        // A short line under the first column may as well be the text after the table.
        let goes_on = is_in_row || first.text.starts_with(char::is_lowercase);
        if line.len() > 1 || goes_on || first.left > columns[0].end {
            found = (length, columns);
        }
    }
    found
}

fn is_near(above: &Piece, below: &Piece) -> bool {
    below.baseline - above.baseline < above.size * MAX_ROW_GAP
}

/// The stretches across the page in which any of the lines has text.
fn covered(lines: &[Vec<Piece>]) -> Columns {
    let mut stretches: Columns = lines.iter().flatten().map(Piece::stretch).collect();
    stretches.sort_by(|a, b| a.start.total_cmp(&b.start));
    stretches.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    stretches
}

/// Finds the columns from the lines with the most pieces, which have one in each. `None` if another
/// piece is not under exactly one of them, since its column is then unknown.
fn columns(lines: &[Vec<Piece>]) -> Option<Columns> {
    let fullest = lines.iter().max_by_key(|line| line.len())?;
    let mut columns: Columns = fullest.iter().map(Piece::stretch).collect();
    let widen = |column: &mut Range<f64>, by: Range<f64>| {
        *column = column.start.min(by.start)..column.end.max(by.end);
    };
    let (full, others): (Vec<_>, Vec<_>) = lines.iter().partition(|it| it.len() == fullest.len());
    let full = full
        .iter()
        .map(|line| line.iter().map(Piece::stretch).collect());
    // Even if every row has an empty cell, the rows together may cover each column.
    let rows = Some(covered(&lines[1..])).filter(|rows| rows.len() == columns.len());
    for line in full.chain(rows) {
        (columns.iter_mut().zip(line)).for_each(|(column, stretch)| widen(column, stretch));
    }
    for piece in others.into_iter().flatten() {
        let is_over = |it: &&mut Range<f64>| it.start < piece.right && piece.left < it.end;
        widen(columns.iter_mut().find(is_over)?, piece.stretch());
    }
    if !columns.is_sorted_by(|left, right| left.end < right.start) {
        return None;
    }
    // Where cells are centred vertically, no single line need have a piece of each column.
    let is_beside = |a: &Piece, b: &Piece| {
        a.shares_row_with(b)
            && (a.right < b.left || b.right < a.left)
            && column_of(a, &columns) == column_of(b, &columns)
    };
    let hides_columns = lines.windows(2).any(|pair| {
        (pair[0].iter()).any(|above| pair[1].iter().any(|piece| is_beside(above, piece)))
    });
    Some(if hides_columns {
        covered(lines)
    } else {
        columns
    })
}

fn column_of(piece: &Piece, columns: &Columns) -> usize {
    columns.partition_point(|column| column.end < piece.right)
}

/// Running text in columns has long lines, and is drawn a column at a time.
fn is_prose(lines: &[Vec<Piece>], columns: &Columns) -> bool {
    let mut pieces: Vec<_> = lines.iter().flatten().collect();
    pieces.sort_by_key(|piece| piece.order);
    let is_wide = |column: &Range<f64>| column.end - column.start > pieces[0].size * 11.0;
    columns.iter().all(is_wide) && pieces.is_sorted_by_key(|piece| column_of(piece, columns))
}

fn table(lines: &[Vec<Piece>], columns: &Columns) -> Option<Table> {
    // A row is drawn a cell at a time, from left to right, and a cell from top to bottom.
    let mut pieces: Vec<_> = lines.iter().flatten().collect();
    pieces.sort_by_key(|piece| piece.order);
    let mut rows: Vec<Vec<&Piece>> = Vec::new();
    for piece in pieces {
        let goes_on = |row: &[&Piece]| {
            let is_beside = row.iter().any(|it| it.shares_row_with(piece));
            let last = row.last().map(|last| column_of(last, columns));
            let column = Some(column_of(piece, columns));
            column == last || column > last && is_beside
        };
        match rows.last_mut() {
            Some(row) if goes_on(row) => row.push(piece),
            _ => rows.push(vec![piece]),
        }
    }
    let is_above = |a: &Vec<&Piece>, b: &Vec<&Piece>| a[a.len() - 1].baseline < b[0].baseline;
    if rows.len() == 1 || !rows.is_sorted_by(is_above) {
        // It was drawn in another order, such as a column at a time.
        rows = lines.iter().map(|line| line.iter().collect()).collect();
    }
    let row = |pieces: Vec<&Piece>| {
        let mut cells = vec![Vec::new(); columns.len()];
        for piece in pieces {
            cells[column_of(piece, columns)].push(piece.clone());
        }
        let cells = cells.into_iter().zip(columns).map(|(pieces, column)| Cell {
            blocks: paragraphs::of_cell(pieces, column.end),
            columns: 1,
            rows: 1,
        });
        Row {
            cells: cells.collect(),
            is_headings: false,
        }
    };
    let pieces = || lines.iter().flatten();
    Some(Table {
        area: pieces().map(Piece::area).reduce(|a, b| a.union(b))?,
        order: pieces().map(|piece| piece.order).min()?,
        columns: columns.len(),
        rows: rows.into_iter().map(row).collect(),
    })
}
