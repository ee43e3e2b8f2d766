//! Where a fault is: a path through a document, and the files or studies around that document.

use super::{field_names, quoted};

/// The way from the top of a document to one value, such as `sites[0].servers[1].max_w`.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Path {
    steps: Vec<Step>,
    /// The element that owns the value, such as `server "east"`.
    element: Option<String>,
    /// What the page calls the value, if that does not follow from its key alone.
    label: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
enum Step {
    /// A key of the file format. It may be compound, like `model.period_s`, if messages name it so.
    Field(String),
    /// A position in a list, from 0.
    Index(usize),
    /// A key that a person chose, such as an application's id in a placement.
    Id(String),
}

/// The lists whose elements the page counts from 1, each with the word for one element.
const NUMBERED_LISTS: [(&str, &str); 4] =
    [("links", "link"), ("events", "event"), ("recipes", "recipe"), ("apps", "application")];

impl Path {
    pub(crate) fn field(mut self, key: &str) -> Self {
        self.steps.push(Step::Field(key.into()));
        self
    }

    pub(crate) fn index(mut self, index: usize) -> Self {
        self.steps.push(Step::Index(index));
        self
    }

    pub(crate) fn id(mut self, id: &str) -> Self {
        self.steps.push(Step::Id(quoted(id)));
        self
    }

    /// Names the element that the path leads into, since a position alone is hard to find.
    pub(crate) fn of(mut self, element: String) -> Self {
        self.element = Some(element);
        self
    }

    /// Gives the value the label that it has in the page.
    pub(crate) fn labelled(mut self, label: &str) -> Self {
        self.label = Some(label.into());
        self
    }

    #[cfg(feature = "full")]
    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(crate) fn ends_in_list(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Index(_)))
    }

    /// The key of the innermost field.
    pub(super) fn key(&self) -> &str {
        for step in self.steps.iter().rev() {
            if let Step::Field(key) = step {
                return key;
            }
        }
        ""
    }

    /// What the page calls the field that the path ends in.
    pub(super) fn label(&self) -> Option<&str> {
        match (&self.label, self.steps.last()) {
            (Some(label), _) => Some(label),
            (None, Some(Step::Field(key))) => field_names::label_of(key),
            _ => None,
        }
    }

    /// Such as `sites[0].servers[1].max_w (server "east")`.
    fn in_file_words(&self) -> String {
        let mut text = String::new();
        for step in &self.steps {
            match step {
                Step::Field(key) if text.is_empty() => text += key,
                Step::Field(key) => text += &format!(".{key}"),
                Step::Index(index) => text += &format!("[{index}]"),
                Step::Id(id) => text += &format!("[{id}]"),
            }
        }
        match &self.element {
            Some(element) => format!("{text} ({element})"),
            None => text,
        }
    }

    /// Such as `Full power of server "east"`.
    fn in_page_words(&self) -> String {
        // The label of a pin is "Pinned to", and "Pinned to of spout" is no English.
        let label = self.label().filter(|_| self.key() != "server");
        match (label, self.owner_in_page()) {
            (Some(label), Some(owner)) => format!("{label} of {owner}"),
            (Some(label), None) => label.into(),
            (None, Some(mut owner)) => {
                if let Some(first) = owner.get_mut(..1) {
                    first.make_ascii_uppercase();
                }
                owner
            }
            (None, None) => self.in_file_words(),
        }
    }

    /// The element by its name, or else by its number.
    fn owner_in_page(&self) -> Option<String> {
        let numbered = self.steps.windows(2).find_map(|pair| {
            let [Step::Field(list), Step::Index(index)] = pair else { return None };
            let (_, noun) = NUMBERED_LISTS.iter().find(|(key, _)| key == list)?;
            Some((*noun, index + 1))
        });
        match (numbered, &self.element) {
            // An event has no name, and its description alone may fit several.
            (Some(("event", number)), Some(element)) => Some(format!("event {number} ({element})")),
            (_, Some(element)) => Some(element.clone()),
            (Some((noun, number)), None) => Some(format!("{noun} {number}")),
            (None, None) => None,
        }
    }
}

/// A field at the top of a document, or a description such as `line 4` where a file has no fields.
impl From<&str> for Path {
    fn from(key: &str) -> Self {
        Self::default().field(key)
    }
}

impl From<&String> for Path {
    fn from(key: &String) -> Self {
        key.as_str().into()
    }
}

/// All that is known of where a fault is.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Location {
    /// What the document is part of, such as a file's name. Each is followed by a comma.
    pub context: String,
    /// What the page says in place of all the rest, such as the point of a sweep.
    pub page_place: Option<String>,
    /// The line and the column in a JSON text.
    pub position: Option<(usize, usize)>,
    pub path: Path,
}

impl Location {
    pub(super) fn in_file_words(&self) -> String {
        let context = &self.context;
        let path = self.path.in_file_words();
        match self.position {
            None => format!("{context}{path}"),
            Some((line, column)) if path.is_empty() => {
                format!("{context}line {line}, column {column}")
            }
            Some((line, column)) => format!("{context}line {line}, column {column} ({path})"),
        }
    }

    pub(super) fn in_page_words(&self) -> String {
        match &self.page_place {
            Some(place) => place.clone(),
            None => format!("{}{}", self.context, self.path.in_page_words()),
        }
    }

    /// Puts `source` in front, unless it is already the outermost thing that the place names.
    pub(super) fn put_within(&mut self, source: &str) {
        let prefix = format!("{source}, ");
        let place = self.in_file_words();
        if place != source && !place.starts_with(&prefix) {
            self.context.insert_str(0, &prefix);
        }
    }
}
