//! Writes a list of things as a part of a sentence.

/// `a`, `a and b`, `a, b and c`; a long list ends with a count of the rest.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 8;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST {
        let rest = items.drain(MOST - 1..).count();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, before)) if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}
