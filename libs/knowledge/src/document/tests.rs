use serde_json::json;

use super::*;

const CLEAN: &str =
    "---\ndoc_code: POL-1\ntitle: Café “rules”\nversion: 1.10\n---\nIntro\n\n# One\nFirst.\n";

fn read(file: &[u8]) -> Result<Content, ReadError> {
    read_document(file, &GivenHeader::default())
}

fn header_with(lines: &str) -> DocumentHeader {
    let file = CLEAN.replace("version: 1.10", lines);
    read(file.as_bytes()).unwrap().header
}

#[test]
fn other_names_for_the_class_and_the_date_count_and_a_version_may_be_left_out() {
    let header = json!(header_with(
        "Sensitivity: Restricted\neffective_from: 2027-06-01"
    ));
    assert_eq!(
        ["classification", "effective_date", "version"].map(|key| &header[key]),
        ["restricted", "2027-06-01", ""]
    );
    assert_eq!(header["metadata"]["Sensitivity"], "Restricted");
    let header = header_with("classification: restricted\nhandling: confidential");
    assert_eq!(header.classification.to_string(), "restricted");
}

#[test]
fn a_marking_anywhere_raises_the_class_unless_the_header_says_to_ignore_it() {
    for (lines, expected) in [
        ("clasification: restricted", "restricted"),
        ("labels: [upi, Confidential]", "confidential"),
        (
            "classification: public\nsensitivity: restricted",
            "restricted",
        ),
        ("classification: Restricted - AML only", "restricted"),
        ("access: Restricted - analysts only", "restricted"),
        ("readers: Restricted - analysts only", "restricted"),
        ("confidential: true", "confidential"),
        (
            "classification: internal\nsensitivity: secret",
            "restricted",
        ),
        ("classification: internal\n---\nRESTRICTED\n", "restricted"),
        (
            "---\n# Limits\n| Classification | **Restricted** |\n",
            "restricted",
        ),
        ("ignore_markings: true\n---\nRESTRICTED\n", "internal"),
        (
            "security: not restricted\nnote: restricted accounts",
            "internal",
        ),
    ] {
        let class = header_with(lines).classification.to_string();
        assert_eq!(class, expected, "{lines}");
    }
}

#[test]
fn flags_win_over_the_block_and_the_block_over_metadata_but_the_stricter_class_over_both() {
    let keys = |class: &str| {
        [
            ("Version", "7"),
            ("owner", "Risk: \"A\""),
            ("classification", class),
        ]
        .map(|(key, value)| (key.to_owned(), value.to_owned()))
        .into()
    };
    let file = CLEAN.replace("version", "classification: confidential\nversion");
    for (given, expected) in [
        (GivenHeader::Flags(keys("public")), ["7", "confidential"]),
        (
            GivenHeader::Metadata(keys("restricted")),
            ["1.10", "restricted"],
        ),
    ] {
        let content = read_document(file.as_bytes(), &given).unwrap();
        let header = json!(content.header);
        assert_eq!([&header["version"], &header["classification"]], expected);
        assert_eq!(header["owner"], "Risk: \"A\"");
        let again = read(&with_header_block(file.as_bytes(), &given).unwrap()).unwrap();
        assert_eq!((again.header, again.text), (content.header, content.text));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{CLEAN}");
    let forms: [Vec<u8>; 7] = [
        CLEAN.into(),
        marked.clone().into(),
        CLEAN.replace('\n', "\r\n").into(),
        format!("\n  \n{}", CLEAN.replace("---\n", "--- \n")).into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into(),
        CLEAN
            .replace("doc_code", "ID")
            .replace("title", "Title")
            .into(),
    ];
    for form in forms {
        let Content { header, chunks, .. } = read(&form).unwrap();
        let header = json!(header);
        assert_eq!(
            ["doc_code", "title", "version", "classification"].map(|key| &header[key]),
            ["POL-1", "Café “rules”", "1.10", "internal"]
        );
        let chunks = Vec::from_iter(chunks.iter().map(|it| [&it.heading, &it.text]));
        assert_eq!(chunks, [["Café “rules”", "Intro"], ["One", "First."]]);
    }
}

#[test]
fn optional_and_unknown_keys_are_kept() {
    let more = "version: 2\nEffective-Date: 2026-04-01\nowner: जोखिम\nCLASSIFICATION: \
            Restricted\ntags: [upi, 007]\nreview: {by: risk}";
    let expected = json!({
        "doc_code": "POL-1",
        "title": "Café “rules”",
        "version": "2",
        "effective_date": "2026-04-01",
        "owner": "जोखिम",
        "classification": "restricted",
        "metadata": { "tags": ["upi", "007"], "review": { "by": "risk" } },
    });
    assert_eq!(json!(header_with(more)), expected);
}

#[test]
fn chunks_follow_headings_and_stay_short() {
    let body = format!(
        "# A\n## B *b*\nx\n```\n# not a heading\n```\n\nC\n=\n{}",
        "शब्द। ".repeat(900)
    );
    let file = CLEAN.replace("Intro\n\n# One\nFirst.\n", &body);
    let chunks = read(file.as_bytes()).unwrap().chunks;
    assert_eq!(chunks[0].heading, "A › B b");
    assert_eq!(chunks[0].text, "x\n```\n# not a heading\n```");
    let is_short_part = |it: &Chunk| it.heading == "C" && it.text.chars().count() <= 1500;
    assert!(chunks.len() > 3 && chunks[1..].iter().all(is_short_part));
    let words = chunks.iter().flat_map(|it| it.text.matches("शब्द।"));
    assert_eq!(words.count(), 900);
}

#[test]
fn a_fault_is_named() {
    let with = |line: &str| CLEAN.replace("version: 1.10", line);
    let deep = format!("deep: {}{}", "[".repeat(50), "]".repeat(50));
    let bad_class = "classification must be";
    for (file, expected) in [
        ("# Just text".into(), "no header block"),
        ("".into(), "no header block"),
        ("---\ndoc_code: A\n".into(), "is not closed"),
        ("%PDF-1.7".into(), "no header block"),
        ("{\\rtf1".into(), "is RTF"),
        (CLEAN.replace("Intro", "a\0b"), "NUL"),
        (CLEAN.replace("Intro\n\n# One\nFirst.", ""), "no text"),
        (CLEAN.replace("POL-1", "a b"), "doc_code"),
        (CLEAN.to_owned() + &"# a\nb\n".repeat(20_001), "passages"),
        (CLEAN.replace("title", "name"), "lacks title"),
        (with("effective_from: 01/06/2027"), "YYYY-MM-DD"),
        (with("effective_date: 04/01/2026"), "YYYY-MM-DD"),
        (with("sensitivity: high"), bad_class),
        (with("classification: unrestricted"), bad_class),
        (with("version: 1\nclassification:"), bad_class),
        (with("version: 1: 2"), "not valid YAML at line 4"),
        (with("version: [1]"), "version must be"),
        (with("version: \"\\0\""), "NUL"),
        (with("ignore_markings: maybe"), "true or false"),
        (
            CLEAN.replace("Intro", "<?xml version=\"1.0\"?><a>5</a>"),
            "is XML",
        ),
        (
            with("classification: restricted\nClassification: public"),
            "twice",
        ),
        (with("version: &a 1\nother: *a"), "alias"),
        (with(&deep), "nested"),
    ] {
        let cause = read(file.as_bytes()).err().unwrap().to_string();
        assert!(cause.contains(expected), "{cause} lacks {expected}");
    }
}
