use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreGenderClaim, CoreJweContentEncryptionAlgorithm,
    CoreJwsSigningAlgorithm, CoreTokenResponse,
};
use openidconnect::{
    AccessToken, AuthorizationCode, ClientId, ClientSecret, EndpointMaybeSet, EndpointNotSet,
    EndpointSet, IdToken, IdTokenClaims, IssuerUrl, OAuth2TokenResponse, PkceCodeChallenge,
    RedirectUrl, RequestTokenError, Scope, TokenResponse, UserInfoClaims,
};
use tokio::sync::{Mutex, Semaphore};
use url::{Host, Url};

use crate::people::Vouched;
use crate::sso::attempt::Attempt;
use crate::sso::claims::OtherClaims;
use crate::sso::graph;
use crate::sso::http::Http;
use crate::sso::settings::{RoleMap, SsoSettings};
use crate::sso::vendor::{Metadata, Vendor};

const DISCOVERY_LIFETIME: Duration = Duration::from_secs(60);
/// Anyone may begin or finish a sign-in, so only this many may wait for the provider.
const MAX_AT_ONCE: usize = 32;

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;
type Claims = IdTokenClaims<OtherClaims, CoreGenderClaim>;

pub struct Provider {
    issuer: IssuerUrl,
    client_id: ClientId,
    client_secret: Option<ClientSecret>,
    roles: RoleMap,
    groups_claim: String,
    scopes: Option<String>,
    resource: Option<String>,
    http: Http,
    discovered: Mutex<Option<(Instant, Metadata)>>,
    turns: Semaphore,
}

/// The first half of a sign-in.
pub struct Start {
    /// Where to send the browser.
    pub url: Url,
    /// For the browser to keep, and to bring to [`Provider::finish`].
    pub secret: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SignInError {
    #[error("{0}")]
    Refused(String),
    /// The same sign-in may work later.
    #[error("{0}")]
    Unavailable(String),
}

use SignInError::{Refused, Unavailable};

/// An error with its causes, which this library's errors keep out of their own text.
fn in_full(error: impl std::error::Error + Send + Sync + 'static) -> String {
    format!("{:#}", anyhow::Error::new(error))
}

impl Provider {
    /// `None` if single sign-on is off. It makes no network call, so a service can start while the
    /// provider is down.
    pub fn new(settings: SsoSettings, known_roles: &[&str]) -> anyhow::Result<Option<Self>> {
        let given = |setting: Option<String>| setting.filter(|text| !text.is_empty());
        let Some(issuer) = given(settings.oidc_issuer) else {
            return Ok(None);
        };
        let issuer = IssuerUrl::new(issuer).context("NIVARAN_OIDC_ISSUER")?;
        let is_local = match issuer.url().host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        };
        ensure!(
            is_local || issuer.url().scheme() == "https",
            "NIVARAN_OIDC_ISSUER must be an https:// URL, unless it is on this machine"
        );
        let client_id = given(settings.oidc_client_id)
            .context("NIVARAN_OIDC_ISSUER needs NIVARAN_OIDC_CLIENT_ID")?;
        let roles = RoleMap::parse(&settings.oidc_roles.unwrap_or_default(), known_roles)
            .context("NIVARAN_OIDC_ROLES")?;
        let secret = settings.oidc_client_secret;
        Ok(Some(Self {
            issuer,
            client_id: ClientId::new(client_id),
            client_secret: given(secret.map(|secret| secret.expose().into()))
                .map(ClientSecret::new),
            roles,
            groups_claim: settings.oidc_groups_claim,
            scopes: given(settings.oidc_scopes),
            resource: given(settings.oidc_resource),
            http: Http::new(is_local)?,
            discovered: Mutex::default(),
            turns: Semaphore::new(MAX_AT_ONCE),
        }))
    }

    /// The provider must have `redirect_uri` on record for this client.
    pub async fn start(&self, redirect_uri: Url) -> Result<Start, SignInError> {
        let _turn = self.take_turn()?;
        let metadata = self.discover(DISCOVERY_LIFETIME).await?;
        let vendor = Vendor::of(&metadata);
        let scopes = vendor.scopes(self.scopes.as_deref()).into_iter();

        let attempt = Attempt::random();
        let state = attempt.state();
        let nonce = attempt.nonce();
        let client = self.client(metadata, redirect_uri);
        let mut request = client
            .authorize_url(
                CoreAuthenticationFlow::AuthorizationCode,
                || state,
                || nonce,
            )
            .add_scopes(scopes.map(|scope| Scope::new(scope.into())))
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(
                &attempt.verifier(),
            ));
        let mut resource = self.resource.as_deref();
        // AD FS issues groups by the rules of a resource, and puts them into the ID token only if
        // the browser comes back with a form.
        if matches!(vendor, Vendor::AdFs) {
            resource = resource.or(Some(self.client_id.as_str()));
            request = request.add_extra_param("response_mode", "form_post");
        }
        if let Some(resource) = resource {
            request = request.add_extra_param("resource", resource);
        }
        let (url, ..) = request.url();
        Ok(Start {
            url,
            secret: attempt.secret,
        })
    }

    /// `state` and `code` are what the provider sent the browser back with.
    pub async fn finish(
        &self,
        redirect_uri: Url,
        secret: String,
        state: &str,
        code: String,
    ) -> Result<Vouched, SignInError> {
        let attempt = Attempt { secret };
        if !attempt.has_state(state) {
            return Err(Refused(
                "The state is not that of the sign-in which this browser began.".into(),
            ));
        }
        let _turn = self.take_turn()?;
        let metadata = self.discover(DISCOVERY_LIFETIME).await?;
        let client = self.client(metadata, redirect_uri.clone());
        let tokens = self.exchange(&client, &attempt, code).await?;
        // Asked afresh, since the provider may have just changed its signing keys.
        let metadata = self.discover(Duration::ZERO).await?;
        let vendor = Vendor::of(&metadata);
        let client = self.client(metadata, redirect_uri);
        let claims = verify(&client, &attempt, &tokens)?;
        self.identify(&client, &vendor, &claims, tokens.access_token())
            .await
    }

    /// Reads the ID token, and asks the provider for what that leaves out.
    async fn identify(
        &self,
        client: &Client,
        vendor: &Vendor,
        claims: &Claims,
        token: &AccessToken,
    ) -> Result<Vouched, SignInError> {
        let others = claims.additional_claims();
        let mut groups = others.groups(&self.groups_claim);
        let mut name = (claims.preferred_username().map(|name| name.to_string()))
            .or(claims.email().map(|email| email.to_string()));
        // Microsoft's UserInfo endpoints add nothing to the ID token, and AD FS's refuses a token
        // that was issued for a resource.
        if matches!(vendor, Vendor::Standard)
            && (groups.is_none() || name.is_none())
            && let Ok(request) = client.user_info(token.clone(), Some(claims.subject().clone()))
        {
            let info: UserInfoClaims<OtherClaims, CoreGenderClaim> =
                request.request_async(&self.http).await.map_err(|error| {
                    Unavailable(format!(
                        "The identity provider did not tell the name and groups: {}.",
                        in_full(error)
                    ))
                })?;
            groups = groups.or(info.additional_claims().groups(&self.groups_claim));
            name = name
                .or(info.preferred_username().map(|name| name.to_string()))
                .or(info.email().map(|email| email.to_string()));
        }
        if groups.is_none() && others.has_groups_elsewhere(&self.groups_claim) {
            groups = Some(self.look_up_groups(vendor, token).await?);
        }
        let subject = claims.subject().to_string();
        let windows_name = others.text("upn").or(others.text("unique_name"));
        Ok(Vouched {
            issuer: self.issuer.to_string(),
            // Another provider's `oid` may be an attribute that people set themselves.
            directory_id: (others.tenant_and_object_id())
                .filter(|_| matches!(vendor, Vendor::Entra { .. })),
            preferred_name: name.unwrap_or_else(|| windows_name.unwrap_or(&subject).to_owned()),
            subject,
            roles: self.roles.roles_of(groups.as_deref().unwrap_or_default()),
            groups,
        })
    }

    /// Fetches the groups that the token left out. A failure is `Unavailable`, not `Refused`,
    /// because it does not show that the person has lost any role.
    async fn look_up_groups(
        &self,
        vendor: &Vendor,
        token: &AccessToken,
    ) -> Result<Vec<String>, SignInError> {
        let found = match vendor {
            Vendor::Entra { graph_host } => {
                let origin = format!("{}://{graph_host}", self.issuer.url().scheme());
                graph::groups_among(&self.http, &origin, token, &self.roles.groups()).await
            }
            _ => Err(anyhow!("only Microsoft Graph can be asked for them")),
        };
        found.map_err(|error| {
            Unavailable(format!(
                "The identity provider left your groups out of its token, and they could not be \
                 looked up: {error:#}."
            ))
        })
    }

    async fn exchange(
        &self,
        client: &Client,
        attempt: &Attempt,
        code: String,
    ) -> Result<CoreTokenResponse, SignInError> {
        let request = client
            .exchange_code(AuthorizationCode::new(code))
            .map_err(|error| Unavailable(in_full(error)))?
            .set_pkce_verifier(attempt.verifier());
        request
            .request_async(&self.http)
            .await
            .map_err(|error| match error {
                RequestTokenError::ServerResponse(answer) => {
                    Refused(format!("The identity provider refused the code: {answer}."))
                }
                other => Unavailable(format!(
                    "The identity provider gave no token: {}.",
                    in_full(other)
                )),
            })
    }

    fn take_turn(&self) -> Result<tokio::sync::SemaphorePermit<'_>, SignInError> {
        let turn = self.turns.try_acquire();
        turn.map_err(|_| Unavailable("Too many sign-ins are under way. Try again.".into()))
    }

    /// The provider's endpoints and signing keys, as of at most `max_age` ago.
    async fn discover(&self, max_age: Duration) -> Result<Metadata, SignInError> {
        if let Some((at, metadata)) = &*self.discovered.lock().await
            && at.elapsed() < max_age
        {
            return Ok(metadata.clone());
        }
        let metadata = Metadata::discover_async(self.issuer.clone(), &self.http)
            .await
            .map_err(|error| {
                Unavailable(format!(
                    "The identity provider cannot be used: {}.",
                    in_full(error)
                ))
            })?;
        *self.discovered.lock().await = Some((Instant::now(), metadata.clone()));
        Ok(metadata)
    }

    fn client(&self, metadata: Metadata, redirect_uri: Url) -> Client {
        CoreClient::from_provider_metadata(
            metadata,
            self.client_id.clone(),
            self.client_secret.clone(),
        )
        .set_redirect_uri(RedirectUrl::from_url(redirect_uri))
    }
}

/// Checks the ID token's signature, issuer, audience, expiry and nonce.
fn verify(
    client: &Client,
    attempt: &Attempt,
    tokens: &CoreTokenResponse,
) -> Result<Claims, SignInError> {
    type Token = IdToken<
        OtherClaims,
        CoreGenderClaim,
        CoreJweContentEncryptionAlgorithm,
        CoreJwsSigningAlgorithm,
    >;
    let refused = |cause| {
        Refused(format!(
            "The identity provider's token is not valid: {cause}."
        ))
    };
    // Read again from its text, since the response's own type drops the claims that it does not
    // know.
    let text = tokens.id_token().map(ToString::to_string);
    let token: Token = (text.ok_or_else(|| refused("there is none".into()))?.parse())
        .map_err(|error| refused(in_full(error)))?;
    token
        .into_claims(&client.id_token_verifier(), &attempt.nonce())
        .map_err(|error| refused(in_full(error)))
}
