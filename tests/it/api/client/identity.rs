use nivaran_api::endpoints::*;
use nivaran_api::*;
use nivaran_domain::Role;
use nivaran_tests::identity_provider::{IdentityProvider, REDIRECT_URI};
use serde_json::json;

use super::{Api, typed};

pub(super) async fn sign_in_every_way(admin: &Api, provider: &IdentityProvider) {
    let new = typed(json!({ "name": "typed", "roles": ["agent"] }));
    let key = admin.call(CREATE_KEY.with(&new)).await.key;
    let start = START_SESSION.with(&NewSession::default());
    let session = admin.acting_as(&key).call(start).await;
    let session = admin.acting_as(&session.token);
    assert_eq!(session.call(RENEW_SESSION).await.name, "typed");
    session.call(END_SESSION).await;
    admin
        .call(REVOKE_KEYS.at("typed").with(&RevocationQuery::default()))
        .await;
    let keys = admin.all(LIST_KEYS).await;
    assert!(
        keys.iter()
            .any(|key| key.name == "typed" && key.revoked_at.is_some())
    );

    let stranger = admin.acting_as("");
    assert!(stranger.call(GET_SINGLE_SIGN_ON).await.enabled);
    let new = typed(json!({ "redirect_uri": REDIRECT_URI }));
    let started = stranger.call(START_SIGN_IN.with(&new)).await;
    let result = typed(provider.authorize(&json!(started), json!({})));
    let session = stranger.call(FINISH_SIGN_IN.with(&result)).await;
    let session = admin.acting_as(&session.token);
    assert!(session.call(GET_IDENTITY).await.has(Role::Agent));
    let people = admin.all(LIST_PEOPLE).await;
    let person = people
        .iter()
        .find(|person| person.signed_in_at.is_some())
        .unwrap();
    admin.call(END_SESSIONS_OF.at(&person.name)).await;
}
