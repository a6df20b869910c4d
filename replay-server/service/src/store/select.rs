//! Building a query from optional filters, and cutting its answer into pages.

use botscope_api::{Page, Paging, Scope};
use botscope_diagnose::CAUSES;
use botscope_trace::memory::short_name;
use futures_util::{TryStreamExt, stream::BoxStream};
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use sqlx::{Encode, QueryBuilder, Row, Sqlite, SqlitePool, Type, TypeInfo, ValueRef, sqlite::SqliteRow};

use crate::{
    error::{Result, http_error, require},
    limits,
};

/// The part of a list that a request asks for.
///
/// Every list is ordered by a number and then by a unique one. A cursor is that pair for the last
/// item seen, so pages neither skip nor repeat while sessions come and go.
#[derive(Clone, Copy)]
pub struct Window {
    pub limit: usize,
    pub after: Option<(f64, i64)>,
}

impl Window {
    pub const EVERYTHING: Self = Self { limit: 1 << 30, after: None };

    pub fn is_full(self, items: usize, bytes: usize) -> bool {
        items >= self.limit || (bytes >= limits::PAGE_BYTES && self.limit < Self::EVERYTHING.limit)
    }

    pub fn new(paging: Paging) -> Result<Self> {
        let (limit, most) = (paging.limit.unwrap_or(Paging::USUAL), Paging::MOST);
        require!((1..=most).contains(&limit), BAD_REQUEST, "limit: {limit} is not from 1 to {most}");
        let parse = |cursor: String| {
            let pair = cursor.split_once('_').and_then(|(a, b)| a.parse::<f64>().ok().zip(b.parse().ok()));
            let wrong = || http_error!(BAD_REQUEST, "cursor: {cursor:?} is not the \"next\" of a page");
            pair.filter(|pair| pair.0.is_finite()).ok_or_else(wrong)
        };
        Ok(Self { limit: limit as usize, after: paging.cursor.map(parse).transpose()? })
    }

    pub fn cursor((rank, unique): (f64, i64)) -> String {
        format!("{rank}_{unique}")
    }

    /// A page of a list that is all in memory.
    pub fn of<T>(self, all: Vec<T>) -> Page<T> {
        let start = self.after.map_or(0, |(seen, _)| seen as usize);
        let end = start.saturating_add(self.limit);
        let next = (end < all.len()).then(|| Self::cursor((end as f64, 0)));
        Page { items: all.into_iter().skip(start).take(self.limit).collect(), next }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Order {
    pub by: &'static str,
    pub then: &'static str,
    pub is_descending: bool,
}

impl Order {
    pub const fn rising(by: &'static str, then: &'static str) -> Self {
        Self { by, then, is_descending: false }
    }

    pub const fn falling(by: &'static str, then: &'static str) -> Self {
        Self { by, then, is_descending: true }
    }
}

/// How a list is read. `columns` are those of `table` that `outer` needs, which selects from them as
/// `page` and may join more. That keeps wide columns out of the search and the sort.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub table: &'static str,
    pub columns: &'static str,
    pub outer: &'static str,
    pub order: Order,
}

impl Listing {
    pub const fn whole_rows(table: &'static str, order: Order) -> Self {
        Self { table, columns: "*", outer: "SELECT * FROM page", order }
    }

    pub fn select(self) -> Select {
        let Self { table, columns, order: Order { by, then, .. }, .. } = self;
        Select(QueryBuilder::new(format!(
            "WITH page AS MATERIALIZED \
             (SELECT CAST({by} AS REAL) AS rank, {then} AS tie, {columns} FROM {table} WHERE true"
        )))
    }

    /// `select` is this listing's, with any conditions.
    pub async fn page<T>(
        self,
        mut select: Select,
        pool: &SqlitePool,
        window: Window,
        item: impl Fn(&SqliteRow) -> Result<T>,
    ) -> Result<Page<T>> {
        let Self { outer, order: Order { by, then, is_descending }, .. } = self;
        let (beyond, way) = if is_descending { ("<", "DESC") } else { (">", "ASC") };
        if let Some((rank, tie)) = window.after {
            select.0.push(format!(" AND ({by}, {then}) {beyond} "));
            select.with("(?, ", rank).with("?)", tie);
        }
        select
            .0
            .push(format!(" ORDER BY {by} {way}, {then} {way} LIMIT "))
            .push_bind(window.limit as i64 + 1);
        select.0.push(format!(") {outer} ORDER BY rank {way}, tie {way}"));
        let (mut rows, mut items, mut bytes) = (select.stream(pool), Vec::new(), 0);
        while let Some(row) = rows.try_next().await? {
            items.push(item(&row)?);
            bytes += text_bytes(&row);
            if window.is_full(items.len(), bytes) {
                let cursor = Window::cursor((row.try_get("rank")?, row.try_get("tie")?));
                return Ok(Page { items, next: rows.try_next().await?.map(|_| cursor) });
            }
        }
        Ok(Page { items, next: None })
    }
}

fn text_bytes(row: &SqliteRow) -> usize {
    let is_text = |&column: &usize| row.try_get_raw(column).is_ok_and(|it| it.type_info().name() == "TEXT");
    (0..row.len()).filter(is_text).filter_map(|column| row.try_get(column).ok()).map(<[u8]>::len).sum()
}

pub(super) trait Bound: for<'q> Encode<'q, Sqlite> + Type<Sqlite> + Clone {}
impl<T: for<'q> Encode<'q, Sqlite> + Type<Sqlite> + Clone> Bound for T {}

/// A query that is being built. Its SQL comes from literals alone, and every value is bound.
pub(super) struct Select(QueryBuilder<Sqlite>);

impl Select {
    /// `sql` ends inside a WHERE clause.
    pub fn new(sql: &'static str) -> Self {
        Self(QueryBuilder::new(sql))
    }

    pub fn sql(&mut self, sql: &'static str) -> &mut Self {
        self.0.push(sql);
        self
    }

    /// Adds `sql` with the value in place of each `?`.
    pub fn with(&mut self, sql: &'static str, value: impl Bound) -> &mut Self {
        for (index, part) in sql.split('?').enumerate() {
            if index > 0 {
                self.0.push_bind(value.clone());
            }
            self.0.push(part);
        }
        self
    }

    /// Adds a condition, if there is a value for it.
    pub fn and(&mut self, sql: &'static str, value: Option<impl Bound>) -> &mut Self {
        match value {
            Some(value) => self.sql(" AND (").with(sql, value).sql(")"),
            None => self,
        }
    }

    /// Adds the conditions on a row of `sessions`.
    pub fn in_scope(&mut self, scope: &Scope) -> Result<&mut Self> {
        let date = |name: &str, text: &Option<String>| {
            let wrong = |text| {
                http_error!(BAD_REQUEST, "{name}: {text:?} is not like 2026-03-14 or 2026-03-14T09:30:00Z")
            };
            text.as_deref().map(|text| parse_date(text).ok_or_else(|| wrong(text.to_owned()))).transpose()
        };
        let name = |name: &Option<String>| name.as_deref().map(|name| short_name(name).into_owned());
        Ok(self
            .and("game = ?", name(&scope.game))
            .and("level = ?", name(&scope.level))
            .and("geometry = ?", scope.geometry.clone())
            .and("build = ?", name(&scope.build))
            .and("sessions.key IN (SELECT session FROM tags WHERE tag = ?)", scope.tag.clone())
            .and("sessions.date >= ?", date("since", &scope.since)?)
            .and("sessions.date < ?", date("until", &scope.until)?))
    }

    pub async fn rows(&mut self, pool: &SqlitePool) -> Result<Vec<SqliteRow>> {
        Ok(self.0.build().fetch_all(pool).await?)
    }

    /// For more rows than should be in memory at once.
    pub fn stream<'a>(&'a mut self, pool: &'a SqlitePool) -> BoxStream<'a, sqlx::Result<SqliteRow>> {
        self.0.build().fetch(pool)
    }
}

/// RFC 3339, or the start of a day in UTC, in milliseconds since 1970.
pub fn parse_date(text: &str) -> Option<i64> {
    let day =
        || text.parse::<Date>().ok().filter(|_| text.len() == 10)?.to_zoned_datetime(TimeZone::UTC).ok();
    let time = text.parse::<Timestamp>().ok().or_else(|| day().map(|day| day.timestamp()));
    time.map(Timestamp::as_millisecond)
}

pub(super) fn checked_search(text: &Option<String>) -> Result<Option<&str>> {
    let most = limits::SEARCH_CHARACTERS;
    let length = text.as_ref().map_or(0, |text| text.chars().count());
    require!(length <= most, BAD_REQUEST, "text: it has {length} characters, and the limit is {most}");
    Ok(text.as_deref())
}

/// A GLOB pattern for whatever contains `text` in either case. LIKE knows only ASCII's cases.
pub(super) fn containing(text: &str) -> String {
    let mut pattern = String::from("*");
    for letter in text.chars() {
        if letter.is_alphabetic() || "*?[".contains(letter) {
            let cases = letter.to_lowercase().take(1).chain(letter.to_uppercase().take(1));
            pattern.extend(['[', letter].into_iter().chain(cases).chain([']']));
        } else {
            pattern.push(if letter == '\0' { char::REPLACEMENT_CHARACTER } else { letter });
        }
    }
    pattern + "*"
}

/// A misspelt cause would match nothing, which reads as good news.
pub(super) fn checked_cause(cause: Option<String>) -> Result<Option<String>> {
    let causes = CAUSES.map(|(name, _)| name);
    if let Some(cause) = cause.as_deref().filter(|cause| !causes.contains(cause)) {
        return Err(http_error!(BAD_REQUEST, "cause: {cause:?} is not one of {}", causes.join(", ")));
    }
    Ok(cause)
}
