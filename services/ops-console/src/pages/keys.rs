//! API keys, and the people who have come by single sign-on.

use chrono::Utc;
use nivaran_api::domain::Role;

use nivaran_api::{Key, NewKey, Person, RevocationQuery};

use crate::pages::prelude::*;

const ROLES: [(Role, &str); 8] = [
    (Role::Agent, "Agent: raises and works on cases"),
    (Role::Supervisor, "Supervisor: also decides them"),
    (Role::Ombudsman, "Ombudsman: reviews adverse decisions"),
    (Role::Analyst, "Analyst: reviews flagged payments"),
    (
        Role::Auditor,
        "Auditor: reads cases, reports and the audit log",
    ),
    (Role::Operator, "Operator: runs the pipeline"),
    (
        Role::Feed,
        "Feed: core banking, which reports payments and pays credits",
    ),
    (Role::Admin, "Admin: every role"),
];

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_KEYS)?;
    let shows_revoked = visit.query.has("revoked");
    let (mut keys, mut people) =
        tokio::try_join!(visit.api.all(LIST_KEYS), visit.api.all(LIST_PEOPLE))?;
    keys.retain(|key| key.revoked_at.is_some() == shows_revoked);
    people.retain(|person| person.signed_in_at.is_some() && !shows_revoked);
    let person_row = |person: &Person| {
        let end = format!("/keys/{}/end-sessions", url_encode(&person.name));
        [
            Cell::new(&person.name),
            Cell::new(words::listed(&person.roles)),
            Cell::optional(person.signed_in_at.map(words::time)),
            Cell::default().button(visit.link("End their sessions", &end)),
        ]
    };
    let links = vec![
        visit.link("In use", "/keys").current_if(!shows_revoked),
        visit
            .link("Revoked", "/keys?revoked=yes")
            .current_if(shows_revoked),
    ];
    render(&ListPage {
        frame: visit.frame("Keys"),
        buttons: vec![visit.link("New key", "/keys/new").primary()],
        tabs: Tabs::new("Keys", links),
        tables: vec![
            Table::new(["Key", "Roles", "Made", "State"], &keys, |key| {
                row(&visit, key)
            })
            .if_empty("There are none."),
            Table::new(
                ["Person", "Roles", "Last signed in", "Sessions"],
                &people,
                person_row,
            )
            .heading("By single sign-on"),
        ],
        ..ListPage::default()
    })
}

fn row(visit: &Visit, key: &Key) -> [Cell; 4] {
    let (name, prefix) = (url_encode(&key.name), url_encode(&key.prefix));
    let revoke = visit.link("Revoke", &format!("/keys/{name}/revoke?prefix={prefix}"));
    let (tone, state, note) = match (key.revoked_at, key.expires_at) {
        (Some(at), _) => (Tone::Plain, "Revoked", words::time(at)),
        (None, Some(at)) if at <= Utc::now() => (Tone::Bad, "Expired", words::time(at)),
        (None, Some(at)) => (Tone::Good, "Works", format!("until {}", words::time(at))),
        (None, None) => (Tone::Good, "Works", "with no end".into()),
    };
    let state = Cell::status(tone, state)
        .note(note)
        .button(key.revoked_at.is_none().then_some(revoke));
    [
        Cell::new(&key.name).note(format!("{}…", key.prefix)),
        Cell::new(words::listed(&key.roles)),
        Cell::new(words::time(key.created_at)),
        state,
    ]
}

pub async fn create(visit: Visit) -> PageResult {
    visit.require(CREATE_KEY)?;
    let keys = visit.api.all(LIST_KEYS).await?;
    form::run(&visit, &Create { keys }).await
}

struct Create {
    keys: Vec<Key>,
}

impl Create {
    /// The `person_id` of whoever has the name now, or else had it last, and whether they still
    /// have it.
    async fn last_holder(&self, visit: &Visit, name: &str) -> PageResult<Option<(String, bool)>> {
        let people = visit.api.all(LIST_PEOPLE).await?;
        let of_keys = (self.keys.iter())
            .filter(|key| key.name == name)
            .map(|key| (key.person_id.clone(), key.revoked_at.is_none()));
        let of_people = people
            .into_iter()
            .filter(|person| person.name == name)
            .map(|person| (person.person_id, true));
        Ok(of_keys
            .chain(of_people)
            .max_by_key(|(_, still_has_it)| *still_has_it))
    }
}

impl FormAction for Create {
    fn form(&self) -> Form {
        let holders = [
            ("same", "The person or program that had it"),
            ("new", "Someone new"),
        ];
        Form {
            title: "New key".into(),
            fields: vec![
                Field::new(Kind::Line, "name", "Name")
                    .required()
                    .hint("Timelines and the audit log show it. Give each person their own."),
                Field::new(Kind::AnyOf, "roles", "Roles")
                    .required()
                    .choices(ROLES),
                Field::new(Kind::Date, "expires_at", "Last day")
                    .hint("Leave it blank for a key with no end."),
                Field::new(
                    Kind::OneOf,
                    "holder",
                    "If the name has been used before, whose key this is",
                )
                .required_if(false)
                .hint("Nobody may decide a case that they raised, under any key of theirs.")
                .choices(holders),
            ],
            button: Some("Make the key"),
            // Keys are never deleted, so their number grows with each new one. A form that is sent
            // twice is therefore stale the second time, and cannot make two.
            seen: self.keys.len().to_string(),
            cancel: "/keys".into(),
            ..Form::default()
        }
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let name = sent.typed.text("name");
        let last_holder = self.last_holder(&sent.visit, name).await?;
        let person_id = match (last_holder, sent.typed.text("holder")) {
            (None, _) | (Some((_, false)), "new") => None,
            (Some((person_id, _)), "same") => Some(person_id),
            (Some((_, true)), "new") => {
                return Err(PageError::about(
                    "name",
                    "Someone has this name. Choose another, or revoke their keys first.",
                ));
            }
            (Some(_), _) => {
                return Err(PageError::about(
                    "holder",
                    format!("{name} has been used before. Say whose key this is."),
                ));
            }
        };
        let roles = sent.typed.all("roles");
        let new = NewKey {
            name: name.to_owned(),
            roles: roles.iter().filter_map(|role| parse_enum(role)).collect(),
            expires_at: sent.typed.end_of_day("expires_at")?,
            person_id,
        };
        let issued = sent.visit.api.call(CREATE_KEY.with(&new)).await?;
        let advice = format!("It has the roles {}.", words::listed(&issued.record.roles));
        let title = format!("The key of {name}");
        form::show_secret(&sent.visit, title, issued.key, advice, "/keys")
    }
}

pub async fn end_access(visit: Visit, Path((name, action)): Path<(String, String)>) -> PageResult {
    visit.require(REVOKE_KEYS)?;
    let prefix = match (action.as_str(), visit.query.optional("prefix")) {
        ("revoke", prefix @ Some(_)) => prefix,
        ("end-sessions", _) => None,
        _ => return Err(PageError::not_found()),
    };
    form::run(&visit, &EndAccess { name, prefix }).await
}

struct EndAccess {
    name: String,
    /// The prefix of the key to revoke. With `None`, the person's sessions are ended instead.
    prefix: Option<String>,
}

impl FormAction for EndAccess {
    fn form(&self) -> Form {
        let verb = if self.prefix.is_some() {
            "Revoke a key"
        } else {
            "End the sessions"
        };
        Form {
            title: format!("{verb} of {}", self.name),
            cancel: "/keys".into(),
            ..Form::default()
        }
    }

    async fn confirmation(&self, visit: &Visit, _: &Fields) -> PageResult<Confirmation> {
        let (effect, button) = match &self.prefix {
            Some(prefix) => (
                format!(
                    "The key {prefix}… and its sessions stop working within 5 seconds. \
                     This cannot be undone."
                ),
                "Revoke the key",
            ),
            None => (
                "They are signed out everywhere, and can sign in again \
                 unless the identity provider refuses them."
                    .into(),
                "End the sessions",
            ),
        };
        let mut effects = vec![effect];
        if self.name == visit.who.name {
            effects.push("This is your own name, so you may be signed out.".into());
        }
        Ok(Confirmation::new(button, effects).dangerous())
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let api = &sent.visit.api;
        let prefix = self.prefix.clone();
        let outcome = if prefix.is_some() {
            let query = RevocationQuery { prefix };
            api.call(REVOKE_KEYS.at(&self.name).with(&query)).await?;
            "The key is revoked."
        } else {
            api.call(END_SESSIONS_OF.at(&self.name)).await?;
            "Their sessions are ended."
        };
        sent.done("/keys", Notice::good(outcome))
    }
}
