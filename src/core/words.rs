//! Helps to word a sentence: lists of things, and small letters.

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

/// `str::to_lowercase`. The page's first Wasm module asks the browser, and so needs no Unicode tables.
pub(crate) fn lowercase(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    #[cfg(all(target_arch = "wasm32", not(feature = "full")))]
    return web_sys::js_sys::JsString::from(text).to_lower_case().into();
    #[cfg(any(not(target_arch = "wasm32"), feature = "full"))]
    text.to_lowercase()
}
