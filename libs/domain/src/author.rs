use crate::Role;

/// Who makes a change, and in which trace.
#[derive(Debug, Clone, Default)]
pub struct Author {
    pub name: String,
    /// Unlike a name, an id is never given to another person. Background work has none.
    pub person_id: Option<String>,
    /// Names under which the same person has a second id. That happens when an API key already has
    /// their name, so that their single sign-on gets a numbered one.
    pub other_names: Vec<String>,
    pub trace_id: Option<String>,
    pub roles: Vec<Role>,
    /// The change comes with a customer's token.
    pub is_customer: bool,
}

impl Author {
    /// Whether this is the person on record. Names are compared without regard to case.
    pub fn is(&self, name: &str, person_id: Option<&str>) -> bool {
        let is_that_name = |own: &str| own.eq_ignore_ascii_case(name);
        let is_same = match (self.person_id.as_deref(), person_id) {
            // Ids decide: the same name with another id has been reissued to someone else.
            (Some(own), Some(other)) if own == other || self.name == name => own == other,
            // A stored record with no id matches the caller whose id is `name:<that name>`.
            (Some(own), None) if own.strip_prefix("name:").is_some_and(is_that_name) => true,
            _ => is_that_name(&self.name),
        };
        is_same || self.other_names.iter().any(|other| is_that_name(other))
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.iter().any(|held| held.includes(role))
    }
}
