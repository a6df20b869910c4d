//! A server's sessions, as rows to choose from.

use anyhow::{Context, bail};
use botscope_api::{Client, Paging, Scope, Session, SessionFilter, SessionState};
use botscope_edit::format_time;

use botscope_store::Location;

use super::item::{Item, Kind, Listing, to_the_minute};

const MOST: u32 = 500;

pub fn list(server: &str, filter: &str) -> anyhow::Result<Listing> {
    let (client, (scope, filter)) = (Client::new(server)?, parse(filter)?);
    let page = client.sessions(&scope, &filter, &Paging::first(MOST))?;
    let items = page.items.iter().map(|session| item(&client, session)).collect::<anyhow::Result<_>>()?;
    Ok(Listing { items, is_cut_short: page.next.is_some() })
}

/// `FIELD:VALUE` narrows by one field, and a plain word may be in any.
fn parse(typed: &str) -> anyhow::Result<(Scope, SessionFilter)> {
    let (mut scope, mut filter, mut words) = (Scope::default(), SessionFilter::default(), Vec::new());
    for word in typed.split_whitespace() {
        let Some((name, value)) = word.split_once(':') else {
            words.push(word);
            continue;
        };
        let field = match name.to_lowercase().as_str() {
            _ if value.is_empty() => continue,
            "game" => &mut scope.game,
            "level" => &mut scope.level,
            "build" => &mut scope.build,
            "tag" => &mut scope.tag,
            "since" => &mut scope.since,
            "until" => &mut scope.until,
            "cause" => &mut filter.cause,
            "result" => &mut filter.result,
            "seed" => {
                filter.seed = Some(value.parse().ok().with_context(|| format!("{value:?} is not a seed"))?);
                continue;
            }
            _ => bail!(
                "{name:?} is not a filter: use game, level, build, tag, since, until, cause, result or seed"
            ),
        };
        *field = Some(value.to_owned());
    }
    filter.text = Some(words.join(" ")).filter(|text| !text.is_empty());
    Ok((scope, filter))
}

fn item(client: &Client, session: &Session) -> anyhow::Result<Item> {
    let summary = &session.summary;
    let facts = [
        (session.state != SessionState::Complete).then(|| session.state.name().to_owned()),
        summary.build.as_ref().map(|build| format!("build {build}")),
        Some(format_time(summary.seconds.round())),
        summary.date.as_deref().map(to_the_minute),
    ];
    let causes = session.causes.iter().map(|(cause, count)| format!("{count} {cause}"));
    Ok(Item {
        kind: Kind::Session,
        name: session.title.clone().unwrap_or_else(|| {
            let name = summary.level.as_ref().or(summary.game.as_ref()).map_or("Session", |name| name);
            format!("{name} {}", summary.id.get(..8).unwrap_or(&summary.id))
        }),
        incidents: Vec::from_iter(causes).join(", "),
        detail: Vec::from_iter(facts.into_iter().flatten()).join("  ·  "),
        location: Location::Url(client.session(&summary.id)?.url()),
    })
}
