//! Tools for people who write the ant language, as plain functions of text.
//!
//! Nothing here knows a protocol, or starts a thread or a process, so it also runs in a browser.

#![warn(missing_debug_implementations)]

pub mod embedded;
pub mod format;
