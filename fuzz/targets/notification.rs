#![no_main]

// The parser is private to ingest-worker.
#[path = "../../services/ingest-worker/src/notification.rs"]
mod notification;

libfuzzer_sys::fuzz_target!(|body: &str| {
    for notice in notification::parse(body).unwrap_or_default() {
        // PostgreSQL stores no NUL.
        assert!(!notice.source().contains('\0'));
        assert!(
            notice
                .sequencer
                .bytes()
                .all(|byte| byte.is_ascii_hexdigit())
        );
    }
    // Any name that a file can have comes back as it was.
    if !body.contains('\0') && !body.ends_with('/') {
        let notices = notification::parse(&notification::about_file(body, "0a"));
        assert_eq!(notices.expect("it reads its own message")[0].key, body);
    }
});
