use nivaran_domain::document::Chunk;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

/// Short enough to read as an answer, and for an embedding model's window.
const MAX_CHARS: usize = 1500;
const MAX_HEADING_CHARS: usize = 200;
const MAX_CHUNKS: usize = 20_000;

/// Splits at headings, and a long section further. Text before the first heading stands under `title`.
pub fn split(body: &str, title: &str) -> Result<Vec<Chunk>, String> {
    let mut chunks = Vec::new();
    let mut add = |path: &[(HeadingLevel, String)], section: &str| {
        let heading = path
            .iter()
            .map(|(_, text)| text.chars().take(MAX_HEADING_CHARS).collect::<String>())
            .collect::<Vec<_>>()
            .join(" › ");
        let heading = if heading.is_empty() { title } else { &heading };
        chunks
            .extend(pieces(section).map(|text| Chunk { heading: heading.to_owned(), text: text.to_owned() }));
        if chunks.len() > MAX_CHUNKS {
            Err(format!("the file has more than {MAX_CHUNKS} passages; split it"))
        } else {
            Ok(())
        }
    };

    let (mut path, mut section_start, mut in_heading) = (Vec::new(), 0, false);
    for (event, range) in Parser::new(body).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                // A heading with nothing under it, and no subheading to carry it, is its own text.
                let bare =
                    path.last().filter(|(last, _)| *last >= level).map_or("", |(_, text): &(_, String)| text);
                add(
                    &path,
                    Some(&body[section_start..range.start])
                        .filter(|text| !text.trim().is_empty())
                        .unwrap_or(bare),
                )?;
                path.retain(|(outer, _)| *outer < level);
                path.push((level, String::new()));
                (section_start, in_heading) = (range.end, true);
            }
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(text) | Event::Code(text) if in_heading => {
                path.last_mut().into_iter().for_each(|(_, heading)| heading.push_str(&text))
            }
            Event::SoftBreak if in_heading => {
                path.last_mut().into_iter().for_each(|(_, heading)| heading.push(' '))
            }
            _ => {}
        }
    }
    let bare = path.last().map_or("", |(_, text)| text);
    add(&path, Some(&body[section_start..]).filter(|text| !text.trim().is_empty()).unwrap_or(bare))?;
    if chunks.is_empty() { Err("the file has no text after its header".into()) } else { Ok(chunks) }
}

/// Cuts at the last paragraph, line, sentence or word that fits.
fn pieces(section: &str) -> impl Iterator<Item = &str> {
    let mut rest = section.trim();
    std::iter::from_fn(move || {
        let cut = rest.char_indices().nth(MAX_CHARS).map_or(rest.len(), |(limit, _)| {
            let after =
                |mark: &str| rest[..limit].rfind(mark).filter(|&at| at > limit / 2).map(|at| at + mark.len());
            ["\n\n", "\n", ". ", "। ", " "].into_iter().find_map(after).unwrap_or(limit)
        });
        let piece = rest[..cut].trim_end();
        rest = rest[cut..].trim_start();
        (!piece.is_empty()).then_some(piece)
    })
}
