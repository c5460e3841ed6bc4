//! Builds the query for one page of a list. Each filter has an index that ends in the list's sort
//! key, so a page reads about as many rows as it returns.

use std::marker::PhantomData;

use chrono::{DateTime, Utc};
use nivaran_domain::time::Period;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use sqlx::{PgExecutor, Postgres, QueryBuilder};

/// A time and an id: the sort key of a list that is ordered by a time.
pub type TimeKey = (DateTime<Utc>, String);

#[derive(Clone, Copy)]
pub(crate) enum Order {
    Ascending,
    Descending,
}

impl Order {
    /// The operator that selects rows after a cursor, and the sort direction.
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
    /// The `COLLATE` clause for the id in the sort key. See [`Self::and_by_index`].
    pub(crate) collation: &'static str,
    item: PhantomData<T>,
}

impl<T: DeserializeOwned + Send + Unpin + 'static> List<T> {
    pub(crate) fn new(select: impl Into<String>) -> Self {
        Self::starting(select).push(" WHERE true")
    }

    /// For a query whose `FROM` is still to be built.
    pub(crate) fn starting(sql: impl Into<String>) -> Self {
        Self {
            query: QueryBuilder::new(sql),
            collation: "",
            item: PhantomData,
        }
    }

    /// Adds `condition`, which ends in an operator, if there is a value for it.
    pub(crate) fn and<V>(mut self, condition: &str, value: Option<V>) -> Self
    where
        V: for<'q> sqlx::Encode<'q, Postgres> + sqlx::Type<Postgres>,
    {
        if let Some(value) = value {
            self.query.push(" AND ").push(condition).push_bind(value);
        }
        self
    }

    pub(crate) fn push(mut self, sql: &str) -> Self {
        self.query.push(sql);
        self
    }

    /// As [`Self::and`], and sorts the id as "POSIX", which only this filter's index can serve. For
    /// a common value the planner would otherwise scan the plain id index and filter, which is slow
    /// because values come in long runs: all new disputes are open.
    pub(crate) fn and_by_index<V>(mut self, condition: &str, value: Option<V>) -> Self
    where
        V: for<'q> sqlx::Encode<'q, Postgres> + sqlx::Type<Postgres>,
    {
        if value.is_some() {
            self.collation = r#" COLLATE "POSIX""#;
        }
        self.and(condition, value)
    }

    pub(crate) fn with_id(self, column: &str, id: &Option<impl AsRef<str>>) -> Self {
        self.and(&format!("{column} = "), id.as_ref().map(AsRef::as_ref))
    }

    pub(crate) fn with_status(self, status: Option<&'static str>) -> Self {
        self.and_by_index("status = ", status)
    }

    pub(crate) fn within(self, time: &str, period: Period) -> Self {
        self.and(&format!("{time} >= "), period.start)
            .and(&format!("{time} < "), period.end)
    }

    pub(crate) fn page_by_id(
        self,
        id: &'static str,
        order: Order,
        after: Option<String>,
        limit: i64,
    ) -> Self {
        let id = format!("{id}{}", self.collation);
        let (beyond, direction) = order.sql();
        self.and(&format!("{id} {beyond} "), after)
            .page(&format!("{id} {direction}"), limit)
    }

    /// Oldest first. Each filter's index ends in a different `number + offset`, so `offset` forces
    /// the planner to use that one, for the reason that [`Self::and_by_index`] gives.
    pub(crate) fn page_by_number(self, offset: i64, after: Option<i64>, limit: i64) -> Self {
        let number = match offset {
            0 => "number".to_owned(),
            _ => format!("number + {offset}"),
        };
        let after = after.map(|after| after.saturating_add(offset));
        self.and(&format!("{number} > "), after)
            .page(&number, limit)
    }

    pub(crate) fn page_by_time(
        mut self,
        (time, id): (&'static str, &'static str),
        order: Order,
        after: Option<TimeKey>,
        limit: i64,
    ) -> Self {
        let id = format!("{id}{}", self.collation);
        let (beyond, direction) = order.sql();
        if let Some((last_time, last_id)) = after {
            self = self.and(&format!("({time}, {id}) {beyond} ("), Some(last_time));
            self.query.push(", ").push_bind(last_id).push(")");
        }
        self.page(&format!("{time} {direction}, {id} {direction}"), limit)
    }

    pub(crate) fn page(mut self, order: &str, limit: i64) -> Self {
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
