//! Words into lines.

use std::ops::Range;

use hayro_interpret::kurbo::{Point, Rect};

use super::super::flow::push_raised;
use super::fonts::UNREADABLE;
use super::words::{Mark, Word, words};

/// A wider gap than this, in ems, is more than a space: a tab, or the edge of a column.
const MAX_SPACE: f64 = 1.0;

/// A line of text, or the part of one up to a wide gap.
#[derive(Clone)]
pub struct Piece {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    pub is_bold: bool,
    /// Its place in the page's drawing order.
    pub order: usize,
    pub first_word_width: f64,
    /// It begins with a list's number or bullet, and a tab.
    pub is_item: bool,
}

impl Piece {
    pub fn area(&self) -> Rect {
        let top = self.baseline - self.size * 0.75;
        Rect::new(self.left, top, self.right, top + self.size * 0.9)
    }

    pub fn stretch(&self) -> Range<f64> {
        self.left..self.right
    }

    pub fn into_mark(self, centre: Point) -> Mark {
        Mark {
            text: self.text,
            left: centre.x - self.size / 2.0,
            right: centre.x + self.size * 0.3,
            baseline: centre.y + self.size * 0.3,
            size: self.size,
            is_bold: self.is_bold,
            is_struck: false,
            order: self.order,
        }
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.baseline - other.baseline).abs() < self.size.min(other.size) * 0.4
    }

    /// Whether `other` is too little below this piece to be in a table's next row. Where cells are
    /// centred vertically, their lines overlap those of the cells beside them.
    pub fn shares_row_with(&self, other: &Self) -> bool {
        other.baseline - self.baseline < self.size * 0.8
    }

    /// Appends the piece to its right.
    pub fn extend(&mut self, next: &Self) {
        if is_marker(&self.text) {
            (self.is_item, self.is_bold, self.size) = (true, next.is_bold, next.size);
        }
        self.text.extend([" ", &next.text]);
        self.is_bold &= next.is_bold;
        self.right = next.right;
    }
}

/// Whether `word` is a list marker, such as `•`, `4.`, `4.2.1`, `(b)` or `iv)`.
pub fn is_marker(word: &str) -> bool {
    let inner = word.trim_start_matches('(').trim_end_matches(['.', ')']);
    let is_closed = inner.len() < word.len() && !inner.is_empty();
    let is_number = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok();
    let is_roman = inner.len() <= 6 && inner.chars().all(|c| "ivxlIVXL".contains(c));
    let is_letter = inner.len() == 1 && inner.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_bullet = word.chars().count() == 1 && word.contains(|c| "•◦▪■●○–-➢➤✓→".contains(c));
    is_bullet
        || is_closed && (is_roman || is_letter || is_number(inner))
        || inner.contains('.') && inner.split('.').all(is_number)
}

/// The pieces, in the order in which they were drawn.
pub fn pieces(marks: Vec<Mark>) -> Vec<Piece> {
    let mut words = words(marks);
    // A gap with no space drawn in it is the edge of a cell, however narrow. But some programs draw
    // no spaces at all, which shows in most of their words being that close.
    let is_close =
        |it: &&[Word]| (0.0..it[0].mark.size * 0.6).contains(&(it[1].mark.left - it[0].mark.right));
    let draws_spaces = words.iter().any(|word| word.is_after_space)
        || words.windows(2).filter(is_close).count() * 2 < words.len();
    // From left to right, each word goes on the end of a piece, whenever it was drawn.
    words.sort_by(|a, b| a.mark.left.total_cmp(&b.mark.left));
    let mut open: Vec<Vec<Word>> = Vec::new();
    let mut done = Vec::new();
    for word in words {
        let gap = |piece: &[Word]| word.mark.left - piece[piece.len() - 1].mark.right;
        done.extend(open.extract_if(.., |piece| {
            gap(piece) > piece[0].mark.size * MAX_SPACE * 3.0
        }));
        let distance = |piece: &[Word]| {
            let base = base_of(piece);
            let (small, large) = (base.size.min(word.mark.size), base.size.max(word.mark.size));
            let rise = (base.baseline - word.mark.baseline).abs();
            let is_near = match draws_spaces && !word.is_after_space {
                true => gap(piece) <= word.reach,
                false => gap(piece) < large * MAX_SPACE,
            };
            (is_near && rise < large * 0.62 && large < small * 2.5).then_some(rise)
        };
        let near = open.iter_mut().filter_map(|it| Some((distance(it)?, it)));
        match near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, piece)) if piece[piece.len() - 1].mark.repeats(&word.mark) => {
                let last = piece.len() - 1;
                piece[last].mark.is_bold = true;
            }
            Some((_, piece)) => piece.push(word),
            None => open.push(vec![word]),
        }
    }
    let mut pieces: Vec<_> = done
        .iter()
        .chain(&open)
        .filter_map(|it| piece(it))
        .collect();
    pieces.sort_by_key(|piece| piece.order);
    pieces
}

/// The word that sets a piece's baseline and size: the largest of its last few.
fn base_of(words: &[Word]) -> &Mark {
    let last = words[words.len().saturating_sub(8)..].iter();
    let last = last.map(|word| &word.mark);
    let larger = |a: &&Mark, b: &&Mark| {
        (a.size.round().total_cmp(&b.size.round())).then(a.text.len().cmp(&b.text.len()))
    };
    last.max_by(larger).unwrap_or(&words[0].mark)
}

fn piece(words: &[Word]) -> Option<Piece> {
    let (mut text, mut raised) = (String::new(), String::new());
    let mut right = words[0].mark.left;
    let mut is_apart = false;
    for (place, Word { mark, reach, .. }) in words.iter().enumerate() {
        let gap = mark.left - right;
        // Two texts that lie over each other are not one word.
        is_apart |= gap > *reach || gap < -mark.size * 0.5;
        right = right.max(mark.right);
        // Digits in smaller type are not part of the number before them.
        is_apart |= mark.size < words[place.saturating_sub(1)].mark.size * 0.9
            && text.ends_with(char::is_numeric)
            && mark.text.starts_with(char::is_numeric);
        if mark.is_struck {
            // Struck-out text is dropped. If it had letters, its neighbours must not join.
            is_apart |= mark.text.contains(char::is_alphabetic);
            continue;
        }
        let base = base_of(&words[..(place + 3).min(words.len())]);
        let rise = (base.baseline - mark.baseline) / base.size;
        let is_smaller = mark.size < base.size * 0.9;
        let is_raised = if is_smaller {
            rise.abs() > 0.1
        } else {
            rise > 0.24
        };
        if !is_raised {
            push_raised(&mut text, &std::mem::take(&mut raised));
        }
        let to = if is_raised { &mut raised } else { &mut text };
        if std::mem::take(&mut is_apart) && !to.is_empty() {
            to.push(' ');
        }
        to.push_str(&mark.text);
    }
    push_raised(&mut text, &raised);
    // Collapse each run of unreadable glyphs into one U+FFFD.
    let mut parts: Vec<_> = text.split(UNREADABLE).collect();
    let last = parts.pop();
    parts.dedup_by(|between, _| between.trim().is_empty());
    let text = (parts.into_iter().chain(last))
        .collect::<Vec<_>>()
        .join("\u{fffd}");

    let marks = || words.iter().map(|word| &word.mark);
    let main = marks().max_by_key(|mark| mark.text.len())?;
    let base = base_of(words);
    let main = if main.size > base.size * 0.75 {
        main
    } else {
        base
    };
    let mut letters =
        marks().filter(|it| it.text.contains(char::is_alphabetic) && !is_marker(&it.text));
    (!text.is_empty()).then(|| Piece {
        text,
        left: words[0].mark.left,
        right,
        baseline: main.baseline,
        size: main.size,
        is_bold: main.is_bold && letters.all(|mark| mark.is_bold),
        order: marks().map(|mark| mark.order).min().unwrap_or(0),
        first_word_width: words[0].mark.right - words[0].mark.left,
        is_item: false,
    })
}

/// Whole lines: pieces that were drawn one after the other, from left to right, become one.
pub fn lines(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.dedup_by(|next, line| {
        let goes_on = line.is_level_with(next) && next.left > line.right;
        if goes_on {
            line.extend(next);
        }
        goes_on
    });
    pieces
}
