//! A Word file as Markdown.

use undoc::render::RenderOptions;
use undoc::{Block, HeadingLevel};

use super::HAS_PASSWORD;

/// Tracked insertions and deletions are read as accepted. Pictures, comments, and the pages' headers and footers
/// are left out.
pub fn to_markdown(bytes: &[u8]) -> Result<String, String> {
    let options = RenderOptions {
        include_images: false,
        ..RenderOptions::default()
    };
    undoc::parse_bytes(bytes)
        .map(with_bold_lines_as_headings)
        .and_then(|document| undoc::render::to_markdown(&document, &options))
        .map_err(|error| match error {
            undoc::Error::Encrypted => HAS_PASSWORD.into(),
            undoc::Error::UnknownFormat | undoc::Error::UnsupportedFormat(_) => {
                "the file is a zip archive or an Office document, but no DOCX; save it as DOCX or PDF"
                    .into()
            }
            _ => "the DOCX file is damaged or cut short; save it again".into(),
        })
}

/// Many policies use no heading styles, and set a heading in bold instead.
fn with_bold_lines_as_headings(mut document: undoc::Document) -> undoc::Document {
    const MAX_CHARS: usize = 80;
    let mut paragraphs: Vec<_> = (document.sections.iter_mut())
        .flat_map(|section| &mut section.content)
        .filter_map(|block| match block {
            Block::Paragraph(paragraph) => Some(paragraph),
            _ => None,
        })
        .collect();
    // One may be only the title.
    let styled = paragraphs.iter().filter(|it| it.heading.is_heading());
    if styled.count() <= 1 {
        for paragraph in paragraphs.iter_mut().filter(|it| !it.heading.is_heading()) {
            let text = paragraph.plain_text();
            let is_bold =
                (paragraph.runs.iter()).all(|run| run.style.bold || run.text.trim().is_empty());
            let is_short = (1..=MAX_CHARS).contains(&text.trim().chars().count());
            if is_bold && is_short && !text.trim_end().ends_with('.') {
                paragraph.heading = HeadingLevel::H2;
                paragraph.list_info = None;
            }
        }
    }
    document
}
