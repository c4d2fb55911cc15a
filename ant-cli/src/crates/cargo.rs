//! Runs `cargo metadata` on a folder that is not trusted. It runs none of the folder's programs, writes nothing there,
//! and downloads nothing.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use cargo_metadata::{Metadata, MetadataCommand};

/// Describes the packages of the manifest's own workspace. This needs no lock file, and no download.
pub fn workspace(manifest: &Path) -> Result<Metadata, String> {
    metadata(manifest, &["--no-deps"])
}

/// Describes every package that the manifest leads to. This needs a current lock file, and every download.
pub fn resolved(manifest: &Path) -> Result<Metadata, String> {
    // A build downloads only the dependencies of its own platform.
    let version = output_of(cargo().arg("-vV"))?;
    let host =
        version.lines().find_map(|line| line.strip_prefix("host: ")).ok_or("Cargo did not name its host")?;
    // A module may be in a crate that a feature brings in.
    metadata(manifest, &["--all-features", "--filter-platform", host])
}

fn metadata(manifest: &Path, flags: &[&str]) -> Result<Metadata, String> {
    let mut command = cargo();
    command.args(["metadata", "--format-version=1", "--frozen", "--color=never"]).args(flags);
    let json = output_of(command.arg("--manifest-path").arg(manifest))?;
    MetadataCommand::parse(json).map_err(|cause| cause.to_string())
}

fn cargo() -> Command {
    let mut command = outside_the_folder(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Cargo would otherwise keep notes in the crate's `target` folder.
    command.env("CARGO_CACHE_RUSTC_INFO", "0").stdin(Stdio::null());
    command
}

/// Returns a command for one of Rust's tools that runs in the root folder, and installs no toolchain. Cargo and rustup
/// take their settings, which can name programs, from the working folder and all above it.
pub fn outside_the_folder(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(std::path::MAIN_SEPARATOR_STR).env("RUSTUP_AUTO_INSTALL", "0");
    command
}

fn output_of(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|cause| format!("cannot run Cargo: {cause}"))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!("Cargo says: {}", cause_in(&String::from_utf8_lossy(&output.stderr))))
    }
}

/// Puts Cargo's error and its causes on one line, without the warnings before them, its excerpts or its advice.
fn cause_in(stderr: &str) -> String {
    let error = stderr.split_once("error: ").map_or(stderr, |(_, error)| error);
    let is_excerpt = |line: &str| {
        line.trim_start_matches(|char: char| char.is_ascii_digit()).trim_start().starts_with('|')
    };
    let lines = error.lines().map(str::trim).take_while(|line| !line.starts_with("help:"));
    let lines = lines.filter(|line| !line.is_empty() && *line != "Caused by:" && !is_excerpt(line));
    lines.map(|line| line.trim_start_matches("--> ")).collect::<Vec<_>>().join(": ")
}
