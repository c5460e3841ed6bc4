//! What Keycloak, AD FS and Entra ID each need of a client.

use axum::http::{Method, StatusCode};
use nivaran_tests::casework::raise_as;
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::http::{Http, Reply, send, text};
use nivaran_tests::identity_provider::{IdentityProvider, Product, WEB_API};
use nivaran_tests::process::Process;
use serde_json::{Value, json};

use super::single_sign_on::{Bank, HAS_ROLE};
use super::{assert_is_own, identity_of};

async fn identity(bank: &Bank, claims: Value) -> Value {
    identity_of(&bank.sign_in(claims).await).await
}

async fn asked(bank: &Bank, parameter: &str) -> String {
    let url: url::Url = text(&bank.start().await, "url").parse().unwrap();
    let found = url.query_pairs().find(|(name, _)| name == parameter);
    found.unwrap_or_default().1.into_owned()
}

#[tokio::test]
async fn keycloaks_groups_are_whole_paths_and_its_listed_scopes_are_not_asked_for() {
    let roles = "admins=admin,/desk/leads=supervisor,/risk=analyst";
    let bank = Bank::with(Product::Keycloak, &["--oidc-roles", roles]).await;
    assert_eq!(asked(&bank, "scope").await, "openid profile email");
    for (group, role) in [
        ("/admins", "admin"),
        ("admins", "admin"),
        ("/desk/leads", "supervisor"),
    ] {
        let found = identity(&bank, json!({ "groups": [group] })).await;
        assert_eq!(found["roles"], json!([role]));
    }
    // Without its path, `risk` may be any group of that name.
    for group in ["/other/admins", "/admins/other", "/leads", "/desk", "risk"] {
        bank.assert_no_role(json!({ "groups": [group] })).await;
    }

    let scopes = ["--oidc-scopes", "openid microprofile-jwt, profile"];
    let bank = Bank::with(Product::Keycloak, &scopes).await;
    assert_eq!(
        asked(&bank, "scope").await,
        "openid microprofile-jwt profile"
    );
}

#[tokio::test]
async fn ad_fs_gives_groups_for_the_client_or_for_a_named_resource() {
    for (flags, resource) in [
        (&[][..], "nivaran"),
        (&["--oidc-resource", WEB_API], WEB_API),
    ] {
        let bank = Bank::with(Product::AdFs, flags).await;
        assert_eq!(asked(&bank, "resource").await, resource);
        let found = identity(&bank, json!({ "groups": "desk" })).await;
        assert_eq!(found, json!({ "name": "desk-one", "roles": ["agent"] }));
        bank.assert_no_role(json!({ "groups": null })).await;
    }
}

fn group_id(number: u32) -> String {
    format!("{number:08x}-0000-4000-8000-000000000000")
}

/// Someone in 250 groups, from the one with that number on.
fn in_many_groups(first: u32) -> Value {
    json!({ "groups": (first..first + 250).map(group_id).collect::<Vec<_>>() })
}

#[tokio::test]
async fn past_200_groups_microsoft_graph_says_which_roles_someone_has() {
    // More groups than Graph checks in one call.
    let mut roles: Vec<_> = (1..=30).map(|n| format!("{}=admin", group_id(n))).collect();
    roles.push(format!("{}=supervisor", group_id(300)));
    let bank = Bank::with(Product::Entra, &["--oidc-roles", &roles.join(",")]).await;
    let by_hasgroups = json!({ "hasgroups": true, "groups": [group_id(300)] });
    for claims in [in_many_groups(100), by_hasgroups] {
        assert_eq!(
            identity(&bank, claims).await["roles"],
            json!(["supervisor"])
        );
    }
    bank.assert_no_role(in_many_groups(1000)).await;
    assert_eq!(bank.desk.db.count(HAS_ROLE).await, 0);
}

#[tokio::test]
async fn groups_that_cannot_be_looked_up_give_no_session_and_take_no_role_away() {
    let roles = format!("{}=supervisor,desk=agent", group_id(1));
    let bank = Bank::with(Product::Entra, &["--oidc-roles", &roles]).await;
    let earlier = bank.sign_in(in_many_groups(1)).await;
    let fails_for = async |claims, cause: &str| {
        let problem = bank.try_sign_in(claims).await.refused(503, "unavailable");
        assert!(text(&problem, "detail").contains(cause), "{problem}");
    };
    // They may be in `desk`, which Graph cannot be asked about.
    fails_for(in_many_groups(1000), "only by its object id").await;
    for (status, cause) in [
        (StatusCode::FORBIDDEN, "User.Read"),
        (StatusCode::TOO_MANY_REQUESTS, "429"),
    ] {
        bank.provider.fail_graph_with(status);
        fails_for(in_many_groups(1), cause).await;
    }
    assert_eq!(bank.desk.db.count(HAS_ROLE).await, 1);
    assert_eq!(bank.desk.db.count("ops.sessions").await, 1);
    earlier.get("/v1/disputes").await.expect(200);
}

fn in_directory(subject: &str, tenant: &str, object: &str) -> Value {
    json!({ "sub": subject, "tid": tenant, "oid": object, "groups": ["leads"] })
}

#[tokio::test]
async fn someone_stored_by_their_subject_stays_one_person_under_a_new_registration_in_entra_id() {
    let bank = Bank::with(Product::Entra, &["--oidc-scopes", "email"]).await;
    let as_in_release_2 = format!(
        "INSERT INTO ops.people (person_id, name, issuer, subject, roles)
         VALUES ('stored', 'lead', '{}', 'first', '{{supervisor}}')",
        bank.provider.issuer
    );
    bank.desk.db.run(&as_in_release_2).await;
    let raiser = bank.sign_in(in_directory("first", "t1", "o1")).await;
    bank.desk.feed("T1", json!({})).await;
    let dispute_id = raise_as(&raiser, "T1", json!({})).await;

    let registered_anew = in_directory("second", "t1", "o1");
    assert_eq!(
        identity(&bank, registered_anew.clone()).await["name"],
        "lead"
    );
    let same = bank.sign_in(registered_anew.clone()).await;
    assert_is_own(&same, &dispute_id).await;
    let left_the_group = merged(registered_anew, json!({ "groups": [] }));
    bank.assert_no_role(left_the_group).await;
    assert_eq!(bank.desk.db.count(HAS_ROLE).await, 0);

    bank.sign_in(in_directory("third", "t1", "o2")).await;
    bank.sign_in(in_directory("fourth", "t2", "o1")).await;
    assert_eq!(bank.desk.db.count("ops.people").await, 3);
}

#[tokio::test]
async fn another_providers_oid_makes_nobody_the_same_person() {
    let bank = Bank::with(Product::Keycloak, &[]).await;
    for subject in ["first", "second"] {
        bank.sign_in(in_directory(subject, "t1", "o1")).await;
    }
    assert_eq!(bank.desk.db.count("ops.people").await, 2);
}

/// The programs themselves, for their logs.
struct Programs {
    provider: IdentityProvider,
    api: Process,
    console: Process,
    _desk: Desk,
}

impl Programs {
    async fn start(product: Product, scopes: &str) -> Self {
        let provider = IdentityProvider::start_as(product).await;
        let [_, issuer, _, id, _, secret, _, roles] = provider.flags();
        let settings = [
            ("NIVARAN_OIDC_ISSUER", issuer),
            ("NIVARAN_OIDC_CLIENT_ID", id),
            ("NIVARAN_OIDC_CLIENT_SECRET", secret),
            ("NIVARAN_OIDC_ROLES", roles),
            ("NIVARAN_OIDC_SCOPES", scopes),
        ];
        let desk = Desk::api_only().await;
        let api = desk.spawn("core-api", &settings).await;
        let settings = [
            ("NIVARAN_URL", api.http.url.as_str()),
            ("NIVARAN_PUBLIC_URL", "https://bank.example/staff"),
        ];
        let console = desk.spawn("ops-console", &settings).await;
        Self {
            provider,
            api,
            console,
            _desk: desk,
        }
    }

    fn browser(&self) -> Http {
        self.console.http.with_key("")
    }

    /// As another site's form is sent: with none of the console's cookies.
    async fn post_from_the_provider(&self, path: &str, form: &Value) -> Reply {
        let request = self.browser().request(Method::POST, path);
        send(request.header("sec-fetch-site", "cross-site").form(form)).await
    }

    /// Returns the last answer. `changes` are made to the form that the provider has posted.
    async fn sign_in(&self, claims: Value, changes: Value) -> Reply {
        let begun = self.browser().get("/staff/sign-in/sso").await;
        let cookie = begun.header("set-cookie").unwrap().split(';').next();
        let form = self
            .provider
            .answer(begun.header("location").unwrap(), claims);
        let posted = self
            .post_from_the_provider("/staff/sign-in/callback", &merged(form, changes))
            .await;
        assert_eq!((posted.status, posted.header("set-cookie")), (303, None));
        let onward = self
            .browser()
            .request(Method::GET, posted.header("location").unwrap());
        send(onward.header("cookie", cookie.unwrap())).await
    }
}

#[tokio::test]
async fn only_the_callback_takes_another_sites_form_and_each_refusal_is_logged_with_its_cause() {
    let programs = Programs::start(Product::AdFs, "").await;
    let entered = programs.sign_in(json!({}), json!({})).await;
    assert_eq!(entered.header("location"), Some("/staff/"));
    for (path, status) in [
        ("/sign-in/callback", 303),
        ("/staff/sign-in", 403),
        ("/staff/sign-out", 403),
    ] {
        let reply = programs.post_from_the_provider(path, &json!({})).await;
        assert_eq!(reply.status, status, "{path}");
    }

    for (claims, changes, status, cause) in [
        (json!({}), json!({ "state": "another" }), 401, "state"),
        (
            json!({}),
            json!({ "code": "another" }),
            401,
            "invalid_grant",
        ),
        (json!({ "groups": ["canteen"] }), json!({}), 403, "canteen"),
        (
            json!({ "groups": null }),
            json!({}),
            403,
            "NIVARAN_OIDC_SCOPES",
        ),
    ] {
        assert_eq!(programs.sign_in(claims, changes).await.status, status);
        let line = programs.api.logged("a single sign-on was refused").pop();
        assert!(text(&line.unwrap(), "cause").contains(cause), "{cause}");
    }
}

#[tokio::test]
async fn the_providers_own_refusal_is_logged_and_not_shown() {
    let programs = Programs::start(Product::Keycloak, "groups").await;
    let refused = programs.sign_in(json!({}), json!({})).await;
    assert!(refused.status == 403 && !refused.text.contains("Invalid scopes"));
    let lines = programs
        .console
        .logged("the identity provider refused a sign-in");
    assert_eq!(
        lines[0]["cause"],
        "invalid_scope: Invalid scopes: openid groups"
    );
}
