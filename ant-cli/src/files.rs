//! Reads and writes files, where `-` stands for standard input or output.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::atomic::{AtomicBool, Ordering};

use ant_core::loader::{canonicalize, identify};
use ant_core::{Source, table};
use ant_sim::{World, tournament};
use serde::Serialize;

use crate::failure::{Failure, Result};

/// Whether a path stands for standard input or output.
pub fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a file, or standard input.
pub fn read(path: &Path) -> Result<Source> {
    // A second reader would find standard input empty, and an empty text is a valid program.
    static INPUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);
    let source = if !is_stdio(path) {
        Source::read(path)
    } else if INPUT_IS_TAKEN.swap(true, Ordering::Relaxed) {
        Err(io::Error::other("standard input can be read only once"))
    } else {
        Source::from_reader("<stdin>", io::stdin())
    };
    source.map_err(|cause| Failure::cannot("read", path, cause))
}

/// Lists a folder in order, without its hidden files.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|cause| Failure::cannot("read", folder, cause))?;
    let visible = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}

/// Returns the file that a name from a results file stands for. Such a name has escapes for bytes that are not UTF-8.
pub fn unescaped(path: PathBuf) -> PathBuf {
    #[cfg(unix)]
    if let Some(name) = path.to_str().filter(|_| !path.exists()) {
        use std::os::unix::ffi::OsStrExt;
        return OsStr::from_bytes(&ant_sim::label::bytes_of(name)).into();
    }
    path
}

/// Whether a path has one of these extensions, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Writes to a file, or to standard output without one. It refuses to overwrite a program, a results file, or a
/// world that may have been made by hand.
pub fn write(path: Option<&Path>, text: &str) -> Result {
    let Some(path) = path.filter(|path| !is_stdio(path)) else { return print(text) };
    let written = match Destination::of(path) {
        Destination::StandardOutput => return print(text),
        Destination::StandardError => io::stderr().write_all(text.as_bytes()),
        Destination::Stream => {
            File::options().append(true).open(path).and_then(|mut stream| stream.write_all(text.as_bytes()))
        }
        Destination::File(file) => match overwrite_protection(path, text) {
            Some(cause) => Err(io::Error::other(cause)),
            None => ant_ide::disk::replace(&file, text.as_bytes()),
        },
    };
    written.map_err(|cause| Failure::cannot("write", path, cause))
}

/// Writes text to standard output.
pub fn print(text: &str) -> Result {
    stream(|out| out.write_all(text.as_bytes()))
}

/// Writes a value to standard output as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result {
    stream(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Lets `job` write to standard output. A closed pipe ends the job, and is no error.
pub fn stream(job: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>) -> Result {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match job(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// The kind of thing that an output path leads to.
enum Destination {
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the shell has opened. Renaming over it would destroy it.
    Stream,
    /// A regular file, or none yet, at the end of any links.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> Self {
        const MAX_LINKS: usize = 40;
        let descriptors = canonicalize("/dev/fd").ok();
        let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if is_windows_device(&path) && !path.is_file() {
            return Destination::Stream;
        }
        for _ in 0..MAX_LINKS {
            let folder = identify(path.parent().unwrap_or(&path));
            if descriptors.as_ref() == Some(&folder) {
                return match path.file_name().and_then(OsStr::to_str) {
                    Some("1") => Destination::StandardOutput,
                    Some("2") => Destination::StandardError,
                    _ => Destination::Stream,
                };
            }
            match fs::read_link(&path) {
                Ok(link) => path = folder.join(link),
                Err(_) if path.is_file() || !path.exists() => return Destination::File(path),
                Err(_) => break,
            }
        }
        Destination::Stream
    }
}

/// Whether an absolute path is that of a device such as `NUL` or `CON`, which Windows does not report as existing.
fn is_windows_device(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)))
}

/// Returns the reason why this file must not be overwritten with `text`. A program or a world with mistakes in it is
/// recognised by its extension.
fn overwrite_protection(path: &Path, text: &str) -> Option<&'static str> {
    if !path.is_file() {
        return None;
    }
    if has_extension(path, &["jsonl"]) || tournament::is_results_file(path) {
        return Some("it holds the results of a tournament");
    }
    let named_source = has_extension(path, &["ant", "rs"]);
    let named_world = has_extension(path, &["world"]);
    let Ok(old) = Source::read(path) else {
        return (named_source || named_world)
            .then_some("it cannot be read, and may be a source file or a world");
    };
    if old.text().trim().is_empty() {
        None
    } else if named_world || World::parse(&old).is_ok() {
        match (World::parse(&old), World::parse(&Source::new("", text))) {
            (Ok(old), Ok(new)) if old.looks_generated() || old.with_border() == new.with_border() => None,
            (_, Ok(_)) => Some("it is a world that may have been made by hand; remove it first"),
            (_, Err(_)) => Some("it is a world"),
        }
    } else if table::detect(&old).is_some() {
        None
    } else {
        (named_source || ant_core::compile_with(old, &Default::default()).is_ok())
            .then_some("it is a source file")
    }
}
