//! Compares the name in `use "name"` with the names that its folders hold.
//!
//! File systems disagree about which names are equal. Windows and macOS ignore letter case, Windows also ignores dots
//! and spaces at the end and separates with `\`, and macOS ignores how an accent is encoded. The compiler decides for
//! itself, so that a program compiles on all of them or on none.

use std::path::PathBuf;

use super::load::LOADER_COST;
use crate::base::loader::Loader;
use crate::base::{Log, Map, Source, SourceKey};
use crate::syntax::lexer::literals::unquote;

/// The steps that one name in a folder is charged, which is about what it takes to read it from a disk.
const NAME_COST: usize = 50;

/// How many parts of a name are compared. Real names have far fewer, and the limit keeps the work linear.
const MAX_PARTS: usize = 64;

/// How a `use` relates to the name of its file.
pub enum Spelling {
    /// The `use` has the file's exact name, or there is no such file.
    AsWritten,
    /// The file has this name, which looks the same but encodes an accent differently. The `use` finds that file.
    Equivalent(String),
    /// The file has this name, for which only some platforms would accept the `use`.
    Wrong(String),
}

/// The folders that a program's `use`s have passed through, so that each is listed once.
#[derive(Default)]
pub struct Listings(Map<FolderKey, Listing>);

/// The path of a folder. An importer that has no path is a part of the key, since only the loader knows its folder.
type FolderKey = (Option<SourceKey>, PathBuf);

/// The names in a folder, by their [`loose`] form.
type Listing = Map<String, Vec<String>>;

impl Listings {
    /// Follows `literal`, which is the name as it stands in the program with its quotes, from the folder of `importer`.
    pub fn spelling(
        &mut self,
        literal: &str,
        importer: &Source,
        loader: &dyn Loader,
        log: &mut Log,
    ) -> Spelling {
        let mut path = String::new();
        for (index, part) in with_slashes(literal).split('/').enumerate() {
            if index > 0 {
                path.push('/');
            }
            if index >= MAX_PARTS || matches!(part, "" | "." | "..") {
                path += part;
                continue;
            }
            let key = (importer.path().is_none().then(|| importer.key()), importer.path_of_use(&path));
            let listing = self.0.entry(key).or_insert_with(|| {
                let names = loader.list(importer, &path);
                log.budget.spend(LOADER_COST + NAME_COST * names.len());
                listing_of(names)
            });
            let similar = listing.get(&loose(part)).map_or(&[][..], Vec::as_slice);
            path += closest(part, similar);
        }
        match unquote(literal) {
            written if written == path => Spelling::AsWritten,
            written if composed(&written) == composed(&path) => Spelling::Equivalent(path),
            _ => Spelling::Wrong(path),
        }
    }
}

/// Returns the name in a literal, with `/` for each `\` that can only have been meant to separate folders.
fn with_slashes(literal: &str) -> String {
    let mut name = String::new();
    let mut characters = literal[1..literal.len() - 1].chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            name.push(character);
        } else if let Some(quote) = characters.next_if(|next| matches!(next, '"' | '\'')) {
            name.push(quote);
        } else {
            characters.next_if_eq(&'\\');
            name.push('/');
        }
    }
    name
}

/// Returns the form that is the same for all the names that any platform takes for one file.
fn loose(name: &str) -> String {
    composed(&name.trim_end_matches(['.', ' ']).to_lowercase())
}

fn listing_of(mut names: Vec<String>) -> Listing {
    // The order of a folder differs between disks, and must not decide which name an error suggests.
    names.sort();
    let mut listing = Listing::default();
    for name in names {
        listing.entry(loose(&name)).or_default().push(name);
    }
    listing
}

/// Returns the one of the `similar` names that `written` stands for, or `written` itself if there is none.
fn closest<'a>(written: &'a str, similar: &'a [String]) -> &'a str {
    let exact = similar.iter().find(|name| *name == written);
    let equivalent = || similar.iter().find(|name| composed(name) == composed(written));
    exact.or_else(equivalent).or(similar.first()).map_or(written, String::as_str)
}

/// Returns a name in Unicode's composed form, NFC.
#[cfg(not(all(feature = "js", target_family = "wasm")))]
fn composed(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}

#[cfg(all(feature = "js", target_family = "wasm"))]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// Returns a name in Unicode's composed form, NFC.
    #[wasm_bindgen(js_namespace = ["String", "prototype", "normalize"], js_name = call)]
    fn composed(name: &str) -> String;
}
