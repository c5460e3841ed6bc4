//! One declaration of an HTTP route. The router, the OpenAPI spec, the manual's table and the
//! client's request all come from it.
//!
//! A service pairs an [`Endpoint`] with its handler. A client fills one in with [`Endpoint::at`]
//! and [`Endpoint::with`], and can send it once nothing is missing.

mod input;
mod request;

use std::marker::PhantomData;

use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

pub use self::input::{Body, Complete, Empty, File, Input, Nothing, Query, Upload};
pub use self::request::Request;
use crate::{Page, ProblemKind};

/// Declares endpoints under one OpenAPI tag. Each one's comment is its summary and description in
/// the spec, and its name in lower case is the operation's id.
#[macro_export]
macro_rules! endpoints {
    (tag = $tag:literal; $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[doc = $doc])+
        pub const $name: $type = {
            use $crate::endpoint::*;
            $value.documented(stringify!($name), $tag, &[$($doc),+])
        };)*
    };
}

/// A route whose path has the id `P`, which takes the [`Input`] `I` and answers with `A`.
pub struct Endpoint<P, I, A> {
    pub declaration: Declaration,
    /// What a client has filled in so far.
    pub request: Request,
    types: PhantomData<fn(P, I) -> A>,
}

/// The answer of an endpoint that sends a file.
pub struct Download;

/// All that is declared of an endpoint. The methods of [`Endpoint`] say what each field means.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    pub method: &'static str,
    pub path: &'static str,
    pub tag: &'static str,
    /// The lines of its comment.
    pub doc: &'static [&'static str],
    /// `None` if it needs no key.
    pub roles: Option<&'static dyn Roles>,
    pub is_open_to_customers: bool,
    /// `None` unless it runs in a transaction.
    pub key_policy: Option<KeyPolicy>,
    pub refusals: &'static [ProblemKind],
    pub if_stale: Option<ProblemKind>,
    pub is_long_running: bool,
    pub is_repeatable: bool,
    pub takes_batches: bool,
    pub requires_body: bool,
    pub gives_location: bool,
    pub id_example: Option<&'static str>,
    pub id_pattern: Option<&'static str>,
    pub csv_example: Option<&'static str>,
    /// Gives the operation's `parameters` and `requestBody`.
    pub input: Describe,
    /// The successful answers. The first is the default.
    pub answers: [Option<Answer>; 2],
}

/// The named schemas of a spec.
pub type Schemas = Vec<(String, RefOr<Schema>)>;
/// Returns a part of an OpenAPI operation, and adds the schemas to which that refers.
pub type Describe = fn(&mut Schemas) -> Value;

/// One way in which an endpoint succeeds.
#[derive(Clone, Copy)]
pub struct Answer {
    pub status: u16,
    pub description: &'static str,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub enum Content {
    Nothing,
    Json(Describe),
    /// A file, in one of these media types.
    File(&'static [&'static str]),
}

/// What a route that writes does with an `Idempotency-Key`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyPolicy {
    Required,
    Honoured,
    /// The route is safe to repeat without a key, so the header is ignored.
    Ignored,
}

/// Who may call an endpoint, beside admins.
pub trait Roles: Sync {
    fn names(&self) -> Vec<&str>;

    fn includes_customers(&self) -> bool {
        false
    }
}

impl<R: AsRef<str> + Sync> Roles for &[R] {
    fn names(&self) -> Vec<&str> {
        self.iter().map(AsRef::as_ref).collect()
    }
}

impl<R: AsRef<str> + Sync, const N: usize> Roles for [R; N] {
    fn names(&self) -> Vec<&str> {
        self.iter().map(AsRef::as_ref).collect()
    }
}

impl Declaration {
    pub fn admits_customers(&self) -> bool {
        self.is_open_to_customers || self.roles.is_some_and(Roles::includes_customers)
    }

    /// Whether the endpoint saves its answer under an `Idempotency-Key`.
    pub fn takes_a_key(&self) -> bool {
        self.key_policy.is_some_and(|it| it != KeyPolicy::Ignored)
    }
}

pub const fn get<P, I: Input, A>(path: &'static str) -> Endpoint<P, I, A> {
    Endpoint::new("GET", path).repeatable()
}

pub const fn put<P, I: Input, A>(path: &'static str) -> Endpoint<P, I, A> {
    Endpoint::new("PUT", path).repeatable()
}

pub const fn post<P, I: Input, A>(path: &'static str) -> Endpoint<P, I, A> {
    Endpoint::new("POST", path)
}

/// It is not repeatable, since a second try could not tell its own success from a wrong id.
pub const fn delete<P, I: Input, A>(path: &'static str) -> Endpoint<P, I, A> {
    Endpoint::new("DELETE", path)
}

impl<P, I: Input, A> Endpoint<P, I, A> {
    const fn new(method: &'static str, path: &'static str) -> Self {
        let declaration = Declaration {
            name: "",
            method,
            path,
            tag: "",
            doc: &[],
            roles: Some(&[""; 0]),
            is_open_to_customers: false,
            key_policy: None,
            refusals: &[],
            if_stale: None,
            is_long_running: false,
            is_repeatable: false,
            takes_batches: false,
            requires_body: false,
            gives_location: false,
            id_example: None,
            id_pattern: None,
            csv_example: None,
            input: I::describe,
            answers: [None; 2],
        };
        Self {
            declaration,
            request: Request::EMPTY,
            types: PhantomData,
        }
    }

    /// [`endpoints!`](crate::endpoints) calls it.
    pub const fn documented(
        mut self,
        name: &'static str,
        tag: &'static str,
        doc: &'static [&'static str],
    ) -> Self {
        if self.declaration.name.is_empty() {
            self.declaration.name = name;
        }
        self.declaration.tag = tag;
        self.declaration.doc = doc;
        self
    }

    /// Sets the operation's id, where two services use the same one.
    pub const fn named(mut self, name: &'static str) -> Self {
        self.declaration.name = name;
        self
    }

    /// Lets these roles call it. Otherwise only an admin may.
    pub const fn roles(mut self, roles: &'static dyn Roles) -> Self {
        self.declaration.roles = Some(roles);
        self
    }

    /// Lets a customer's token call it too. The handler must keep it to that customer's records.
    pub const fn open_to_customers(mut self) -> Self {
        self.declaration.is_open_to_customers = true;
        self
    }

    /// Lets anyone call it, with no key.
    pub const fn public(mut self) -> Self {
        self.declaration.roles = None;
        self
    }

    /// Runs its handler in a transaction, which commits only with a success.
    pub const fn writes(mut self, key_policy: KeyPolicy) -> Self {
        self.declaration.key_policy = Some(key_policy);
        self
    }

    /// Passes the header `If-Match` to the handler, which refuses a stale version with `if_stale`.
    pub const fn conditional(mut self, if_stale: ProblemKind) -> Self {
        self.declaration.if_stale = Some(if_stale);
        self
    }

    /// Lists the problems that its handler may return, besides those that the spec infers.
    pub const fn may_refuse(mut self, kinds: &'static [ProblemKind]) -> Self {
        self.declaration.refusals = kinds;
        self
    }

    /// Gives it the extra time that its service allows such routes.
    pub const fn long_running(mut self) -> Self {
        self.declaration.is_long_running = true;
        self
    }

    /// Lets a client send it again during an outage, though it takes no idempotency key.
    pub const fn repeatable(mut self) -> Self {
        self.declaration.is_repeatable = true;
        self
    }

    /// Lets its JSON body have 1 MiB.
    pub const fn takes_batches(mut self) -> Self {
        self.declaration.takes_batches = true;
        self
    }

    /// Says that its JSON body cannot be left out, though no one field of it is required.
    pub const fn requires_body(mut self) -> Self {
        self.declaration.requires_body = true;
        self
    }

    /// Says that its answer has the header `Location`.
    pub const fn gives_location(mut self) -> Self {
        self.declaration.gives_location = true;
        self
    }

    /// Gives an example of the id in its path.
    pub const fn id_example(mut self, id: &'static str) -> Self {
        self.declaration.id_example = Some(id);
        self
    }

    /// Gives the regular expression that the id in its path must match.
    pub const fn id_pattern(mut self, pattern: &'static str) -> Self {
        self.declaration.id_pattern = Some(pattern);
        self
    }

    /// Says that its upload may be CSV, and gives an example.
    pub const fn csv_example(mut self, text: &'static str) -> Self {
        self.declaration.csv_example = Some(text);
        self
    }

    /// Adds a success whose body is `A`. A handler gives the first one unless it says otherwise.
    pub const fn answers(self, status: u16, description: &'static str) -> Self
    where
        A: ToSchema,
    {
        self.answers_with::<A>(status, description)
    }

    /// As [`Self::answers`], for a success whose body is `T`, where `A` covers several types.
    pub const fn answers_with<T: ToSchema>(self, status: u16, description: &'static str) -> Self {
        self.add(status, description, Content::Json(reference_to::<T>))
    }

    /// Adds the success 204.
    pub const fn answers_nothing(self, description: &'static str) -> Self {
        self.add(204, description, Content::Nothing)
    }

    const fn add(mut self, status: u16, description: &'static str, content: Content) -> Self {
        let place = self.declaration.answers[0].is_some() as usize;
        assert!(
            self.declaration.answers[place].is_none(),
            "it has two answers already"
        );
        self.declaration.answers[place] = Some(Answer {
            status,
            description,
            content,
        });
        self
    }
}

impl<P, I: Input, T: ToSchema> Endpoint<P, I, Page<T>> {
    pub const fn answers_page(self) -> Self {
        self.add(200, "A page", Content::Json(reference_to_page::<T>))
    }
}

impl<P, I: Input> Endpoint<P, I, Download> {
    pub const fn answers_file(
        self,
        media_types: &'static [&'static str],
        description: &'static str,
    ) -> Self {
        self.add(200, description, Content::File(media_types))
    }
}

fn reference_to<T: ToSchema>(schemas: &mut Schemas) -> Value {
    T::schemas(schemas);
    add_schema(schemas, T::name().into(), T::schema())
}

fn reference_to_page<T: ToSchema>(schemas: &mut Schemas) -> Value {
    reference_to::<T>(schemas);
    let mut page = Page::<T>::schema();
    // Generated clients name their class for a page's items after this schema, so it stays inline.
    if let RefOr::T(Schema::Object(page)) = &mut page
        && let Some(RefOr::T(Schema::Array(items))) = page.properties.get_mut("items")
    {
        items.items = T::schema().into();
    }
    add_schema(schemas, format!("Page_{}", T::name()), page)
}

fn add_schema(schemas: &mut Schemas, name: String, schema: RefOr<Schema>) -> Value {
    let reference = json!({ "$ref": format!("#/components/schemas/{name}") });
    schemas.push((name, schema));
    reference
}
