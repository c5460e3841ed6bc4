//! A type for each kind of id, so that one cannot be passed where another is wanted. In JSON each is a string.

use nivaran_envelope::new_id;

use crate::Refusal;

macro_rules! id {
    ($(#[$meta:meta])* $name:ident $(, prefix = $prefix:literal)?) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            $(
                /// A new id, which sorts after those made before it.
                pub fn generate() -> Self {
                    Self(new_id($prefix))
                }
            )?

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.to_owned())
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

id! {
    /// The bank's own id of a payment.
    TxnId
}
id! {
    /// The bank's own id of a customer.
    CustomerId
}
id!(DisputeId, prefix = "dsp");
id!(CreditId, prefix = "crd");
id!(FlagId, prefix = "flg");
id!(ReviewId, prefix = "rev");

impl TxnId {
    /// Refuses an id that no payment may have.
    pub fn check(&self) -> Result<(), Refusal> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.:-".contains(&byte);
        let starts_well = self.0.starts_with(|first: char| first.is_ascii_alphanumeric());
        if self.0.len() <= 64 && starts_well && self.0.bytes().all(is_allowed) {
            return Ok(());
        }
        Err(Refusal::invalid(
            "txn_id",
            "it must be 1 to 64 of A-Z a-z 0-9 _ . : -, and start with a letter or a digit",
        ))
    }
}
