//! Nested bookmarks.

use lopdf::{Dictionary, Document, ObjectId, dictionary};

use super::objects::PageIndex;
use crate::print::pages::Bookmark;

pub fn write(pdf: &mut Document, bookmarks: &[Bookmark], index: &PageIndex) -> Option<ObjectId> {
    let root = (!bookmarks.is_empty()).then(|| pdf.new_object_id())?;
    let mut entry = dictionary! { "Type" => "Outlines" };
    let count = adopt(pdf, root, &mut entry, bookmarks, index);
    entry.set("Count", count);
    pdf.set_object(root, entry);
    Some(root)
}

/// Writes `bookmarks` under `parent`, each with the deeper ones that follow it, and returns the number of children.
fn adopt(
    pdf: &mut Document,
    parent: ObjectId,
    parent_entry: &mut Dictionary,
    mut bookmarks: &[Bookmark],
    index: &PageIndex,
) -> i64 {
    let mut children = Vec::new();
    while let Some((first, rest)) = bookmarks.split_first() {
        let (below, after) = rest.split_at(rest.iter().take_while(|next| next.level > first.level).count());
        children.push((pdf.new_object_id(), first, below));
        bookmarks = after;
    }
    for (at, &(id, bookmark, below)) in children.iter().enumerate() {
        let mut entry = dictionary! { "Title" => lopdf::text_string(&bookmark.title), "Parent" => parent, "Dest" => index.destination(bookmark.destination) };
        match at.checked_sub(1) {
            Some(before) => entry.set("Prev", children[before].0),
            None => parent_entry.set("First", id),
        }
        match children.get(at + 1) {
            Some(next) => entry.set("Next", next.0),
            None => parent_entry.set("Last", id),
        }
        if !below.is_empty() {
            // A negative count shows the entry closed.
            let count = adopt(pdf, id, &mut entry, below, index);
            entry.set("Count", -count);
        }
        pdf.set_object(id, entry);
    }
    children.len() as i64
}
