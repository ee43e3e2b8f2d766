//! Decodes a file's bytes to text, whatever their encoding, and removes what copying adds.

use crate::core::diagnostic::{Error, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use std::borrow::Cow;

/// Files that people open by mistake. Each row has their first bytes, what they are, and a remedy.
const NOT_TEXT: [(&[u8], &str, &str); 8] = [
    (b"PK\x03\x04", "a zip archive or a workbook", "Unpack it, or save the sheet as CSV."),
    (
        b"\xd0\xcf\x11\xe0",
        "an .xls workbook, or one with a password",
        "Save the sheet as CSV, or copy its cells.",
    ),
    (b"\x1f\x8b", "compressed with gzip", "Unpack it first."),
    (b"\x89PNG", "a picture", "Use the file that the picture was drawn from."),
    (b"\xff\xd8\xff", "a picture", "Use the file that the picture was drawn from."),
    (b"%PDF-", "a PDF document", "Use the file that it was made from."),
    (b"\xff\xfe\0\0", "in UTF-32", "Save it as UTF-8."),
    (b"\0\0\xfe\xff", "in UTF-32", "Save it as UTF-8."),
];

/// Enough of a file, from its first byte that is not ASCII, to tell its encoding by.
const SAMPLE_BYTES: usize = 16_384;

/// A code fence further down than this many bytes is part of the file.
const MAX_INTRODUCTION_LENGTH: usize = 500;

/// Decodes a file. Text in UTF-8 is borrowed, and not copied.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_with_encoding(bytes).map(|(text, _)| text)
}

/// Does what `decode` does, and also names the encoding if it is not Unicode, since that is a
/// guess.
pub(super) fn decode_with_encoding(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<&'static str>)> {
    if let Some((_, what, remedy)) = NOT_TEXT.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Err(Error::new("not-text", "the input", format!("It is {what}."), *remedy));
    }
    let (text, encoding, damaged) = match std::str::from_utf8(bytes) {
        // Editors save a file anew and leave its XML declaration, so valid UTF-8 is taken as that.
        Ok(text) => (text.strip_prefix('\u{feff}').unwrap_or(text).into(), UTF_8, false),
        // A byte-order mark overrides the encoding that `decode` is called on.
        Err(_) => declared_in_xml(bytes).unwrap_or_else(|| detected(bytes)).decode(bytes),
    };
    if text.chars().take(2).any(|it| it == '\0') {
        let cause = "It is no text, or UTF-16 without a byte-order mark.";
        return Err(Error::new("not-text", "the input", cause, "Save it as UTF-8."));
    }
    let is_unicode = encoding.output_encoding() == UTF_8;
    if damaged && is_unicode {
        let line = line_at(&text, text.find('\u{fffd}').unwrap_or(0));
        let cause = format!("The file starts as {}, but is damaged here.", encoding.name());
        return Err(Error::new("not-text", format!("line {line}"), cause, "Save it as UTF-8."));
    }
    Ok((text, (!is_unicode).then(|| encoding.name())))
}

fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.get(..bytes.len().min(200))?;
    let Ok(Event::Decl(xml)) = quick_xml::Reader::from_reader(start).read_event() else {
        return None;
    };
    xml.encoder().filter(|it| it.output_encoding() != UTF_8)
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // A few names are little to go by, so Western Europe's encoding gets the benefit of the doubt.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// The text as the readers expect it: with `\n` line ends, and without a code fence around it.
pub(super) fn normalised(text: &str) -> String {
    without_wrapping(&with_unix_lines(text)).into_owned()
}

fn with_unix_lines(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}

/// Blanks out what surrounds text that was copied from a chat or a web page: everything outside its
/// one code fence, and `//` comments above JSON. The lines keep their numbers.
fn without_wrapping(text: &str) -> Cow<'_, str> {
    let starts = std::iter::once(0).chain(text.match_indices("\n```").map(|it| it.0 + 1));
    let fences: Vec<usize> = starts.filter(|&at| text[at..].starts_with("```")).take(3).collect();
    let (start, end) = match fences[..] {
        [open, close] if open < MAX_INTRODUCTION_LENGTH => (open, close),
        [open] if text[..open].trim().is_empty() => (open, text.len()),
        _ => (0, text.len()),
    };
    let lines = || text[start..end].split_inclusive('\n');
    let is_wrapping = |line: &str| line.trim().is_empty() || line.starts_with("```");
    let is_comment = |line: &&str| is_wrapping(line) || line.starts_with("//");
    let above_json =
        lines().find(|it| !is_comment(it)).is_some_and(|it| it.starts_with(['{', '[']));
    let before = lines().take_while(|it| is_wrapping(it) || (above_json && is_comment(it)));
    let (before, rest) = text[..end].split_at(start + before.map(str::len).sum::<usize>());
    if before.trim().is_empty() {
        return text.into();
    }
    (before.matches('\n').collect::<String>() + rest).into()
}

/// The line, counted from 1, that holds this byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "name,€\nZürich,1\n";
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            b"name,\x80\nZ\xfcrich,1\n".to_vec(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text, "{bytes:?}");
        }
        assert!(matches!(decode(text.as_bytes()), Ok(Cow::Borrowed(_))));
    }

    #[test]
    fn a_few_names_in_an_old_encoding_keep_their_letters() {
        let western = [
            "Zürich",
            "Åre",
            "São Paulo",
            "Tromsø",
            "Nîmes",
            "Þórshöfn",
            "Coruña",
            "Gießen",
            "5 µs",
            "3°",
            "£",
            "it’s",
            "Ærø",
            "È",
        ];
        let others = [
            (encoding_rs::SHIFT_JIS, "東京,横浜\nさいたま,大阪"),
            (encoding_rs::WINDOWS_1251, "Москва,Самара\nКазань,Пермь"),
        ];
        for (encoding, names) in
            western.map(|it| (encoding_rs::WINDOWS_1252, it)).into_iter().chain(others)
        {
            let text = format!("from,to\n{names},x\n");
            assert_eq!(decode(&encoding.encode(&text).0).unwrap(), text);
        }
    }

    #[test]
    fn xml_may_declare_another_encoding() {
        let text = decode(b"<?xml version='1.0' encoding='ISO-8859-2'?><a>\xa3\xf3d\xbc</a>");
        assert!(text.unwrap().contains("Łódź"));
    }

    #[test]
    fn what_is_no_text_is_named() {
        assert!(decode(b"PK\x03\x04...").unwrap_err().to_string().contains("save the sheet"));
        assert!(decode(b"a\0,\0b\0").unwrap_err().to_string().contains("UTF-16 without"));
        assert!(decode(b"\xef\xbb\xbfa\nb\xff").unwrap_err().to_string().starts_with("line 2"));
    }
}
