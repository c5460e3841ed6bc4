//! What a page writes to have a form: what it asks, what it will do, and doing it.

use nivaran_api::{Client, Complete, Endpoint, IdempotencyKey};
use serde::de::DeserializeOwned;

use super::Field;
use crate::view::parts::{Facts, Notice};
use crate::web::error::{PageError, PageResult};
use crate::web::fields::Fields;
use crate::web::visit::Visit;

pub trait FormAction: Sync {
    fn form(&self) -> Form;

    /// Says what [`Self::act`] would do, and changes nothing. It is called for every form that has
    /// no `button` of its own.
    fn confirmation(
        &self,
        _visit: &Visit,
        _typed: &Fields,
    ) -> impl Future<Output = PageResult<Confirmation>> + Send {
        async { Err(PageError::not_found()) }
    }

    /// Makes the change. Once a form is confirmed, [`run`](super::run) no longer compares its `seen`,
    /// so that a second click on the button reaches the API and gets the first click's answer. An
    /// action for which staleness matters must therefore check it here, or have the API do so with
    /// [`Submission::send_if_unchanged`].
    fn act(&self, sent: &Submission) -> impl Future<Output = PageResult> + Send;
}

#[derive(Default)]
pub struct Form {
    pub title: String,
    /// The current state of the record that the action is about.
    pub facts: Facts,
    pub intro: String,
    pub fields: Vec<Field>,
    /// The label of a button that acts at once. With `None`, a confirmation page comes first.
    pub button: Option<&'static str>,
    /// The version of the record that the form shows. The browser sends it back, and the form is
    /// stale if the two then differ. Empty if no change to the record could matter.
    pub seen: String,
    /// The path that "Cancel" leads to.
    pub cancel: String,
}

/// What an action will do, for the page that asks whether to go ahead.
pub struct Confirmation {
    /// Names the action, with its amount if it has one.
    pub button: String,
    pub effects: Vec<String>,
    pub is_dangerous: bool,
}

impl Confirmation {
    pub fn new(
        button: impl Into<String>,
        effects: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            button: button.into(),
            effects: effects.into_iter().map(Into::into).collect(),
            is_dangerous: false,
        }
    }

    /// Marks an action that takes something away, or cannot be undone.
    pub fn dangerous(self) -> Self {
        self.dangerous_if(true)
    }

    pub fn dangerous_if(self, is_dangerous: bool) -> Self {
        Self {
            is_dangerous,
            ..self
        }
    }
}

/// A form that has passed the CSRF check and the checks of its fields.
pub struct Submission {
    pub visit: Visit,
    pub typed: Fields,
    pub key: IdempotencyKey,
}

impl Submission {
    /// Calls core-api with the form's idempotency key, so that sending the form twice acts once.
    pub async fn send<A: DeserializeOwned>(
        &self,
        change: Endpoint<(), impl Complete, A>,
    ) -> PageResult<A> {
        Ok(self.visit.api.call(change.keyed(&self.key)).await?)
    }

    /// Like [`Self::send`], but core-api refuses it if the case has changed since the form was shown.
    pub async fn send_if_unchanged<A: DeserializeOwned>(
        &self,
        change: Endpoint<(), (), A>,
    ) -> PageResult<A> {
        let api = if_unchanged(&self.visit, &self.typed);
        Ok(api.call(change.keyed(&self.key)).await?)
    }

    /// Redirects to `path`, which shows the notice.
    pub fn done(&self, path: &str, notice: Notice) -> PageResult {
        Ok(self.visit.done(path, notice))
    }
}

/// A client that sends the form's `seen` as `If-Match`. For a form whose `seen` is a case's version.
pub fn if_unchanged(visit: &Visit, typed: &Fields) -> Client {
    visit.api.expecting(typed.text("seen"))
}
