//! The server's options.

/// How the server shares Rust files with rust-analyzer. Every option is off by default.
///
/// ```
/// let mut options = ant_lsp::Options::default();
/// options.rustfmt = true;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Formats the whole of a Rust file with rustfmt, and not only its macros.
    pub rustfmt: bool,
    /// Reports only the unsaved mistakes of a Rust file, for an editor that shows the rest from `cargo check`.
    pub beside_cargo_check: bool,
}
