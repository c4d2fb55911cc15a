//! The ant language.
