//! The folder of the Rust file that holds a macro invocation, which the invocation's paths are relative to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ant_core::loader::canonicalize;
use ant_core::wording::path_name;
use proc_macro2::Span;
use walkdir::{DirEntry, WalkDir};

/// The most files and folders of a package that one search looks at.
const MAX_ENTRIES: usize = 20_000;

#[derive(Clone)]
pub enum Folder {
    Known {
        on_disk: PathBuf,
        /// The folder as messages show it, which `--remap-path-prefix` changes.
        shown: PathBuf,
    },
    /// rust-analyzer tells a macro the folder of its package, but not of its file.
    InPackage(PathBuf),
    Unknown,
}

impl Folder {
    pub fn of(token: Span) -> Folder {
        let parent = |file: &Path| file.parent().unwrap_or(file).to_owned();
        let shown = token.file();
        match (token.local_file(), std::env::var_os("CARGO_MANIFEST_DIR")) {
            (Some(file), _) => Folder::Known { on_disk: parent(&file), shown: parent(Path::new(&shown)) },
            // rustc always names the file, so a build never depends on a search.
            (None, Some(package)) if shown.is_empty() => Folder::InPackage(package.into()),
            (None, _) => Folder::Unknown,
        }
    }

    pub fn is_for_rust_analyzer(&self) -> bool {
        matches!(self, Folder::InPackage(_))
    }

    /// Returns the path of the file that the invocation names, if that can be known.
    pub fn resolve(&self, name: &str) -> Option<PathBuf> {
        match self {
            _ if Path::new(name).is_absolute() => Some(name.into()),
            Folder::Known { on_disk, .. } => Some(on_disk.join(name)),
            Folder::InPackage(package) => search(package, name),
            Folder::Unknown => None,
        }
    }

    /// Returns what messages call the file at `path`.
    pub fn display(&self, path: &Path) -> String {
        let shown = match self {
            Folder::Known { on_disk, shown } => path.strip_prefix(on_disk).ok().map(|rest| shown.join(rest)),
            Folder::InPackage(package) => path.strip_prefix(package).ok().map(Path::to_owned),
            Folder::Unknown => None,
        };
        path_name(shown.as_deref().unwrap_or(path))
    }
}

/// Finds the one file that `name` leads to from any Rust file of a package. If it leads to several, only the Rust
/// files that mention it count.
fn search(package: &Path, name: &str) -> Option<PathBuf> {
    let walk = WalkDir::new(package).into_iter().filter_entry(|entry| entry.depth() == 0 || is_own(entry));
    let paths = walk.flatten().take(MAX_ENTRIES).map(DirEntry::into_path);
    let mut importers_by_target = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for rust_file in paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        if let Ok(target) = canonicalize(rust_file.with_file_name(name)) {
            importers_by_target.entry(target).or_default().push(rust_file);
        }
    }
    if importers_by_target.len() > 1 {
        let literal = format!("{name:?}");
        let mentions_it =
            |file: &PathBuf| std::fs::read_to_string(file).is_ok_and(|text| text.contains(&literal));
        importers_by_target.retain(|_, importers| importers.iter().any(mentions_it));
    }
    let (_, importers) = importers_by_target.pop_first()?;
    importers_by_target.is_empty().then(|| importers[0].with_file_name(name))
}

/// Whether an entry belongs to the package's sources. Cargo puts a `CACHEDIR.TAG` in its `target` folder.
fn is_own(entry: &DirEntry) -> bool {
    let is_foreign_folder = entry.file_type().is_dir()
        && ["CACHEDIR.TAG", "Cargo.toml"].iter().any(|marker| entry.path().join(marker).exists());
    !is_foreign_folder && !entry.file_name().as_encoded_bytes().starts_with(b".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_a_file_only_if_one_fits() {
        let package = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let path = package.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        let found = || Folder::InPackage(package.path().into()).resolve("a.ant");
        for name in ["src/main.rs", "tests/t.rs", "target/CACHEDIR.TAG", "target/x.rs", "target/a.ant"] {
            write(name, "");
        }
        assert_eq!(found(), None);
        write("tests/a.ant", "");
        assert_eq!(found(), Some(package.path().join("tests/a.ant")));
        write("src/a.ant", "");
        assert_eq!(found(), None);
        write("src/main.rs", r#"include_ant!("a.ant")"#);
        assert_eq!(found(), Some(package.path().join("src/a.ant")));
        write("tests/t.rs", r#"include_ant!("a.ant")"#);
        assert_eq!(found(), None);
    }
}
