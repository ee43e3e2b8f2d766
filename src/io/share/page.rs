//! Reads and writes a page file, which is the whole page as one HTML file with a document in its head.

use super::Document;
use crate::core::diagnostic::Result;

/// The tag before the document. The page escapes each `<` in the document, so the next one ends it.
const OPENING_TAG: &str = r#"<script type="application/json" id="edgewater-document">"#;

/// The text of the document file in a page file. The page as it is built holds none.
pub(crate) fn file_in_page(text: &str) -> Option<&str> {
    let head = text.split("</head>").next()?;
    let (_, rest) = head.split_once(OPENING_TAG)?;
    rest.split('<').next().filter(|file| !file.is_empty())
}

pub(crate) fn document_in_page(text: &str) -> Option<Result<Document>> {
    file_in_page(text).map(Document::from_json)
}

/// The page with this JSON in place of its document, or `None` if it has no place for one.
pub(crate) fn page_with(page: &str, json: &str) -> Option<String> {
    let (before, rest) = page.split_once(OPENING_TAG)?;
    let after = &rest[rest.find('<')?..];
    Some([before, OPENING_TAG, &json.replace('<', "\\u003c"), after].concat())
}
