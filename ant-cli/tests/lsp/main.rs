//! `antsc lsp` as an editor meets it. What each query answers is tested in `ant-ide`.

mod client;
mod disk;
mod editor;
mod features;
mod protocol;
