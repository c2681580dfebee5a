//! Works out each element's style: its parent's text style, then its tag's, its column's, its classes' and its own.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::mistake::{MarkupError, MarkupResult};
use super::style::Style;
use super::theme::Theme;

/// Attributes that say what an element is or holds, rather than how it looks.
fn is_content(attribute: &str) -> bool {
    matches!(
        attribute,
        "field"
            | "id"
            | "href"
            | "bookmark"
            | "level"
            | "running-head"
            | "count"
            | "size"
            | "group"
            | "numbered"
            | "viewBox"
            | "src"
    )
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct StyleId(u32);

/// A batch repeats the same few elements, so each is resolved once.
pub struct Cascade<'t> {
    pub theme: &'t Theme,
    styles: Vec<Style>,
    resolved: FxHashMap<Box<[u8]>, StyleId>,
    key: Vec<u8>,
}

impl<'t> Cascade<'t> {
    pub fn new(theme: &'t Theme) -> Self {
        Self { theme, styles: vec![Style::default()], resolved: FxHashMap::default(), key: Vec::new() }
    }

    pub fn resolve(&mut self, node: Node, parent: StyleId, column: Option<Node>) -> MarkupResult<StyleId> {
        let tag = node.tag_name().name();
        let looks = || {
            column.into_iter().chain([node]).flat_map(|node| node.attributes().map(move |attribute| (node, attribute)))
        };
        self.start_key(parent, tag);
        // As written, which is quicker than attribute by attribute.
        let markup = node.document().input_text().as_bytes();
        self.key.extend_from_slice(column.map_or(&[], |column| &markup[column.range()]));
        for attribute in node.attributes().filter(|attribute| !is_content(attribute.name())) {
            self.key.extend_from_slice(&markup[attribute.range()]);
        }
        if let Some(&id) = self.resolved.get(self.key.as_slice()) {
            return Ok(id);
        }
        let mut style = Style { text: self[parent].text, ..Style::default() };
        if self.theme.has_style(tag) {
            self.theme.apply(tag, &mut style).map_err(|found| MarkupError::at(node, found))?;
        }
        for (owner, attribute) in looks().filter(|(_, attribute)| !is_content(attribute.name())) {
            let applied = match attribute.name() {
                "class" => {
                    attribute.value().split_whitespace().try_for_each(|class| self.theme.apply(class, &mut style))
                }
                property => style.set(property, attribute.value(), &self.theme.palette),
            };
            applied.map_err(|found| MarkupError::at(owner, found))?;
        }
        Ok(self.remember(style))
    }

    /// The style of text that stands loose inside `parent`.
    pub fn text_only(&mut self, parent: StyleId) -> StyleId {
        self.start_key(parent, "");
        let known = self.resolved.get(self.key.as_slice()).copied();
        known.unwrap_or_else(|| self.remember(Style { text: self[parent].text, ..Style::default() }))
    }

    fn start_key(&mut self, parent: StyleId, tag: &str) {
        self.key.clear();
        self.key.extend_from_slice(&parent.0.to_le_bytes());
        self.key.extend_from_slice(tag.as_bytes());
        self.key.push(0);
    }

    fn remember(&mut self, style: Style) -> StyleId {
        let id = StyleId(self.styles.len() as u32);
        self.styles.push(style);
        self.resolved.insert(self.key.as_slice().into(), id);
        id
    }
}

impl std::ops::Index<StyleId> for Cascade<'_> {
    type Output = Style;

    fn index(&self, id: StyleId) -> &Style {
        &self.styles[id.0 as usize]
    }
}
