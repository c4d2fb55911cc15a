//! The editor's queries, on texts with cursor marks.

mod any_text;
mod completion;
mod costs;
mod diagnostics;
mod fixture;
mod hover;
mod navigation;
mod rename;
mod signature;
mod structure;
