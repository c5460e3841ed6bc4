use crate::Role;

/// Who makes a change, and in which trace.
#[derive(Debug, Clone)]
pub struct Author {
    pub name: String,
    pub trace_id: Option<String>,
    /// A route checks the role that every call of it needs. These are for the rules that depend on
    /// the case, such as whose approval is awaited.
    pub roles: Vec<Role>,
}

impl Author {
    /// An admin has every role.
    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role) || self.roles.contains(&Role::Admin)
    }
}
