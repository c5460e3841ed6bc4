use crate::string_enum;

string_enum! {
    /// What a key may do. An admin has every role.
    #[derive(strum::AsRefStr, strum::EnumString)]
    Role { Agent, Supervisor, Analyst, Feed, Operator, Admin }
}

string_enum! {
    /// Agents and supervisors read up to `internal`, and analysts everything.
    Classification { Public, Internal, Confidential, Restricted }
}

impl Role {
    /// Those who work on disputes.
    pub const DESK: &[Self] = &[Self::Agent, Self::Supervisor];
    /// Those who may read disputes and documents.
    pub const STAFF: &[Self] = &[Self::Agent, Self::Supervisor, Self::Analyst];
    /// Those who may read payments and credits.
    pub const STAFF_AND_FEED: &[Self] = &[Self::Agent, Self::Supervisor, Self::Analyst, Self::Feed];
    /// Every role that a person holds, as against a program.
    pub const STAFF_AND_OPERATOR: &[Self] =
        &[Self::Agent, Self::Supervisor, Self::Analyst, Self::Operator];
}
