//! Formats a whole Rust file, for an editor that lets only one server format it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use ant_ide::cargo::{edition_of, isolated_command};
use ant_ide::{format, line_edits};
use gen_lsp_types::{Position, Range, TextEdit};

/// How long the search for the shortest diff may take.
const DIFF_TIMEOUT: Duration = Duration::from_secs(1);

/// Returns the edits that format the Rust code with rustfmt, and then the programs in its macros.
pub fn format_with_macros(file: &Path, text: &str) -> io::Result<Vec<TextEdit>> {
    // rustfmt does not keep the line ends of its standard input.
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let rust = rustfmt(file, text)?.replace("\r\n", "\n").replace('\n', line_end);
    // A syntax error in a macro is already shown as a diagnostic, and is no reason to leave the Rust unformatted.
    let formatted = format::rust_file(&file.display().to_string(), &rust).unwrap_or(rust);

    let line_start = |line: usize| Position::new(line as u32, 0);
    let edits = line_edits(text, &formatted, Some(Instant::now() + DIFF_TIMEOUT)).into_iter().map(|edit| {
        TextEdit::new(Range::new(line_start(edit.lines.start), line_start(edit.lines.end)), edit.text)
    });
    Ok(edits.collect())
}

fn rustfmt(file: &Path, text: &str) -> io::Result<String> {
    let mut command = isolated_command("rustfmt");
    if let Some(config) = nearest_config(file) {
        command.arg("--config-path").arg(config);
    }
    // The edition decides rustfmt's syntax and style, and rustfmt does not look it up.
    if let Some(edition) = edition_of(file)? {
        command.args(["--edition", edition]);
    }
    let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // rustfmt reads all of its input before it writes, so neither side can block for ever on a full pipe.
    let written = process.stdin.take().expect("the input is piped").write_all(text.as_bytes());
    let output = process.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    written?;
    String::from_utf8(output.stdout).map_err(io::Error::other)
}

fn nearest_config(file: &Path) -> Option<PathBuf> {
    let folders = file.ancestors().filter(|folder| folder.has_root());
    let mut candidates =
        folders.flat_map(|folder| [folder.join(".rustfmt.toml"), folder.join("rustfmt.toml")]);
    candidates.find(|path| path.is_file())
}
