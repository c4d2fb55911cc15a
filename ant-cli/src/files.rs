//! Reading and writing, where `-` stands for standard input or output.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use ant_core::{Source, table};
use serde::Serialize;

use crate::failure::{Failure, Result};

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a file, or standard input.
pub fn read(path: &Path) -> Result<Source> {
    // A second reader would find standard input empty, and an empty text is a valid program.
    static INPUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);
    let source = match is_standard(path) {
        false => Source::read(path),
        true if INPUT_IS_TAKEN.swap(true, Ordering::Relaxed) => {
            Err(io::Error::other("standard input can be read only once"))
        }
        true => Source::from_reader("<stdin>", io::stdin()),
    };
    source.map_err(|cause| Failure::cannot("read", path, cause))
}

/// What is in a folder, sorted, without hidden files.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|cause| Failure::cannot("read", folder, cause))?;
    let visible = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}

/// What all the spellings of one path have in common.
pub fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Whether a path has one of these extensions, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Writes to a file, or to standard output without one. It never overwrites a program, and a failure leaves
/// an existing file as it was.
pub fn write(path: Option<&Path>, text: &str) -> Result {
    match path.filter(|path| !is_standard(path)) {
        Some(path) if holds_program(path) => Err(Failure::cannot("write", path, "it is a source file")),
        Some(path) => replace(path, text).map_err(|cause| Failure::cannot("write", path, cause)),
        None => print(text),
    }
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

/// A program with mistakes in it is known by its name; under any other name it has to compile.
fn holds_program(path: &Path) -> bool {
    let Some(source) = path.is_file().then(|| Source::read(path).ok()).flatten() else { return false };
    !source.text().trim().is_empty()
        && table::detect(&source).is_none()
        && (has_extension(path, &["ant", "rs"])
            || ant_core::compile_with(source, &Default::default()).is_ok())
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let target = match &old {
        // Renaming over a device or a pipe would destroy it.
        Some(old) if !old.is_file() => return fs::write(path, text),
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = target.parent().unwrap_or(&target);
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    new.write_all(text.as_bytes())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(target)?;
    Ok(())
}
