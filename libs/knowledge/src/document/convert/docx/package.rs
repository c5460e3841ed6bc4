//! The parts of a Word file, and the few questions that the reader asks of their XML.

use std::io::{self, Cursor};

use roxmltree::{Document, Node};
use zip::ZipArchive;

const DAMAGED: &str = "the DOCX file is damaged or cut short; save it again";

/// The XML of the main part, and of each part that it refers to, under the kind of reference.
pub struct Package {
    pub main: String,
    related: Vec<(String, String)>,
}

type Archive = ZipArchive<Cursor<Vec<u8>>>;

impl Package {
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        const READ: [&str; 6] = [
            "styles",
            "numbering",
            "footnotes",
            "endnotes",
            "header",
            "footer",
        ];
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
        let roots = references(&mut archive, "", "")?;
        let main = roots.iter().find(|(kind, _)| kind == "officeDocument");
        let (_, path) = main.ok_or(DAMAGED)?;
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let mut related = Vec::new();
        for (kind, path) in references(&mut archive, folder, name)? {
            if READ.contains(&kind.as_str()) {
                related.extend(part(&mut archive, &path)?.map(|xml| (kind, xml)));
            }
        }
        let main = part(&mut archive, path)?.ok_or(DAMAGED)?;
        Ok(Self { main, related })
    }

    pub fn related(&self, kinds: &[&str]) -> Result<Vec<Document<'_>>, String> {
        let parts = self.related.iter();
        let parts = parts.filter(|(kind, _)| kinds.contains(&kind.as_str()));
        parts.map(|(_, xml)| parse(xml)).collect()
    }
}

pub fn parse(xml: &str) -> Result<Document<'_>, String> {
    Document::parse(xml).map_err(|_| DAMAGED.into())
}

/// The kind and the path of each part that the part `name` in `folder` refers to.
fn references(
    archive: &mut Archive,
    folder: &str,
    name: &str,
) -> Result<Vec<(String, String)>, String> {
    let Some(xml) = part(archive, &format!("{folder}_rels/{name}.rels"))? else {
        return Ok(Vec::new());
    };
    let reference = |node: Node| {
        let kind = node.attribute("Type")?.rsplit('/').next()?;
        let target = node.attribute("Target")?;
        let path = match target.strip_prefix('/') {
            Some(from_root) => from_root.to_owned(),
            None => format!("{folder}{target}"),
        };
        Some((kind.to_owned(), path))
    };
    Ok(parse(&xml)?.descendants().filter_map(reference).collect())
}

/// Part names have no case, and some programs write them with backslashes.
fn part(archive: &mut Archive, path: &str) -> Result<Option<String>, String> {
    let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
    let place = (archive.file_names()).position(|name| name.is_ok_and(|name| is_it(&name)));
    let read = |place| io::read_to_string(archive.by_index(place)?);
    place.map(read).transpose().map_err(|_| DAMAGED.into())
}

/// Names are compared without their namespace, which differs between the editions of the format.
pub trait Xml<'a>: Sized {
    fn name(self) -> &'a str;
    fn child(self, name: &str) -> Option<Self>;
    fn attr(self, name: &str) -> Option<&'a str>;
    /// The `val` of the child with this name.
    fn value(self, name: &str) -> Option<&'a str>;
    fn number(self, name: &str) -> Option<usize>;
    /// Whether the child with this name switches its property on or off.
    fn switch(self, name: &str) -> Option<bool>;
}

impl<'a> Xml<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    fn attr(self, name: &str) -> Option<&'a str> {
        let found = self.attributes().find(|attribute| attribute.name() == name);
        found.map(|attribute| attribute.value())
    }

    fn value(self, name: &str) -> Option<&'a str> {
        self.child(name)?.attr("val")
    }

    fn number(self, name: &str) -> Option<usize> {
        self.value(name)?.parse().ok()
    }

    fn switch(self, name: &str) -> Option<bool> {
        let value = self.child(name)?.attr("val");
        Some(!matches!(value, Some("0" | "false" | "off")))
    }
}
