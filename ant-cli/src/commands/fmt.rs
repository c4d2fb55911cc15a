//! `antsc fmt`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ant_core::MAX_SOURCE_BYTES;
use ant_ide::{disk, format};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::TextDiff;

use crate::diagnostics::{self, printable};
use crate::failure::{Failure, Result};
use crate::wording::counted;
use crate::{files, rust_file};

/// Lays out programs in the one standard style
///
/// In a Rust file it formats the inside of each ant! and ant_module!, and touches nothing else. A file with an
/// error of syntax is reported and left as it is. Tables are skipped.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc fmt colony.ant src/main.rs
  antsc fmt . --check
  antsc fmt - < colony.ant")]
pub struct Args {
    /// Programs, Rust files, and folders to search for both; `-` formats standard input to standard output
    #[arg(value_name = "FILE_OR_DIR", required = true, value_hint = clap::ValueHint::AnyPath)]
    files: Vec<PathBuf>,

    /// Changes nothing, but prints a diff and fails if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result {
    let (mut verdict, mut untidy) = (Ok(()), 0);
    for path in args.files.iter().flat_map(|path| sources_in(path)) {
        match path.and_then(|path| format_file(&path, args.check)) {
            Ok(differs) => untidy += usize::from(differs),
            Err(failure) => {
                failure.show();
                verdict = Err(Failure::Shown);
            }
        }
    }
    if args.check && untidy > 0 {
        return Err(Failure::new(format!("{} not formatted", counted(untidy, "file is", "files are"))));
    }
    verdict
}

/// A file itself, or the sources in a folder.
fn sources_in(path: &Path) -> Vec<Result<PathBuf>> {
    if files::is_standard(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let sources =
        disk::search(path, usize::MAX).filter(|found| found.as_deref().map_or(true, disk::is_source));
    sources.map(|found| found.map_err(|cause| Failure::cannot("search", path, cause))).collect()
}

/// Whether the file was not formatted yet.
fn format_file(path: &Path, only_check: bool) -> Result<bool> {
    let is_stream = files::is_standard(path) || !path.is_file();
    let name = if files::is_standard(path) { "<stdin>".to_owned() } else { path.display().to_string() };
    let bytes = read(path).map_err(|cause| Failure::cannot("read", path, cause))?;
    let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let (old, is_lossy) = encoding.decode_without_bom_handling(&bytes);
    let new =
        if rust_file::is_rust(path) { format::rust_file(&name, &old) } else { format::program(&name, &old) }?;
    let differs = new != old;
    if differs && is_lossy {
        let line = old.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
        let cause = format!("line {line} has bytes that are not {}; save the file as UTF-8", encoding.name());
        return Err(Failure::cannot("format", path, cause));
    }
    let new_bytes = if differs { encode(&new, encoding) } else { bytes.clone() };
    if only_check {
        files::print(&diff(&printable(&name), &old, &new))?;
    } else if is_stream {
        files::stream(|out| out.write_all(&new_bytes))?;
    } else if differs {
        disk::replace(path, &new_bytes).map_err(|cause| Failure::cannot("write", path, cause))?;
        diagnostics::status(format!("Formatted {name}"));
    }
    Ok(differs)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if files::is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    match reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)? {
        ..=MAX_SOURCE_BYTES => Ok(bytes),
        _ => Err(io::Error::other("it is larger than the limit of 16 MiB")),
    }
}

/// encoding_rs reads UTF-16, but does not write it.
fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}

/// The shortest diff can take quadratic time, so after a second it settles for a longer one.
fn diff(name: &str, old: &str, new: &str) -> String {
    TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_lines(old, new)
        .unified_diff()
        .header(name, name)
        .to_string()
}
