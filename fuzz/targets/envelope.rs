#![no_main]

use nivaran_envelope::Envelope;

libfuzzer_sys::fuzz_target!(|body: &str| {
    let key = nivaran_queue::Message::new("", body).key();
    assert!(!key.is_empty() && !key.contains('\0'));
    let Ok(envelope) = Envelope::parse(body) else {
        return;
    };
    assert!(!envelope.event_id.contains('\0'));
    let written = envelope.to_json();
    let again = Envelope::parse(&written).expect("what it writes, it reads");
    assert_eq!(again.to_json(), written);
});
