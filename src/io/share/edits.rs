//! Computes and applies the difference between two JSON values. A link to a generated scenario
//! holds only its recipe and this difference, which keeps it short. An edit is JSON too:
//!
//! - a number, text or boolean, or `[VALUE]`: the new value;
//! - `{KEY: EDIT, …}`: changes to an object, where `null` removes the key;
//! - `["list", PIECE, …]`: a list put together from `[START, COUNT]` (a run of old items),
//!   `[INDEX, {…}]` (an old item, changed) and `[VALUE]` (a new item).
//!
//! No old item may be used twice, so the result is never larger than the old value and the edit together.

use super::json_text;
use crate::core::keyed::inserted;
use std::borrow::Cow;
use std::collections::BTreeMap;

const LIST: &str = "\"list\"";

/// The edit that turns `old` into `new`. Both are compact JSON.
pub(super) fn between(old: &str, new: &str) -> String {
    let edit = match (old.bytes().next(), new.bytes().next()) {
        (Some(b'{'), Some(b'{')) => Some(between_objects(old, new)),
        (Some(b'['), Some(b'[')) if new != "[]" => Some(between_lists(old, new)),
        (_, Some(b'{' | b'[' | b'n')) => None,
        _ => return new.into(),
    };
    edit.filter(|edit| edit.len() <= new.len()).unwrap_or_else(|| format!("[{new}]"))
}

fn between_objects(old: &str, new: &str) -> String {
    let mut old: BTreeMap<&str, &str> = inserted(json_text::members(old));
    let mut changes = Vec::new();
    for (key, value) in json_text::members(new) {
        let before = old.remove(key).unwrap_or_default();
        if before != value {
            changes.push((key, between(before, value)));
        }
    }
    json_text::object(changes.into_iter().chain(old.into_keys().map(|key| (key, "null".into()))))
}

fn between_lists(old: &str, new: &str) -> String {
    let old: Vec<&str> = json_text::parts(old).collect();
    let new: Vec<&str> = json_text::parts(new).collect();
    let origins = origins(&old, &new);
    let unchanged = |at: usize| origins[at].filter(|&from| old[from] == new[at]);
    let mut edit = format!("[{LIST}");
    let mut at = 0;
    while at < new.len() {
        let mut count = 1;
        if let Some(from) = unchanged(at) {
            while at + count < new.len() && unchanged(at + count) == Some(from + count) {
                count += 1;
            }
            edit += &format!(",[{from},{count}]");
        } else {
            let changed = origins[at].map(|from| (from, between(old[from], new[at])));
            edit += &match changed {
                Some((from, changes)) if changes.starts_with('{') => format!(",[{from},{changes}]"),
                _ => format!(",[{}]", new[at]),
            };
        }
        at += count;
    }
    edit + "]"
}

/// Finds the old item that each new one stems from. It looks first for an equal item, and then for
/// one with the same id. Failing that, it takes the item after its neighbour's origin, which is
/// right for one that was renamed.
fn origins(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    let mut free = vec![true; old.len()];
    let keys: [fn(&str) -> Option<&str>; 2] =
        [|item| Some(item), |item| json_text::field(item, "id")];
    for key in keys {
        let mut index = BTreeMap::new();
        for from in (0..old.len()).rev().filter(|&from| free[from]) {
            if let Some(key) = key(old[from]) {
                index.insert(key, from);
            }
        }
        for (origin, item) in origins.iter_mut().zip(new).filter(|(it, _)| it.is_none()) {
            *origin = key(item).and_then(|key| index.remove(key));
            if let Some(from) = *origin {
                free[from] = false;
            }
        }
    }
    let mut next = 0;
    for origin in &mut origins {
        if origin.is_none() && free.get(next) == Some(&true) {
            free[next] = false;
            *origin = Some(next);
        }
        next = origin.map_or(next, |from| from + 1);
    }
    origins
}

/// Applies an edit. Returns `None` if the edit is malformed, or was not made for this value.
pub(super) fn apply<'a>(old: &'a str, edit: &'a str) -> Option<Cow<'a, str>> {
    if edit.starts_with('{') {
        return apply_to_object(old, edit).map(Cow::Owned);
    }
    if !edit.starts_with('[') {
        return Some(edit.into());
    }
    let mut parts = json_text::parts(edit).peekable();
    match (parts.next()?, parts.peek()) {
        (value, None) => Some(value.into()),
        (LIST, _) if old.starts_with('[') => apply_to_list(old, parts).map(Cow::Owned),
        _ => None,
    }
}

fn apply_to_object(old: &str, edit: &str) -> Option<String> {
    if !old.starts_with('{') {
        return None;
    }
    let mut old: BTreeMap<&str, &str> = inserted(json_text::members(old));
    let mut all_apply = true;
    let changed = json_text::members(edit).filter_map(|(key, edit)| {
        let before = old.remove(key).unwrap_or_default();
        let after = apply(before, edit);
        all_apply &= after.is_some();
        after.filter(|_| edit != "null").map(|after| (key, after))
    });
    let changed = json_text::object(changed);
    let kept = old.into_iter();
    all_apply.then(|| json_text::object(kept.chain(json_text::members(&changed))))
}

fn apply_to_list<'a>(old: &'a str, pieces: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut old: Vec<Option<&str>> = json_text::parts(old).map(Some).collect();
    let mut list = String::from("[");
    let mut push = |item: &str| list.extend([if list.len() > 1 { "," } else { "" }, item]);
    for piece in pieces {
        let mut parts = json_text::parts(piece);
        let first = parts.next().filter(|_| piece.starts_with('['))?;
        let Some(second) = parts.next() else {
            push(first);
            continue;
        };
        let from = old.get_mut(first.parse::<usize>().ok()?..)?;
        if second.starts_with('{') {
            push(&apply_to_object(from.first_mut()?.take()?, second)?);
            continue;
        }
        for item in from.get_mut(..second.parse::<usize>().ok()?)? {
            push(item.take()?);
        }
    }
    Some(list + "]")
}
