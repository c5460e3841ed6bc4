//! A Word file as Word shows it once its tracked changes are accepted.

mod numbering;
mod package;
mod styles;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use nivaran_api::Block;
use roxmltree::Node;

use self::numbering::Numbering;
use self::package::{Package, Xml, parse};
use self::styles::Styles;
use super::Reading;
use super::flow::{Flow, Look, as_lines};
use super::grid::{self, Cell, Row};
use super::symbols::{as_drawn, list_number};

const RAISED: Look = Look {
    is_bold: false,
    is_raised: true,
    is_struck: false,
};

pub fn read(bytes: Vec<u8>) -> Result<Reading, String> {
    let package = Package::open(bytes)?;
    let main = parse(&package.main)?;
    if main.descendants().any(|node| node.name() == "altChunk") {
        return Err(
            "the DOCX holds another file, which Word has yet to convert; open it in Word and save it"
                .into(),
        );
    }
    let styles = package.related(&["styles"])?;
    let numbering = package.related(&["numbering"])?;
    let notes = package.related(&["footnotes", "endnotes"])?;
    let margins = package.related(&["header", "footer"])?;
    let notes = notes.iter().flat_map(|part| part.root_element().children());
    let notes = notes.filter_map(|note| Some(((note.name(), note.attr("id")?), note)));
    let mut reader = Reader {
        styles: Styles::new(&styles),
        numbering: Numbering::new(&numbering),
        notes: notes.collect(),
        note_counts: HashMap::new(),
        asides: Vec::new(),
        table_depth: 0,
        watermarks: Vec::new(),
    };
    let blocks = reader.part(main.root()).into_document();
    let margins = margins.iter().map(|part| reader.part(part.root()));
    let mut margins: Vec<_> = margins.map(|it| as_lines(&it.into_blocks())).collect();
    margins.append(&mut reader.watermarks);
    Ok(Reading { blocks, margins })
}

struct Reader<'a> {
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    /// The footnotes and endnotes that have not been read, by their element's name and their id.
    notes: HashMap<(&'a str, &'a str), Node<'a, 'a>>,
    note_counts: HashMap<&'a str, i64>,
    /// Notes and text boxes. They follow their paragraph or table, and so share its passage.
    asides: Vec<Block>,
    table_depth: usize,
    watermarks: Vec<String>,
}

impl<'a> Reader<'a> {
    fn part(&mut self, node: Node<'a, 'a>) -> Flow {
        let mut flow = Flow::default();
        self.children(node, &mut flow);
        flow
    }

    fn children(&mut self, parent: Node<'a, 'a>, flow: &mut Flow) {
        for node in parent.children().filter(Node::is_element) {
            self.element(node, flow);
        }
    }

    fn element(&mut self, node: Node<'a, 'a>, flow: &mut Flow) {
        let mut within = |open: &str, close: &str| {
            flow.write(open, Look::default());
            self.children(node, flow);
            flow.write(close, Look::default());
        };
        match node.name() {
            // `Fallback` repeats a text box for older programs.
            "del" | "moveFrom" | "Fallback" | "pPr" | "rPr" => {}
            // An equation's brackets, fractions and indices, whose figures would otherwise join.
            "d" | "den" => within("(", ")"),
            "num" => within("(", ")/"),
            "sup" => within("^(", ")"),
            "sub" => within("_(", ")"),
            "rad" => within("√(", ")"),
            "p" => self.paragraph(node, flow),
            "tbl" => self.table(node, flow),
            "r" => self.run(node, flow),
            "txbxContent" => self.aside(node, String::new()),
            "textpath" => self.watermarks.extend(node.attr("string").map(Into::into)),
            _ => self.children(node, flow),
        }
    }

    fn paragraph(&mut self, node: Node<'a, 'a>, flow: &mut Flow) {
        // A paragraph whose end mark is hidden, deleted or moved away takes no number.
        let end_mark = node.child("pPr").map(|it| self.styles.of_run(it));
        let is_gone = end_mark.is_some_and(|mark| {
            ["vanish", "del", "moveFrom"]
                .iter()
                .any(|it| mark.is_on(it))
        });
        if !is_gone && let Some(number) = self.numbering.next(node, &self.styles) {
            flow.marker = number;
        }
        self.children(node, flow);
        // A table's serial numbers are often cells with nothing but a list's number.
        let is_only_a_number = self.table_depth > 0 && node.child("r").is_none();
        if is_only_a_number && !flow.is_after_word() {
            let number = std::mem::take(&mut flow.marker);
            flow.write(&number, Look::default());
        }
        flow.end(self.styles.heading_level(node));
        flow.marker.clear();
        self.add_asides(flow);
    }

    fn run(&mut self, run: Node<'a, 'a>, flow: &mut Flow) {
        let properties = self.styles.of_run(run);
        if properties.is_on("vanish") {
            return;
        }
        let look = properties.look();
        for node in run.children().filter(Node::is_element) {
            let text = node.text().unwrap_or_default();
            match node.name() {
                "t" => flow.write(&as_drawn(text, properties.font()), look),
                "tab" | "ptab" => flow.write("\t", Look::default()),
                "br" | "cr" => flow.write("\n", Look::default()),
                "noBreakHyphen" => flow.write("-", look),
                "sym" => {
                    let code = node.attr("char").unwrap_or_default();
                    let sign = u32::from_str_radix(code, 16).ok().and_then(char::from_u32);
                    let font = node.attr("font").unwrap_or_default();
                    flow.write(&as_drawn(&String::from_iter(sign), font), look);
                }
                "footnoteReference" => self.note(node, ("footnote", "decimal"), look, flow),
                "endnoteReference" => self.note(node, ("endnote", "lowerRoman"), look, flow),
                "drawing" | "pict" | "object" | "AlternateContent" => {
                    flow.gap();
                    self.children(node, flow);
                }
                _ => {}
            }
        }
    }

    fn note(
        &mut self,
        reference: Node<'a, 'a>,
        (kind, style): (&'a str, &str),
        look: Look,
        flow: &mut Flow,
    ) {
        let mut label = String::new();
        if !matches!(reference.attr("customMarkFollows"), Some("1" | "true")) {
            let count = self.note_counts.entry(kind).or_default();
            *count += 1;
            let number = list_number(*count, style);
            label = format!("[{number}] ");
            if !look.is_struck {
                // Close any superscript just before, so that the two do not join into one number.
                flow.end_raised();
                flow.write(&number, RAISED);
            }
        }
        let note = (reference.attr("id")).and_then(|id| self.notes.remove(&(kind, id)));
        if let Some(note) = note.filter(|_| !look.is_struck) {
            self.aside(note, label);
        }
    }

    fn aside(&mut self, node: Node<'a, 'a>, label: String) {
        let earlier = std::mem::take(&mut self.asides);
        let mut flow = Flow::default();
        flow.marker = label;
        self.children(node, &mut flow);
        let inner = std::mem::replace(&mut self.asides, earlier);
        (self.asides).extend(flow.into_blocks().into_iter().chain(inner));
    }

    fn add_asides(&mut self, flow: &mut Flow) {
        if self.table_depth == 0 {
            flow.append(self.asides.drain(..));
        }
    }

    fn table(&mut self, table: Node<'a, 'a>, flow: &mut Flow) {
        self.table_depth += 1;
        let mut rows: Vec<Row> = Vec::new();
        // For each column, the row and the place in it of the last cell that began there.
        let mut tops: HashMap<usize, (usize, usize)> = HashMap::new();
        for row in nearest(table, "tr") {
            let properties = row.child("trPr");
            let is_on = |name| properties.and_then(|it| it.switch(name)) == Some(true);
            if is_on("del") {
                continue;
            }
            let cell = |blocks, columns| Cell {
                blocks,
                columns,
                rows: 1,
            };
            let skipped = properties.and_then(|it| it.number("gridBefore"));
            let mut column = skipped.unwrap_or(0);
            let mut cells = Vec::from_iter((column > 0).then(|| cell(Vec::new(), column)));
            for node in nearest(row, "tc") {
                let properties = node.child("tcPr");
                let columns = properties.and_then(|it| it.number("gridSpan")).unwrap_or(1);
                let merge = properties.and_then(|it| it.child("vMerge"));
                let goes_on = merge.is_some_and(|it| it.attr("val") != Some("restart"));
                let top = tops.get(&column).filter(|_| goes_on);
                match top.and_then(|&(row, place)| rows.get_mut(row)?.cells.get_mut(place)) {
                    Some(top) => top.rows += 1,
                    None => {
                        tops.insert(column, (rows.len(), cells.len()));
                        cells.push(cell(self.part(node).into_blocks(), columns));
                    }
                }
                column = column.saturating_add(columns);
            }
            let is_headings = is_on("tblHeader");
            rows.push(Row { cells, is_headings });
        }
        self.table_depth -= 1;
        flow.append(grid::into_blocks(rows));
        self.add_asides(flow);
    }
}

/// The children with this name, and those inside wrappers such as a content control.
fn nearest<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let found = parent.children().flat_map(|child| match child.name() {
        own if own == name => vec![child],
        _ => nearest(child, name),
    });
    found.collect()
}
