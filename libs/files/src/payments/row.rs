use nivaran_domain::{PaymentUpdate, TxnId, mask_cards};

/// One row of a file, as the update that a `PUT` of its payment would carry.
#[derive(Debug, Clone)]
pub struct Row {
    /// The line that it starts on, counted from 1.
    pub line: u64,
    pub txn_id: TxnId,
    pub report: PaymentUpdate,
    /// Its `status_at` had no time of day.
    pub day_only: bool,
}

/// Something wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub line: u64,
    /// A column's name, `row` or `file`.
    pub field: &'static str,
    pub message: String,
    /// The other lines cannot be trusted either, so skipping this one is not enough.
    pub whole_file: bool,
}

impl Fault {
    pub fn in_line(line: u64, field: &'static str, message: impl Into<String>) -> Self {
        Self {
            line,
            field,
            message: message.into(),
            whole_file: false,
        }
    }

    pub(crate) fn in_file(line: u64, message: impl Into<String>) -> Self {
        Self::in_line(line, "file", message).for_whole_file()
    }

    pub(crate) fn for_whole_file(mut self) -> Self {
        self.whole_file = true;
        self
    }
}

/// Something that was passed over or assumed, which the file's owner should know.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    pub line: u64,
    /// A column's name, `row` or `file`.
    pub field: &'static str,
    pub message: String,
}

/// The start of a text from the file, in quotation marks, for a message. Card numbers are masked
/// before it is cut, since a truncated one would not be recognised.
pub(crate) fn quoted(text: &str) -> String {
    format!(
        "{:?}",
        mask_cards(text).chars().take(40).collect::<String>()
    )
}

/// A list of the first few texts, each as [`quoted`] gives it.
pub(crate) fn quoted_list(texts: &[impl AsRef<str>]) -> String {
    const LISTED: usize = 60;
    let listed = texts.iter().take(LISTED).map(|text| quoted(text.as_ref()));
    let rest = (texts.len() > LISTED).then(|| format!("and {} more", texts.len() - LISTED));
    listed.chain(rest).collect::<Vec<_>>().join(", ")
}
