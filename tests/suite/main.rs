//! One binary for all the tests, with a module for each feature.

mod campaign;
mod classic;
mod docs;
mod edits;
mod elric;
mod fight;
mod formats;
mod house_rules;
mod leaks;
mod limits;
mod notes;
mod odds;
mod options;
mod pdf;
mod prep;
mod printing;
mod properties;
mod resolve;
mod saved;
mod secrets;
mod serve;
mod site;
mod support;
mod tables;
mod things;
mod typed;
