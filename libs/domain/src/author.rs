/// Who makes a change, and in which trace.
#[derive(Debug, Clone)]
pub struct Author {
    pub name: String,
    pub trace_id: Option<String>,
    /// Only an admin may decide their own dispute, or fail another caller's claim.
    pub is_admin: bool,
}
