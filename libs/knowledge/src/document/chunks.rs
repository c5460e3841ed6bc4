//! Cuts a document's text into passages, each under the path of headings above it.

use pulldown_cmark::HeadingLevel;
use text_splitter::TextSplitter;

use super::headings::{Heading, headings};

/// Short enough to read as an answer, and for an embedding model's window.
const MAX_CHARS: usize = 1500;
const MAX_HEADING_CHARS: usize = 200;
/// For each piece, the splitter reads on to the end of the current word and sentence. In a long
/// text that has no such end, that takes quadratic time, so it is given only this much at once.
const WINDOW_BYTES: usize = 16 * 1024;
const MAX_CHUNKS: usize = 20_000;

/// A passage that search can return.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chunk {
    /// The headings that it stands under, outermost first.
    pub heading: String,
    pub text: String,
}

/// Splits at headings, and a long section further. Text before the first heading stands under
/// `title`.
pub fn split(body: &str, title: &str) -> Result<Vec<Chunk>, String> {
    let mut outline = Outline {
        title,
        headings: Vec::new(),
        chunks: Vec::new(),
    };
    let mut section_start = 0;
    for (heading, range) in headings(body) {
        outline.add_section(&body[section_start..range.start], Some(heading.level))?;
        outline.headings.retain(|outer| outer.level < heading.level);
        outline.headings.push(heading);
        section_start = range.end;
    }
    outline.add_section(&body[section_start..], None)?;
    if outline.chunks.is_empty() {
        return Err("the file has no text after its header".into());
    }
    Ok(outline.chunks)
}

/// Cuts at the largest boundary that fits: between paragraphs, lines, sentences or words.
fn pieces(mut text: &str) -> Vec<&str> {
    let splitter = TextSplitter::new(MAX_CHARS);
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let mut end = text.floor_char_boundary(WINDOW_BYTES);
        let mut found: Vec<_> = splitter.chunk_indices(&text[..end]).collect();
        // The window may have cut the last piece short, so the next window begins with it.
        if end < text.len()
            && let Some((start, _)) = found.pop_if(|(start, _)| *start > 0)
        {
            end = start;
        }
        pieces.extend(found.into_iter().map(|(_, piece)| piece));
        text = &text[end..];
    }
    pieces
}

struct Outline<'a> {
    title: &'a str,
    /// The headings above the section that is being read, outermost first.
    headings: Vec<Heading>,
    chunks: Vec<Chunk>,
}

impl Outline<'_> {
    /// Adds the text under the current headings. `next_level` is that of the heading which ends it.
    fn add_section(
        &mut self,
        section: &str,
        next_level: Option<HeadingLevel>,
    ) -> Result<(), String> {
        // A heading with neither text nor a subheading under it becomes its own text, so that
        // search can find it.
        let mut text = section;
        if section.trim().is_empty()
            && let Some(heading) = self.headings.last()
            && next_level.is_none_or(|next| next <= heading.level)
        {
            text = &heading.text;
        }
        let path = self.path();
        for piece in pieces(text) {
            if self.chunks.len() == MAX_CHUNKS {
                return Err(format!(
                    "the file has more than {MAX_CHUNKS} passages; split it"
                ));
            }
            self.chunks.push(Chunk {
                heading: path.clone(),
                text: piece.to_owned(),
            });
        }
        Ok(())
    }

    fn path(&self) -> String {
        let shorten = |heading: &Heading| {
            heading
                .text
                .chars()
                .take(MAX_HEADING_CHARS)
                .collect::<String>()
        };
        let path = self
            .headings
            .iter()
            .map(shorten)
            .collect::<Vec<_>>()
            .join(" › ");
        if path.is_empty() {
            self.title.to_owned()
        } else {
            path
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_many_windows_loses_nothing_and_is_cut_between_words_if_it_has_any() {
        let sentences = "पैसे कट गए। The bank shall refund. ".repeat(1500);
        assert_eq!(pieces(&sentences).join(" "), sentences.trim());
        let one_word = "x".repeat(40 * MAX_CHARS);
        assert_eq!(pieces(&one_word), [&one_word[..MAX_CHARS]; 40]);
    }
}
