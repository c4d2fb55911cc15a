//! Formats a whole Rust file, for an editor that lets only one server format it.

use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use ant_ide::format;
use cargo_metadata::Edition;
use lsp_types::{Position, Range, TextEdit};
use similar::{DiffTag, TextDiff};

use crate::crates::cargo::{outside_the_folder, workspace};
use crate::crates::manifest_of;

/// The edits that format the Rust with rustfmt, and then the macros.
pub fn format_with_macros(file: &Path, text: &str) -> io::Result<Vec<TextEdit>> {
    // rustfmt does not keep the line ends of its standard input.
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let rust = rustfmt(file, text)?.replace("\r\n", "\n").replace('\n', line_end);
    // An error of syntax in a macro is shown already, and is no reason to leave the Rust untidy.
    let both = format::rust_file(&file.display().to_string(), &rust).unwrap_or(rust);
    Ok(line_edits(text, &both))
}

fn rustfmt(file: &Path, text: &str) -> io::Result<String> {
    let mut command = outside_the_folder("rustfmt");
    let settings =
        file.ancestors().flat_map(|folder| [".rustfmt.toml", "rustfmt.toml"].map(|name| folder.join(name)));
    if let Some(settings) = settings.filter(|path| path.has_root()).find(|path| path.is_file()) {
        command.arg("--config-path").arg(settings);
    }
    if let Some(edition) = edition(file)? {
        command.args(["--edition", edition.as_str()]);
    }
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // rustfmt reads all of its input before it writes, so neither side can wait for ever on a full pipe.
    let written = process.stdin.take().expect("the input is piped").write_all(text.as_bytes());
    let output = process.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    written?;
    String::from_utf8(output.stdout).map_err(io::Error::other)
}

/// The edition of the file's package. It decides rustfmt's syntax and style, and rustfmt does not look it up.
fn edition(file: &Path) -> io::Result<Option<Edition>> {
    let Some(manifest) = manifest_of(file) else { return Ok(None) };
    let metadata = workspace(&manifest).map_err(io::Error::other)?;
    let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
    Ok(package.map(|package| package.edition))
}

/// Edits of whole lines, so that the lines that are right already keep their marks and cursors.
fn line_edits(old: &str, new: &str) -> Vec<TextEdit> {
    // The shortest diff can take quadratic time, so after a second it settles for a longer one.
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    let line_start = |line: usize| Position::new(line as u32, 0);
    let changes = diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal);
    let edits = changes.map(|change| {
        let lines = change.old_range();
        let text = change.new_range().filter_map(|line| diff.new_slice(line)).collect();
        TextEdit::new(Range::new(line_start(lines.start), line_start(lines.end)), text)
    });
    edits.collect()
}
