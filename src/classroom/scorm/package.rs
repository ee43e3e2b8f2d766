//! Makes a SCORM 1.2 package: a zip archive of the single file, with the handouts in it, and of a
//! manifest that lists each exercise as a sharable content object (SCO). A platform keeps a score
//! and 4,096 characters for each SCO.

use crate::classroom::{Assignment, course};
use crate::core::checksum::CRC32;
use crate::core::diagnostic::{Result, catalogue};
use crate::core::json;
use crate::io::share::{self, Document};
use std::io::{Cursor, Write};

const PAGE: &str = "index.html";
/// The schema's limit on the characters of a title.
const MAX_TITLE_LENGTH: usize = 200;
/// The page is mostly base64, on which the higher levels take far longer and gain little.
const COMPRESSION_LEVEL: i64 = 2;

pub(crate) struct Package {
    id: String,
    title: String,
    assignments: Vec<Assignment>,
}

impl Package {
    /// Takes from a teacher's copy only what its handout has.
    pub(crate) fn of_exercise(copy: &Document) -> Result<Self> {
        let assignment = Assignment::of(copy)?;
        let id = assignment.exercise.id.clone();
        Ok(Self { id, title: assignment.exercise.title.clone(), assignments: vec![assignment] })
    }

    pub(crate) fn of_course() -> Result<Self> {
        let assignments = course()?.iter().map(Assignment::of).collect::<Result<_>>()?;
        Ok(Self { id: "course".into(), title: "A course in placing streams".into(), assignments })
    }

    /// The archive. `page` is the single file, and whatever document it holds is left out.
    pub(crate) fn zip(&self, page: &str) -> Result<Vec<u8>> {
        let files = self.files(page)?;
        let options =
            zip::write::SimpleFileOptions::default().compression_level(Some(COMPRESSION_LEVEL));
        let archive = || -> zip::result::ZipResult<Vec<u8>> {
            let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (path, text) in &files {
                writer.start_file(path, options)?;
                writer.write_all(text.as_bytes())?;
            }
            Ok(writer.finish()?.into_inner())
        };
        Ok(archive().expect("the paths differ, and memory takes every write"))
    }

    fn files(&self, page: &str) -> Result<Vec<(String, String)>> {
        let handouts: Vec<Document> = self.assignments.iter().map(Assignment::handout).collect();
        let contents = format!(r#"{{"scorm":1,"handouts":{}}}"#, json::compact(&handouts));
        let page = share::page_with(page, &contents);
        let page = page.ok_or_else(|| catalogue::not_the_single_file().error_at("the page"))?;
        let mut files = vec![("imsmanifest.xml".into(), self.manifest()), (PAGE.into(), page)];
        if self.assignments.len() > 1 {
            let numbers = 1..=self.assignments.len();
            files.extend(numbers.map(|number| (self.launch_file(number), redirection(number))));
        }
        Ok(files)
    }

    fn launch_file(&self, number: usize) -> String {
        if self.assignments.len() == 1 { PAGE.into() } else { format!("lesson-{number}.html") }
    }

    /// It sets no mastery score, by which a platform would fail, and so end, an unfinished attempt.
    fn manifest(&self) -> String {
        let is_course = self.assignments.len() > 1;
        let mut items = String::new();
        let mut resources = String::new();
        for (Assignment { exercise, .. }, number) in self.assignments.iter().zip(1..) {
            let id = identifier(&exercise.id);
            let prefix = if is_course { format!("{number}. ") } else { String::new() };
            let title = xml_title(&(prefix + &exercise.title));
            let file = self.launch_file(number);
            let dependency = if is_course { r#"<dependency identifierref="page"/>"# } else { "" };
            items += &format!(
                r#"
      <item identifier="item-{id}" identifierref="sco-{id}"><title>{title}</title></item>"#
            );
            resources += &format!(
                r#"
    <resource identifier="sco-{id}" type="webcontent" adlcp:scormtype="sco" href="{file}">
      <file href="{file}"/>{dependency}
    </resource>"#
            );
        }
        if is_course {
            resources += &format!(
                r#"
    <resource identifier="page" type="webcontent" adlcp:scormtype="asset">
      <file href="{PAGE}"/>
    </resource>"#
            );
        }
        let id = identifier(&self.id);
        let title = xml_title(&self.title);
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="edgewater-{id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="exercises">
    <organization identifier="exercises">
      <title>{title}</title>{items}
    </organization>
  </organizations>
  <resources>{resources}
  </resources>
</manifest>
"#
        )
    }
}

/// It depends only on the exercise's id, since a platform keeps students' work over a new upload
/// only for the identifiers that stay.
fn identifier(id: &str) -> String {
    format!("{:08x}", CRC32.checksum(id.as_bytes()))
}

/// XML has no way to write most control characters.
fn xml_title(title: &str) -> String {
    let is_allowed = |it: &char| !it.is_control() && !matches!(it, '\u{fffe}' | '\u{ffff}');
    let title: String = title.chars().filter(is_allowed).take(MAX_TITLE_LENGTH).collect();
    let title = Some(title.trim()).filter(|it| !it.is_empty()).unwrap_or("Untitled exercise");
    html_escape::encode_text(title).into()
}

/// A lesson's own file. The lesson's number goes after `#`, so that a browser downloads the large
/// page once for all lessons.
fn redirection(number: usize) -> String {
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Edgewater</title>\n\
         <script>location.replace(\"{PAGE}\" + location.search + \"#{number}\");</script>\n"
    )
}
