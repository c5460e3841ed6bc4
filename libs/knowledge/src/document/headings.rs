//! Finds a Markdown text's headings.
//!
//! The parser builds a tree of all that it is given, which can take many times the text's size.
//! So it is given a window at a time.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

const WINDOW_BYTES: usize = 256 * 1024;

pub struct Heading {
    pub level: HeadingLevel,
    pub text: String,
}

/// Each heading, with the bytes of `body` that it takes.
pub fn headings(body: &str) -> impl Iterator<Item = (Heading, Range<usize>)> {
    let mut start = 0;
    let windows = std::iter::from_fn(move || {
        (start < body.len()).then(|| {
            let (found, end) = read_window(body, start);
            start = end;
            found
        })
    });
    windows.flatten()
}

/// Returns the headings from `start` on, and where the next window begins.
fn read_window(body: &str, start: usize) -> (Vec<(Heading, Range<usize>)>, usize) {
    let mut end = body.floor_char_boundary(start + WINDOW_BYTES);
    let is_last = end == body.len();
    if !is_last && let Some(line_end) = body[start..end].rfind('\n') {
        end = start + line_end + 1;
    }
    let mut found = Vec::new();
    let mut last_block = start..start;
    let mut events = Parser::new(&body[start..end]).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let range = start + range.start..start + range.end;
        if matches!(event, Event::Start(_)) && range.start >= last_block.end {
            last_block = range.clone();
        }
        if let Event::Start(Tag::Heading { level, .. }) = event {
            let text = heading_text(events.by_ref().map(|(event, _)| event));
            found.push((Heading { level, text }, range));
        }
    }
    // The window may have cut its last block short, so the next one begins with that block's line.
    // A block that fills a whole window is read in parts.
    let line_start = body[start..last_block.start]
        .rfind('\n')
        .map(|line_end| start + line_end + 1);
    if !is_last && let Some(line_start) = line_start {
        end = line_start;
        found.retain(|(_, range)| range.end <= end);
    }
    (found, end)
}

/// Reads to the end of a heading, and returns its words without their markup.
fn heading_text<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut heading = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::SoftBreak => heading.push(' '),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    heading
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_may_end_anywhere_in_a_code_block_or_a_heading() {
        let tail = "\n\n```\n# code\n# code\n```\n\nUnder\nlined\n===\n\n    # code\n\n## Last\n";
        for shortfall in 0..tail.len() {
            let body = "x".repeat(WINDOW_BYTES - shortfall) + tail;
            let found: Vec<_> = headings(&body).map(|(heading, _)| heading.text).collect();
            assert_eq!(found, ["Under lined", "Last"], "{shortfall}");
        }
    }
}
