//! The calls by which scenarios enter and leave the page: links, drafts, hosted files, the npm
//! package and course platforms.

mod hosted;
mod links;
mod loading;
mod making;
pub(super) mod package;
mod scorm;

use super::{Dispatch, Session};
use crate::core::diagnostic::Result;

/// The calls that only the `full` Wasm module has.
const FULL_ONLY: &[Dispatch] =
    &[hosted::dispatch, loading::dispatch, making::dispatch, package::dispatch, scorm::dispatch];

pub(super) fn dispatch(session: &mut Session, call: &str, request: &str) -> Option<Result<String>> {
    let others = if cfg!(feature = "full") { FULL_ONLY } else { &[] };
    links::dispatch(session, call, request)
        .or_else(|| others.iter().find_map(|dispatch| dispatch(session, call, request)))
}
