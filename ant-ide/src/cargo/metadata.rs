//! Runs `cargo metadata` safely on a folder that is not trusted.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Metadata, MetadataCommand};

/// Returns the nearest `Cargo.toml` above a file. A path without a root has none.
pub fn manifest_of(file: &Path) -> Option<PathBuf> {
    let folders = file.ancestors().filter(|folder| folder.has_root());
    folders.map(|folder| folder.join("Cargo.toml")).find(|manifest| manifest.is_file())
}

/// Returns the Rust edition of the package that a file is in, such as `"2024"`, or `None` if it is in no package.
///
/// # Errors
///
/// Fails if Cargo cannot be run, or rejects the manifest.
pub fn edition_of(file: &Path) -> io::Result<Option<&'static str>> {
    let Some(manifest) = manifest_of(file) else { return Ok(None) };
    let metadata = workspace(&manifest).map_err(io::Error::other)?;
    let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
    Ok(package.map(|package| package.edition.as_str()))
}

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
    let mut command = isolated_command(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Cargo would otherwise keep notes in the crate's `target` folder.
    command.env("CARGO_CACHE_RUSTC_INFO", "0").stdin(Stdio::null());
    command
}

/// Returns a command that runs one of Rust's tools in the file system's root folder, and installs no toolchain.
///
/// Cargo and rustup read settings from the working folder and its parents. Those settings can name programs to run, so
/// the tools must not start in a folder that is not trusted.
pub fn isolated_command(program: impl AsRef<OsStr>) -> Command {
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
