use roxmltree::Node;

use crate::base::diagnostic::Diagnostic;

/// A mistake at a byte offset in rendered markup. The caller knows which template wrote it.
#[derive(Debug)]
pub struct MarkupError {
    pub offset: usize,
    pub found: Diagnostic,
}

impl MarkupError {
    pub(super) fn at(node: Node, found: Diagnostic) -> Self {
        Self { offset: node.range().start, found }
    }
}

pub type MarkupResult<T> = std::result::Result<T, MarkupError>;
