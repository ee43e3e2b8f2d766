//! Reads OpenDocument spreadsheets. The workbook library gives neither their merged cells nor what
//! their cells show, so this reads their XML itself.

use super::sheet::CellType;
use super::workbook::{
    Content, Sheets, check_size, count, shown_duration, shown_number, uncalculated,
};
use crate::core::diagnostic::Result;
use crate::core::keyed::inserted;
use crate::core::units::Unit;
use crate::io::formats::syntax::xml::{child, is};
use jiff::SignedDuration;
use roxmltree::Node;
use std::collections::BTreeSet;

pub(super) fn read(root: Node, sheets: &mut Sheets) -> Result<()> {
    let is_hiding = |style: &Node| {
        child(*style, "table-properties").and_then(|it| attribute(it, "display")) == Some("false")
    };
    let hiding: BTreeSet<_> =
        inserted(root.descendants().filter(is_hiding).filter_map(|it| attribute(it, "name")));
    let scales_numbers = root.descendants().any(|it| attribute(it, "display-factor").is_some());
    for table in root
        .descendants()
        .filter(|it| is(*it, "table") && it.parent().is_some_and(|it| is(it, "spreadsheet")))
    {
        let mut merges = Vec::new();
        let mut top = 0usize;
        for row in table.descendants().filter(|it| is(*it, "table-row")) {
            let bottom = top.saturating_add(count(row, "number-rows-repeated"));
            let mut left = 0usize;
            for cell in row.children().filter(Node::is_element) {
                let right = left.saturating_add(count(cell, "number-columns-repeated"));
                let content = content(cell, (top, left), scales_numbers)?;
                // A file can repeat an empty cell a billion times in a few bytes.
                if !content.0.is_empty() && left < right {
                    for row in top..bottom {
                        for column in left..right {
                            sheets.put((row, column), content.clone())?;
                        }
                    }
                }
                let down = count(cell, "number-rows-spanned").saturating_sub(1);
                let across = count(cell, "number-columns-spanned").saturating_sub(1);
                if down > 0 || across > 0 {
                    let last = (top.saturating_add(down), left.saturating_add(across));
                    merges.push([(top, left), last]);
                }
                left = right;
            }
            top = bottom;
        }
        merges.into_iter().try_for_each(|[first, last]| sheets.merge(first, last))?;
        let is_hidden = attribute(table, "style-name").is_some_and(|it| hiding.contains(it));
        sheets.close(attribute(table, "name").unwrap_or_default().into(), is_hidden)?;
    }
    Ok(())
}

/// An element's attribute, in any namespace.
fn attribute<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.attributes().find(|it| it.name() == name).map(|it| it.value())
}

/// Reads one cell. The number that it shows is compared with its value only if some format of the
/// workbook `scales_numbers`, because otherwise the point in "1.000" just groups digits.
fn content(cell: Node, position: (usize, usize), scales_numbers: bool) -> Result<Content> {
    let mut shown = String::new();
    for part in cell.children().filter(|it| is(*it, "p")).flat_map(|it| it.descendants()) {
        let spaces = if is(part, "s") { count(part, "c") } else { usize::from(is(part, "p")) };
        check_size(shown.len().saturating_add(spaces))?;
        shown += &" ".repeat(spaces);
        shown += if part.is_text() { part.text().unwrap_or("") } else { "" };
    }
    let value =
        attribute(cell, "value").and_then(|it| it.parse::<f64>().ok()).filter(|it| it.is_finite());
    let time = attribute(cell, "time-value").and_then(|it| it.parse::<SignedDuration>().ok());
    Ok(match (attribute(cell, "value-type"), value, time) {
        (None, ..) if attribute(cell, "formula").is_some() => uncalculated(position),
        (Some("percentage"), Some(value), _) => shown_number(value, "%", 0),
        (Some("float" | "currency"), Some(value), _) => {
            let digits = shown.trim_end_matches(|it: char| !it.is_ascii_digit());
            let suffix = &shown[digits.len()..];
            let ratio = Unit::Plain.parse(digits).map_or(1.0, |it| value / it);
            let thousands = if scales_numbers && ratio.is_finite() && !suffix.trim().is_empty() {
                (libm::log10(ratio) / 3.0).round() as i32
            } else {
                0
            };
            let value = if suffix.trim() == "%" { value / 100.0 } else { value };
            shown_number(value, suffix, thousands)
        }
        (_, _, Some(time)) => shown_duration(time.as_secs_f64()),
        _ => (attribute(cell, "date-value").unwrap_or(shown.trim()).into(), CellType::Text),
    })
}

#[test]
fn a_point_groups_digits_unless_a_format_scales_numbers() {
    let read = |shown: &str, scales_numbers| {
        let cell = format!(r#"<cell value-type="float" value="1000"><p>{shown}</p></cell>"#);
        let document = roxmltree::Document::parse(&cell).unwrap();
        content(document.root_element(), (0, 0), scales_numbers).unwrap().0
    };
    assert_eq!(read("1.000 Mbit/s", false), "1000 Mbit/s");
    assert_eq!(read("1.000 Gbit/s", true), "1 Gbit/s");
}
