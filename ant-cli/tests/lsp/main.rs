//! `antsc lsp` as an editor meets it. What each query answers is tested in `ant-ide`.

mod beside_rust_analyzer;
mod client;
mod disk;
mod editor;
mod features;
mod protocol;
#[cfg(unix)] // Its Cargo is a shell script that waits at a named pipe.
mod slow_cargo;
mod test_blocks;
