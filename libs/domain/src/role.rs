use self::Role::*;
use crate::string_enum;

string_enum! {
    /// What a key may do. An admin has every role.
    #[derive(strum::AsRefStr, strum::EnumString)]
    Role { Agent, Supervisor, Analyst, Feed, Operator, Admin, Ombudsman, Auditor }
}

impl Role {
    /// Those who work on disputes.
    pub const DESK: &[Self] = &[Agent, Supervisor];
    /// Those who may flag a payment and read documents.
    pub const STAFF: &[Self] = &[Agent, Supervisor, Analyst];
    /// Those who may read complaints, disputes and evidence.
    pub const CASE_READERS: &[Self] = &[Agent, Supervisor, Analyst, Ombudsman, Auditor];
    /// Those who may read payments and credits.
    pub const CASE_READERS_AND_FEED: &[Self] =
        &[Agent, Supervisor, Analyst, Ombudsman, Auditor, Feed];
    /// Those who may read reports, and export a case.
    pub const REPORT_READERS: &[Self] = &[Supervisor, Auditor];
    /// The roles for people, as opposed to programs.
    pub const PEOPLE: &[Self] = &[Agent, Supervisor, Analyst, Ombudsman, Auditor, Operator];

    /// Whether someone with this role may act as `other`.
    pub fn includes(self, other: Self) -> bool {
        self == other || self == Self::Admin
    }

    /// Such as `agent, supervisor, admin`.
    pub(crate) fn list_with_admin(roles: &[Self]) -> String {
        let names = roles.iter().chain([&Admin]).map(|role| role.as_str());
        Vec::from_iter(names).join(", ")
    }
}
