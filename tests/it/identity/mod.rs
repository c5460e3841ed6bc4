//! Keys, sessions, single sign-on and a customer's token, as docs/identity.md describes them.

mod customers;
mod keys;
mod providers;
mod sessions;
mod single_sign_on;

use nivaran_domain::Role;
use nivaran_tests::casework::uphold;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Http, text};
use nivaran_tests::until;
use serde_json::{Value, json};

/// The same service, with a new session's token.
pub async fn session_of(who: &Http, request: Value) -> Http {
    let session = who.post("/v1/sessions", &request).await.expect(201);
    who.with_key(text(&session, "token"))
}

/// core-api, with a token of that customer.
pub async fn token_for(desk: &Desk, customer_id: &str) -> Http {
    let chatbot = desk.caller(Role::Agent).await;
    session_of(&chatbot, json!({ "customer_id": customer_id })).await
}

async fn identity_of(who: &Http) -> Value {
    who.get("/v1/identity").await.expect(200)
}

/// Asserts that whoever raised the dispute may not decide it.
async fn assert_is_own(who: &Http, dispute_id: &str) {
    let reply = uphold(who, dispute_id, None).await;
    reply.refused(403, "own_dispute");
}

async fn await_refusal(who: &Http, path: &str) {
    until("the bearer was refused", async || {
        who.get(path).await.status == 401
    })
    .await;
}

async fn assert_signed_in(who: &Http) {
    who.get("/v1/identity").await.expect(200);
}
