//! Keyset-paged lists. Each filter has an index that ends in the list's sort key, so a page reads
//! about as many rows as it returns.

mod disputes;

use std::marker::PhantomData;

use chrono::{DateTime, Utc};
use nivaran_domain::review::{Review, ReviewStatus, Step};
use nivaran_domain::{
    Credit, CreditStatus, CustomerId, DisputeId, Entry, ReviewId, Transaction, TransactionStatus,
    TxnId,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use sqlx::{PgExecutor, Postgres, QueryBuilder};

pub use self::disputes::{DisputeFilter, disputes};

/// A time and an id: the sort key of a list that is ordered by a time.
pub type TimeKey = (DateTime<Utc>, String);

#[derive(Clone, Copy)]
enum Order {
    Ascending,
    Descending,
}

impl Order {
    /// The operator that passes a cursor, and the sort's direction.
    fn sql(self) -> (&'static str, &'static str) {
        match self {
            Self::Ascending => (">", "ASC"),
            Self::Descending => ("<", "DESC"),
        }
    }
}

/// A query for one page of `T`, each row a JSON object.
pub struct List<T> {
    query: QueryBuilder<Postgres>,
    /// Of the id in the sort key.
    collation: &'static str,
    item: PhantomData<T>,
}

impl<T: DeserializeOwned + Send + Unpin + 'static> List<T> {
    fn new(select: &'static str) -> Self {
        let mut query = QueryBuilder::new(select);
        query.push(" WHERE true");
        Self {
            query,
            collation: "",
            item: PhantomData,
        }
    }

    /// Adds `condition`, which ends in an operator, if there is a value for it.
    fn and<V>(mut self, condition: &str, value: Option<V>) -> Self
    where
        V: for<'q> sqlx::Encode<'q, Postgres> + sqlx::Type<Postgres>,
    {
        if let Some(value) = value {
            self.query.push(" AND ").push(condition).push_bind(value);
        }
        self
    }

    fn push(mut self, sql: &str) -> Self {
        self.query.push(sql);
        self
    }

    /// Filters by status, and keeps the list to the index on it. For a common status the planner
    /// would rather walk the plain index and skip the others, but statuses come in long runs: all
    /// new disputes are open.
    fn with_status(mut self, status: Option<&'static str>) -> Self {
        if status.is_some() {
            self.collation = r#" COLLATE "POSIX""#;
        }
        self.and("status = ", status)
    }

    fn page_by_id(self, id: &'static str, order: Order, after: Option<String>, limit: i64) -> Self {
        let id = format!("{id}{}", self.collation);
        let (beyond, direction) = order.sql();
        self.and(&format!("{id} {beyond} "), after)
            .page(&format!("{id} {direction}"), limit)
    }

    fn page_by_time(
        mut self,
        (time, id): (&'static str, &'static str),
        order: Order,
        after: Option<TimeKey>,
        limit: i64,
    ) -> Self {
        let id = format!("{id}{}", self.collation);
        let (beyond, direction) = order.sql();
        if let Some(key) = after {
            self.query
                .push(format_args!(" AND ({time}, {id}) {beyond} ("));
            self.query
                .push_bind(key.0)
                .push(", ")
                .push_bind(key.1)
                .push(")");
        }
        self.page(&format!("{time} {direction}, {id} {direction}"), limit)
    }

    fn page(mut self, order: &str, limit: i64) -> Self {
        self.query
            .push(" ORDER BY ")
            .push(order)
            .push(" LIMIT ")
            .push_bind(limit);
        self
    }

    pub async fn fetch(mut self, executor: impl PgExecutor<'_>) -> sqlx::Result<Vec<T>> {
        // Planned afresh each time: a plan for a common value is a bad one for a rare value.
        let rows: Vec<Json<T>> = self
            .query
            .build_query_scalar()
            .persistent(false)
            .fetch_all(executor)
            .await?;
        Ok(rows.into_iter().map(|row| row.0).collect())
    }
}

#[derive(Default)]
pub struct TransactionFilter {
    pub rrn: Option<String>,
    pub customer_id: Option<CustomerId>,
    pub status: Option<TransactionStatus>,
}

/// Newest first, by `initiated_at`.
pub fn transactions(
    filter: TransactionFilter,
    after: Option<TimeKey>,
    limit: i64,
) -> List<Transaction> {
    List::new("SELECT to_json(t) FROM ops.transactions t")
        .and("rrn = ", filter.rrn)
        .and(
            "customer_id = ",
            filter.customer_id.as_ref().map(CustomerId::as_str),
        )
        .with_status(filter.status.map(TransactionStatus::as_str))
        .page_by_time(("initiated_at", "txn_id"), Order::Descending, after, limit)
}

#[derive(Deserialize)]
pub struct NumberedEntry {
    pub entry_id: i64,
    #[serde(flatten)]
    pub entry: Entry,
}

/// Oldest first.
pub fn timeline(dispute_id: &DisputeId, after: Option<i64>, limit: i64) -> List<NumberedEntry> {
    List::new("SELECT to_json(e) FROM ops.timeline e")
        .and("dispute_id = ", Some(dispute_id.as_str()))
        .and("entry_id > ", after)
        .page("entry_id", limit)
}

#[derive(Default)]
pub struct CreditFilter {
    pub status: Option<CreditStatus>,
    pub txn_id: Option<TxnId>,
}

/// Oldest first, each with its transaction.
pub fn credits(
    filter: CreditFilter,
    after: Option<String>,
    limit: i64,
) -> List<(Credit, Transaction)> {
    let select = "
        SELECT json_build_array(c, (SELECT t FROM ops.transactions t WHERE t.txn_id = c.txn_id))
        FROM ops.credits c";
    List::new(select)
        .with_status(filter.status.map(CreditStatus::as_str))
        .and("txn_id = ", filter.txn_id.as_ref().map(TxnId::as_str))
        .page_by_id("credit_id", Order::Ascending, after, limit)
}

#[derive(Default)]
pub struct ReviewFilter {
    pub review_id: Option<ReviewId>,
    pub status: Option<ReviewStatus>,
    pub txn_id: Option<TxnId>,
}

/// Oldest first, each with its history.
pub fn reviews(
    filter: ReviewFilter,
    after: Option<String>,
    limit: i64,
) -> List<(Review, Vec<Step>)> {
    let select = "
        SELECT json_build_array(r, array(SELECT h FROM ops.review_history h
                                         WHERE h.review_id = r.review_id ORDER BY entry_id))
        FROM ops.reviews r";
    List::new(select)
        .and(
            "review_id = ",
            filter.review_id.as_ref().map(ReviewId::as_str),
        )
        .with_status(filter.status.map(ReviewStatus::as_str))
        .and("txn_id = ", filter.txn_id.as_ref().map(TxnId::as_str))
        .page_by_id("review_id", Order::Ascending, after, limit)
}
