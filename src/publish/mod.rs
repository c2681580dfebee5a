//! The large documents, and the check that reads them all.

pub mod book;
pub mod evening;
pub mod findings;
pub mod reference;
pub mod site;
