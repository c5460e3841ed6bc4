use crate::string_enum;

string_enum! {
    /// What a key may do. An admin has every role.
    #[derive(strum::AsRefStr, strum::EnumString)]
    Role { Agent, Supervisor, Analyst, Feed, Operator, Admin }
}

impl Role {
    /// Those who work on disputes.
    pub const DESK: &[Self] = &[Self::Agent, Self::Supervisor];
    /// Those who may read disputes and documents.
    pub const STAFF: &[Self] = &[Self::Agent, Self::Supervisor, Self::Analyst];
}
