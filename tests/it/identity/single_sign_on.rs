use nivaran_domain::Role;
use nivaran_tests::casework::{act, desk_with, person, raise_as, uphold};
use nivaran_tests::desk::{Desk, merged, settings};
use nivaran_tests::http::{Http, Reply, text};
use nivaran_tests::identity_provider::{IdentityProvider, Product, REDIRECT_URI};
use serde_json::{Value, json};

use super::{assert_is_own, identity_of};

pub const HAS_ROLE: &str = "ops.people WHERE roles <> '{}'";

pub struct Bank {
    pub desk: Desk,
    pub provider: IdentityProvider,
    /// core-api, with no key.
    stranger: Http,
}

impl Bank {
    async fn open() -> Self {
        Self::with(Product::Plain, &[]).await
    }

    pub async fn with(product: Product, flags: &[&str]) -> Self {
        let provider = IdentityProvider::start_as(product).await;
        let desk = desk_with(&[&provider.flags()[..], flags].concat()).await;
        let stranger = desk.api.with_key("");
        Self {
            desk,
            provider,
            stranger,
        }
    }

    pub async fn start(&self) -> Value {
        let body = json!({ "redirect_uri": REDIRECT_URI });
        self.stranger.post("/v1/sso/start", &body).await.expect(200)
    }

    async fn finish(&self, result: &Value) -> Reply {
        self.stranger.post("/v1/sso/finish", result).await
    }

    pub async fn try_sign_in(&self, claims: Value) -> Reply {
        self.finish(&self.provider.authorize(&self.start().await, claims))
            .await
    }

    pub async fn assert_no_role(&self, claims: Value) {
        self.try_sign_in(claims).await.refused(403, "no_role");
    }

    pub async fn sign_in(&self, claims: Value) -> Http {
        let session = self.try_sign_in(claims).await.expect(201);
        self.stranger.with_key(text(&session, "token"))
    }
}

#[track_caller]
fn assert_refused_for(reply: Reply, cause: &str) {
    let problem = reply.refused(401, "sign_in_refused");
    assert!(text(&problem, "detail").contains(cause), "{problem}");
}

#[tokio::test]
async fn a_token_with_a_wrong_nonce_issuer_audience_expiry_or_signature_is_refused() {
    let bank = Bank::open().await;
    let now = chrono::Utc::now().timestamp();
    for (claims, cause) in [
        (json!({ "nonce": "another" }), "nonce"),
        (json!({ "nonce": null }), "nonce"),
        (json!({ "iss": "http://127.0.0.1:1" }), "issuer"),
        (json!({ "aud": "another-client" }), "audience"),
        (json!({ "aud": ["nivaran", "another-client"] }), "audience"),
        (json!({ "iat": now - 600, "exp": now - 300 }), "Expired"),
    ] {
        assert_refused_for(bank.try_sign_in(claims).await, cause);
    }
    let forged = bank
        .provider
        .authorize_signing_with("a guess", &bank.start().await, json!({}));
    assert_refused_for(bank.finish(&forged).await, "Signature");
    assert_eq!(bank.desk.db.count("ops.sessions").await, 0);
    bank.sign_in(json!({})).await;
}

#[tokio::test]
async fn a_code_works_once_and_only_for_the_browser_that_began_the_sign_in() {
    let bank = Bank::open().await;
    let own = bank.provider.authorize(&bank.start().await, json!({}));
    let other = bank.provider.authorize(&bank.start().await, json!({}));
    let with_others = |field: &str| merged(own.clone(), json!({ field: other[field] }));
    assert_refused_for(bank.finish(&with_others("state")).await, "state");
    assert_refused_for(bank.finish(&with_others("secret")).await, "state");
    // The state is right, but the PKCE verifier is not that of the stolen code.
    assert_refused_for(bank.finish(&with_others("code")).await, "invalid_grant");

    bank.finish(&own).await.expect(201);
    assert_refused_for(bank.finish(&own).await, "invalid_grant");
}

#[tokio::test]
async fn groups_give_roles_and_there_is_none_by_default() {
    let bank = Bank::open().await;
    for (groups, roles) in [
        (
            json!(["canteen", "leads"]),
            json!(["analyst", "supervisor"]),
        ),
        (json!("desk"), json!(["agent"])),
    ] {
        let session = bank.sign_in(json!({ "groups": groups })).await;
        let identity = identity_of(&session).await;
        assert_eq!(identity, json!({ "name": "desk-one", "roles": roles }));
    }
    for groups in [json!(["admin", "agent"]), json!([]), json!(null)] {
        bank.assert_no_role(json!({ "groups": groups })).await;
    }
}

#[tokio::test]
async fn a_person_is_their_subject_whatever_the_provider_calls_them() {
    let bank = Bank::open().await;
    let lead = |id: &str, name: &str| json!({ "sub": id, "preferred_username": name, "groups": ["leads"] });
    let raiser = bank.sign_in(lead("s1", "lead")).await;
    bank.desk.feed("T1", json!({})).await;
    let dispute_id = &raise_as(&raiser, "T1", json!({})).await;

    let renamed = bank.sign_in(lead("s1", "head")).await;
    assert_is_own(&renamed, dispute_id).await;

    for (subject, wanted, name) in [
        ("s2", "lead", "lead-2"),
        ("s3", "events-worker", "events-worker-2"),
        ("s4", "customer:c1", "customer_c1"),
        ("s5", "पैसे", "user"),
    ] {
        let newcomer = bank.sign_in(lead(subject, wanted)).await;
        assert_eq!(newcomer.get("/v1/identity").await.json["name"], name);
    }
    let assignment = json!({ "assignee": "lead-2" });
    act(&renamed, dispute_id, "assignment", assignment)
        .await
        .expect(200);
    let with_a_key = person(&bank.desk, "lead", Role::Supervisor).await;
    assert_is_own(&with_a_key, dispute_id).await;
    uphold(&bank.sign_in(lead("s2", "lead")).await, dispute_id, None)
        .await
        .expect(200);
}

#[tokio::test]
async fn a_wrong_setting_stops_the_start_and_a_provider_that_is_down_does_not() {
    let desk = Desk::api_only().await;
    let start = json!({ "redirect_uri": REDIRECT_URI });
    desk.api
        .post("/v1/sso/start", &start)
        .await
        .refused(404, "not_found");

    let usual = [
        "--oidc-issuer",
        "http://127.0.0.1:1",
        "--oidc-client-id",
        "c",
        "--oidc-roles",
        "g=agent",
    ];
    for (flags, cause) in [
        (["--oidc-issuer", "http://sso.invalid"], "https://"),
        (["--oidc-client-id", ""], "NIVARAN_OIDC_CLIENT_ID"),
        (
            ["--oidc-roles", "g=agnet"],
            "NIVARAN_OIDC_ROLES: \"agnet\" is none of",
        ),
    ] {
        let (listener, _) = nivaran_tests::loopback().await;
        let settings = settings(&desk.flags(&[&usual, &flags]));
        let run = core_api::run(settings, listener, Default::default());
        let error = format!("{:#}", run.await.unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
    let api = desk.start_api(&usual).await;
    assert_eq!(api.get("/v1/sso").await.json, json!({ "enabled": true }));
    api.post("/v1/sso/start", &start)
        .await
        .refused(503, "unavailable");
}

#[tokio::test]
async fn someone_who_is_refused_or_signed_out_by_an_admin_keeps_no_role() {
    let bank = Bank::open().await;
    bank.sign_in(json!({})).await;
    assert_eq!(bank.desk.db.count(HAS_ROLE).await, 1);
    bank.assert_no_role(json!({ "groups": [] })).await;
    assert_eq!(bank.desk.db.count(HAS_ROLE).await, 0);

    let identity = identity_of(&bank.sign_in(json!({})).await).await;
    let path = format!("/v1/people/{}/sessions", text(&identity, "name"));
    assert_eq!(bank.desk.api.delete(&path).await.status, 204);
    assert_eq!(bank.desk.db.count(HAS_ROLE).await, 0);
}
