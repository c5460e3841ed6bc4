//! The properties of a paragraph or a run: its own, or else those of its styles.

use std::collections::HashMap;

use roxmltree::{Document, Node};

use super::super::flow::Look;
use super::package::Xml;

/// Bounds a chain of styles, since they may be based on each other in a circle.
const MAX_DEPTH: usize = 20;
/// Text that stands this many half points above the line is a superscript that was set by hand.
const LEAST_RAISE: usize = 6;

pub struct Styles<'a>(HashMap<&'a str, Node<'a, 'a>>);

/// Elements of properties, such as `rPr`. The first that has a property decides it.
pub struct Properties<'a>(Vec<Node<'a, 'a>>);

impl<'a> Styles<'a> {
    pub fn new(parts: &'a [Document<'a>]) -> Self {
        let styles = parts.iter().flat_map(|part| part.root_element().children());
        let named = styles.filter_map(|style| Some((style.attr("styleId")?, style)));
        Self(named.collect())
    }

    /// The style, and those that it is based on.
    pub fn chain(&self, id: Option<&str>) -> impl Iterator<Item = Node<'a, 'a>> {
        let find = |id: &str| self.0.get(id).copied();
        let base = move |style: &Node<'a, 'a>| find(style.value("basedOn")?);
        std::iter::successors(id.and_then(find), base).take(MAX_DEPTH)
    }

    pub fn of_paragraph(&self, paragraph: Node<'a, 'a>) -> Properties<'a> {
        let styles = self.chain(style_id(paragraph));
        let holders = std::iter::once(paragraph).chain(styles);
        Properties(holders.filter_map(|it| it.child("pPr")).collect())
    }

    /// `run` may also be a paragraph's `pPr`, for the look of its end mark and number.
    pub fn of_run(&self, run: Node<'a, 'a>) -> Properties<'a> {
        let own_style = run.child("rPr").and_then(|own| own.value("rStyle"));
        let paragraph = run.ancestors().find(|node| node.name() == "p");
        let styles = (self.chain(own_style)).chain(self.chain(paragraph.and_then(style_id)));
        let holders = std::iter::once(run).chain(styles);
        Properties(holders.filter_map(|it| it.child("rPr")).collect())
    }

    pub fn heading_level(&self, paragraph: Node<'a, 'a>) -> Option<u8> {
        const BODY_TEXT: u8 = 9;
        let of_outline = |holder: Node<'a, 'a>| {
            let outline: u8 = holder.child("pPr")?.value("outlineLvl")?.parse().ok()?;
            Some((outline < BODY_TEXT).then(|| outline + 1))
        };
        let of_name = |name: &str| match name.to_lowercase().as_str() {
            "title" => Some(Some(1)),
            name => name.strip_prefix("heading")?.trim().parse().ok().map(Some),
        };
        let id = style_id(paragraph);
        let of_style = |style| of_outline(style).or_else(|| of_name(style.value("name")?));
        (of_outline(paragraph).or_else(|| self.chain(id).find_map(of_style)))
            .or_else(|| of_name(id?))
            .flatten()
    }
}

pub fn style_id<'a>(paragraph: Node<'a, 'a>) -> Option<&'a str> {
    paragraph.child("pPr")?.value("pStyle")
}

impl<'a> Properties<'a> {
    pub fn find<T>(&self, read: impl Fn(Node<'a, 'a>) -> Option<T>) -> Option<T> {
        self.0.iter().copied().find_map(read)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.find(|it| it.switch(name)) == Some(true)
    }

    pub fn font(&self) -> &'a str {
        let font = self.find(|it| it.child("rFonts")?.attr("ascii"));
        font.unwrap_or_default()
    }

    pub fn look(&self) -> Look {
        let alignment = self.find(|it| it.value("vertAlign"));
        Look {
            is_bold: self.is_on("b"),
            is_raised: alignment.is_some_and(|it| it != "baseline")
                || self.find(|it| it.number("position")) >= Some(LEAST_RAISE),
            is_struck: self.is_on("strike") || self.is_on("dstrike"),
        }
    }
}
