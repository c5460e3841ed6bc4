//! Who is calling: keys, sessions and single sign-on.

use chrono::{DateTime, Utc};
use nivaran_domain::{CustomerId, Role};
use nivaran_wire::Open;
use nivaran_wire::endpoint::Declaration;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Identity {
    #[schema(example = "support-desk")]
    pub name: String,
    #[schema(value_type = Vec<String>, example = json!(["agent"]))]
    pub roles: Vec<Open<Role>>,
    /// Only for a customer's token, which has no role.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub customer_id: Option<CustomerId>,
}

impl Identity {
    /// Whether the endpoint's roles admit this caller.
    pub fn may_call(&self, endpoint: &Declaration) -> bool {
        let is_held = |name: &&str| self.roles.iter().any(|held| held.to_string() == *name);
        match endpoint.roles {
            None => true,
            Some(_) if self.customer_id.is_some() => endpoint.admits_customers(),
            Some(roles) => self.has(Role::Admin) || roles.names().iter().any(is_held),
        }
    }

    pub fn has(&self, role: Role) -> bool {
        let mut roles = self.roles.iter().filter_map(Open::known);
        roles.any(|held| held.includes(role))
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSession {
    /// Makes it a customer's token. The caller vouches that it has authenticated this customer.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128, example = "cust_1042")]
    pub customer_id: Option<CustomerId>,
    /// Shortens the lifetime from the default: 12 hours, or one hour for a customer's token.
    #[schema(minimum = 1, maximum = 43200)]
    pub lifetime_seconds: Option<u32>,
    /// It also ends this long after it was started or last renewed. No other request counts.
    #[schema(minimum = 1, maximum = 43200)]
    pub idle_seconds: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Session {
    /// Send it as a key is sent. No other answer has it.
    pub token: String,
    pub expires_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct SingleSignOn {
    pub enabled: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSignIn {
    /// Where the provider is to send the browser back to. It must have this address on record.
    #[schema(example = "https://desk.bank.example/sign-in/callback")]
    pub redirect_uri: String,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct SignIn {
    /// The provider's page.
    pub url: String,
    /// Keep it where only this browser can read it, and send it when finishing the sign-in.
    pub secret: String,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignInResult {
    /// As the sign-in was started with.
    #[schema(example = "https://desk.bank.example/sign-in/callback")]
    pub redirect_uri: String,
    /// The `secret` from the answer that started the sign-in.
    pub secret: String,
    /// From the query that the browser came back with, as is `code`.
    pub state: String,
    pub code: String,
    /// As for a session from a key.
    #[schema(minimum = 1, maximum = 43200)]
    pub idle_seconds: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    /// What timelines and the audit log call its holder.
    #[schema(
        pattern = "^[A-Za-z0-9][A-Za-z0-9_.@-]{0,63}$",
        example = "support-desk"
    )]
    pub name: String,
    #[schema(min_items = 1)]
    pub roles: Vec<Role>,
    /// Left out, never.
    pub expires_at: Option<DateTime<Utc>>,
    /// Gives it to someone who has had a key or a sign-in. Left out, it is for whoever has the
    /// name, or else for a new person.
    pub person_id: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Key {
    pub name: String,
    /// Its first characters, to tell two keys of one name apart.
    #[schema(example = "nvk_3fa85f64")]
    pub prefix: String,
    /// Its holder.
    pub person_id: String,
    #[schema(value_type = Vec<String>, example = json!(["agent"]))]
    pub roles: Vec<Open<Role>>,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
    pub revoked_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct IssuedKey {
    /// The secret key. It is shown only this once.
    pub key: String,
    #[serde(flatten)]
    pub record: Key,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RevocationQuery {
    /// Only the key with this prefix. Left out, all of the name's.
    pub prefix: Option<String>,
}

/// Someone who holds a usable key, or has come by single sign-on.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Person {
    pub person_id: String,
    pub name: String,
    /// Those of their keys, and of their last single sign-on.
    #[schema(value_type = Vec<String>, example = json!(["agent"]))]
    pub roles: Vec<Open<Role>>,
    /// Of their last single sign-on.
    pub signed_in_at: Option<DateTime<Utc>>,
}

impl Person {
    /// Whether a case may be assigned to them.
    pub fn works_on_cases(&self) -> bool {
        let mut roles = self.roles.iter().filter_map(Open::known);
        roles.any(|held| Role::DESK.iter().any(|&role| held.includes(role)))
    }
}
