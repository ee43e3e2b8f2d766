//! Exercises in a course platform, by the standard SCORM 1.2. See `docs/guide/course-platforms.md`.
//!
//! - `package` makes the archive that a teacher uploads.
//! - `record` is a student's work in the short form that a platform can keep.
//! - `resume` opens that work again, and `report` says which values the platform is given.
//! - `marking` turns the records in a platform's report into hand-ins.
//!
//! The page only passes values between these and the platform.

mod marking;
mod package;
mod record;
mod report;
mod resume;

#[cfg(test)]
mod tests;

pub(super) use marking::hand_ins_in;
pub(crate) use package::Package;
pub(crate) use record::{JudgedDraft, Record};
pub(crate) use report::{PlatformReport, PlatformState};
pub(crate) use resume::Resumed;
