//! Single sign-on by OpenID Connect: the authorization code flow, with PKCE, state and nonce.
//!
//! It stores nothing between the two halves of a sign-in. [`Provider::start`] makes a secret, which
//! the browser keeps in a cookie, and the state, the nonce and the PKCE verifier are all derived
//! from that. Someone who sees the addresses, and so the state and the code, cannot work it out.

mod attempt;
mod claims;
mod graph;
mod http;
mod provider;
mod settings;
mod vendor;

pub use provider::{Provider, SignInError, Start};
pub use settings::SsoSettings;
