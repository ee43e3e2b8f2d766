//! The calls that make a SCORM package, and those of a page that runs in a course platform. A
//! record passes as its text, which is empty until the student has done something.

use crate::bindings::calls::Session;
use crate::classroom::scorm::{
    JudgedDraft, Package, PlatformReport, PlatformState, Record, Resumed,
};
use crate::core::diagnostic::Result;
use crate::io::share::Document as SharedDocument;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

calls! {
    scorm_package(Option<SharedDocument>) -> String;
    scorm_resume(ResumeRequest) -> Resumed;
    scorm_record(RecordRequest) -> String;
    scorm_report(ReportRequest) -> PlatformReport;
}

/// The archive of an exercise or, without one, of the course, in base64. The single file comes with
/// the call.
fn scorm_package(session: &mut Session, exercise: Option<SharedDocument>) -> Result<String> {
    let package = exercise.as_ref().map_or_else(Package::of_course, Package::of_exercise)?;
    Ok(BASE64_STANDARD.encode(package.zip(&String::from_utf8_lossy(&session.bytes))?))
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ResumeRequest {
    handout: SharedDocument,
    platform: PlatformState,
    /// A record that the platform may lack.
    unsent: String,
    wants_best: bool,
}

fn scorm_resume(_: &mut Session, request: ResumeRequest) -> Result<Resumed> {
    Resumed::new(&request.handout, &request.platform, &request.unsent, request.wants_best)
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct RecordRequest {
    record: String,
    draft: SharedDocument,
    judged: Option<JudgedDraft>,
    /// The time, in seconds since 1970.
    now: u32,
}

fn scorm_record(_: &mut Session, request: RecordRequest) -> Result<String> {
    let RecordRequest { record, draft, judged, now } = request;
    Ok(Record::after_change(Record::from_text(&record)?, &draft, judged.as_ref(), now)?.to_text())
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct ReportRequest {
    platform: PlatformState,
    record: String,
    is_handed_in: bool,
    /// How long this session has lasted.
    seconds: u32,
}

fn scorm_report(_: &mut Session, request: ReportRequest) -> Result<PlatformReport> {
    let record = Record::from_text(&request.record)?;
    Ok(request.platform.report(record.as_ref(), request.is_handed_in, request.seconds))
}
