//! Reads and writes a `Document` as a share link, a document file, a page file or a stored draft.
//! `docs/reference/stored-forms.md` describes each form.
//!
//! A link is made in three steps. `pack` writes the document as short JSON, `payload` compresses
//! that and adds a checksum, and `address` joins it to the page's address. `find` does the reverse.
//!
//! `changes` and `parts` give the still shorter form that a course platform keeps.

mod address;
mod changes;
mod document;
mod edits;
mod find;
mod json_text;
mod pack;
mod page;
mod parts;
mod payload;
mod qr;

#[cfg(test)]
mod tests;

pub(crate) use address::{Form, SAFE_LENGTH, address};
pub(crate) use changes::{edits_between, with_edits};
pub(crate) use document::Document;
pub(crate) use find::{document_in_link, links_in};
pub(crate) use page::{document_in_page, file_in_page, page_with};
pub(crate) use parts::{FoundText, Packed, packed_in};
pub(crate) use qr::QrPicture;

/// All that a share link, a document file or a page file holds, or `None` for any other text.
#[cfg(any(feature = "cli", test))]
pub(crate) fn document_in(text: &str) -> Option<crate::core::diagnostic::Result<Document>> {
    if Document::is_file(text) {
        return Some(Document::from_json(text));
    }
    document_in_page(text).or_else(|| document_in_link(text))
}
