//! Changes a source's text as little as it can, so that a save keeps comments and makes a small diff.
//!
//! The source before and the source after are both turned into plain TOML values. Wherever those
//! differ, the same place in the text is changed.

use std::error::Error;

use toml::{Table, Value as Plain};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

use super::LevelSource;

/// The order in which people write keys. Any others follow.
const KEYS: [&str; 15] = [
    "name",
    "shape",
    "side",
    "red",
    "blue",
    "at",
    "offset",
    "size",
    "turn",
    "width",
    "floor",
    "clearance",
    "height",
    "rise",
    "material",
];
const INDENT: &str = "  ";

/// `text` is what `before` was read from.
pub(super) fn rewrite(
    text: &str,
    before: &LevelSource,
    after: &LevelSource,
) -> Result<String, Box<dyn Error>> {
    let mut document: DocumentMut = text.parse()?;
    change_table(document.as_table_mut(), &Table::try_from(before)?, &Table::try_from(after)?, 0);
    Ok(document.to_string())
}

/// `depth` counts the lists that hold the table.
fn change_table(written: &mut dyn TableLike, before: &Table, after: &Table, depth: usize) {
    for (key, old) in before.iter().filter(|(key, _)| !after.contains_key(*key)) {
        // An emptied list stays if it has comments to hold.
        match written.get_mut(key) {
            Some(list) if old.is_array() && depth == 0 => change(list, old, &Plain::Array(Vec::new()), depth),
            _ => drop(written.remove(key)),
        }
    }
    for (key, new) in in_order(after).filter(|(key, new)| before.get(*key) != Some(new)) {
        match (written.get_mut(key), before.get(key)) {
            (Some(item), Some(old)) => change(item, old, new, depth),
            (Some(item), None) => change(item, &Plain::Array(Vec::new()), new, depth),
            (None, _) => drop(written.insert(key, Item::Value(fresh(new, depth)))),
        }
    }
}

fn change(written: &mut Item, before: &Plain, after: &Plain, depth: usize) {
    match (written, before, after) {
        (Item::Value(value), ..) => change_value(value, before, after, depth),
        (Item::Table(table), Plain::Table(old), Plain::Table(new)) => change_table(table, old, new, depth),
        (Item::ArrayOfTables(tables), Plain::Array(old), Plain::Array(new)) => {
            *tables = changed_sections(tables, old, new, depth);
        }
        (other, ..) => *other = Item::Value(fresh(after, depth)),
    }
}

fn change_value(written: &mut Value, before: &Plain, after: &Plain, depth: usize) {
    match (written, before, after) {
        _ if before == after => {}
        (Value::InlineTable(table), Plain::Table(old), Plain::Table(new)) => {
            change_table(table, old, new, depth);
            // The space before the closing brace belongs to whichever value is last now.
            for (_, value) in table.iter_mut() {
                if value.decor().suffix().and_then(|raw| raw.as_str()) == Some(" ") {
                    let prefix = value.decor().prefix().cloned().unwrap_or_else(|| " ".into());
                    value.decor_mut().clear();
                    value.decor_mut().set_prefix(prefix);
                }
            }
        }
        (Value::Array(list), Plain::Array(old), Plain::Array(new))
            if old.iter().chain(new).all(Plain::is_table) =>
        {
            change_list(list, old, new, depth);
        }
        (other, ..) => {
            let decor = other.decor().clone();
            *other = fresh(after, depth);
            *other.decor_mut() = decor;
        }
    }
}

/// A list of `{ … }` entries. The comments above an entry that goes pass to the next.
fn change_list(written: &mut Array, before: &[Plain], after: &[Plain], depth: usize) {
    let above = |entry: &Value| entry.decor().prefix().and_then(|raw| raw.as_str()).unwrap_or("").to_owned();
    let old = Vec::from_iter(written.iter().cloned());
    let comments_of = |gone: &[Value]| -> String {
        let comments = gone.iter().map(above).filter(|text| text.contains('#'));
        comments.map(|text| text.trim_end().to_owned()).collect()
    };
    written.clear();
    let mut passed = 0;
    for (new, origin) in after.iter().zip(origins(before, after)) {
        let Some(index) = origin else {
            written.push_formatted(on_its_own_line(new, depth));
            continue;
        };
        let mut entry = old[index].clone();
        change_value(&mut entry, &before[index], new, depth + 1);
        let prefix = joined(comments_of(&old[passed..index]), &above(&entry));
        entry.decor_mut().set_prefix(prefix);
        written.push_formatted(entry);
        passed = index + 1;
    }
    let mut end = joined(comments_of(&old[passed..]), written.trailing().as_str().unwrap_or(""));
    if !end.contains('\n') && written.iter().any(|entry| above(entry).contains('\n')) {
        end = format!("\n{}", INDENT.repeat(depth));
        written.set_trailing_comma(true);
    }
    written.set_trailing(end);
}

/// A comment runs to the end of its line, so whatever follows one must start a new line.
fn joined(comments: String, next: &str) -> String {
    let needs_break = !comments.is_empty() && !next.starts_with('\n');
    comments + if needs_break { "\n" } else { "" } + next
}

/// A list of `[[…]]` sections.
fn changed_sections(
    written: &ArrayOfTables,
    before: &[Plain],
    after: &[Plain],
    depth: usize,
) -> ArrayOfTables {
    let section = |(new, origin): (&Plain, Option<usize>)| {
        let kept = origin.and_then(|index| written.get(index).cloned().zip(before[index].as_table()));
        let blank = Table::new();
        let (mut section, old) = kept.unwrap_or((toml_edit::Table::new(), &blank));
        change_table(&mut section, old, new.as_table()?, depth);
        Some(section)
    };
    after.iter().zip(origins(before, after)).filter_map(section).collect()
}

/// For each entry of `after`, the entry of `before` that it grew from. Order is kept, and as many
/// values as possible are the same: a longest common subsequence, weighted by likeness.
fn origins(before: &[Plain], after: &[Plain]) -> Vec<Option<usize>> {
    let likeness = |old: usize, new: usize| {
        let values = after[new].as_table().into_iter().flatten();
        1 + values.filter(|(key, value)| before[old].get(key) == Some(value)).count()
    };
    // The best total for the entries from each pair onwards.
    let mut best = vec![vec![0; after.len() + 1]; before.len() + 1];
    for old in (0..before.len()).rev() {
        for new in (0..after.len()).rev() {
            let paired = likeness(old, new) + best[old + 1][new + 1];
            best[old][new] = paired.max(best[old + 1][new]).max(best[old][new + 1]);
        }
    }
    let (mut origins, mut old) = (Vec::new(), 0);
    while origins.len() < after.len() {
        let new = origins.len();
        if old < before.len() && best[old][new] == likeness(old, new) + best[old + 1][new + 1] {
            origins.push(Some(old));
            old += 1;
        } else if best[old][new] == best[old][new + 1] {
            origins.push(None);
        } else {
            old += 1;
        }
    }
    origins
}

/// A value as a person would write it.
fn fresh(plain: &Plain, depth: usize) -> Value {
    match plain {
        Plain::Table(table) => {
            InlineTable::from_iter(in_order(table).map(|(key, value)| (key, fresh(value, depth)))).into()
        }
        Plain::Array(entries) if entries.iter().all(Plain::is_table) => {
            let mut list = Array::new();
            change_list(&mut list, &[], entries, depth);
            list.into()
        }
        Plain::Array(numbers) => numbers.iter().map(|number| fresh(number, depth)).collect(),
        Plain::Float(number) if number.fract() == 0.0 => (*number as i64).into(),
        // Every number of a source is an `f32`, whose 0.1 would show as 0.10000000149.
        Plain::Float(number) => (*number as f32).to_string().parse().unwrap_or(*number).into(),
        Plain::Integer(number) => (*number).into(),
        Plain::Boolean(flag) => (*flag).into(),
        Plain::String(text) => text.into(),
        Plain::Datetime(moment) => moment.to_string().into(),
    }
}

fn on_its_own_line(entry: &Plain, depth: usize) -> Value {
    fresh(entry, depth + 1).decorated(format!("\n{}", INDENT.repeat(depth + 1)), "")
}

fn in_order(table: &Table) -> impl Iterator<Item = (&String, &Plain)> {
    let mut entries = Vec::from_iter(table);
    let rank = |key: &str| KEYS.iter().position(|known| *known == key).unwrap_or(KEYS.len());
    entries.sort_by_key(|(key, _)| (*key == "openings", rank(key)));
    entries.into_iter()
}
