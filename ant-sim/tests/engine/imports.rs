//! No file of the crate's top level, the engine, the statistics or the lives is in a circle of imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names in each statement that starts with `start`.
fn statements<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    text.split(start).skip(1).map(|rest| {
        let names =
            rest.split(';').next().unwrap().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        names.filter(|name| !name.is_empty()).collect()
    })
}

/// The code of a file, or of all the files in a folder.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// What each module of a folder imports from the others, directly or by a name that `root` exports.
fn imports(folder: &str, root: &str, prefix: &str) -> BTreeMap<String, BTreeSet<String>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let root = code(&folder.join(root));
    let mut homes: BTreeMap<&str, &str> =
        statements(&root, "mod ").map(|names| (names[0], names[0])).collect();
    let modules: Vec<&str> = homes.keys().copied().collect();
    for names in statements(&root, "\npub use ") {
        homes.extend(names.iter().map(|&name| (name, names[0])));
    }
    let imports_of = |module: &str| {
        let path = folder.join(module);
        let text = code(&if path.is_dir() { path } else { path.with_extension("rs") });
        let used = statements(&text, prefix).flatten().filter_map(|name| homes.get(name));
        (module.to_owned(), used.filter(|&&home| home != module).map(|&home| home.to_owned()).collect())
    };
    modules.into_iter().map(imports_of).collect()
}

#[test]
fn there_is_no_circle() {
    let inner =
        ["src/engine", "src/stats", "src/life"].map(|folder| imports(folder, "mod.rs", "\nuse super::"));
    for mut left in inner.into_iter().chain([imports("src", "lib.rs", "\nuse crate::")]) {
        assert!(left.values().any(|used| !used.is_empty()));
        let is_free = |used: &BTreeSet<String>, left: &BTreeMap<String, _>| {
            used.iter().all(|name| !left.contains_key(name))
        };
        while let Some(free) =
            left.iter().find(|(_, used)| is_free(used, &left)).map(|(name, _)| name.clone())
        {
            left.remove(&free);
        }
        assert!(left.is_empty(), "a circle among {left:#?}");
    }
}
