#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(content) = nivaran_knowledge::read_document(file, &Default::default()) else {
        return;
    };
    assert!(!content.chunks.is_empty());
    for chunk in &content.chunks {
        assert!((1..=1500).contains(&chunk.text.chars().count()));
        // PostgreSQL stores no NUL.
        assert!(!chunk.text.contains('\0') && !chunk.heading.contains('\0'));
    }
    let header = serde_json::to_value(&content.header).expect("a header is JSON");
    assert!(!header.to_string().replace(r"\\", "").contains(r"\u0000"));
});
