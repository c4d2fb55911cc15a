//! The file names of a site's pages.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub const FRONT_PAGE: &str = "index.html";
pub const HEAT_MAP_PAGE: &str = "head-to-head.html";
/// The recording of a match between the two best entrants.
pub const FINAL_PAGE: &str = "match-of-the-first-two.html";

/// The most characters of an entrant's name that go into the name of its page.
const MAX_SLUG_LENGTH: usize = 50;

/// Returns a distinct file name for each entrant's name. Each is safe in any file system and in any link.
pub fn of_entrants(names: &[String]) -> Vec<String> {
    // Equal slugs are numbered in the order of the names, so that a link does not depend on who won.
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| &names[index]);
    let mut files = vec![String::new(); names.len()];
    let mut counts = HashMap::<String, usize>::new();
    for index in order {
        let slug = slug(&names[index]);
        let count = counts.entry(slug.clone()).or_default();
        *count += 1;
        // No slug holds `_`, so a numbered name is never another entrant's.
        files[index] = if *count == 1 { format!("{slug}.html") } else { format!("{slug}_{count}.html") };
    }
    files
}

/// Returns the file name of the recording of an entrant's match. `kind` is "best" or "worst".
pub fn of_recording(kind: &str, entrant_file: &str) -> String {
    format!("match-{kind}-of-{entrant_file}")
}

/// Returns every file that a site with these entrants' pages could have.
pub fn all_possible(entrant_files: &[String]) -> Vec<String> {
    let mut files = vec![FRONT_PAGE.to_owned(), HEAT_MAP_PAGE.to_owned()];
    files.extend_from_slice(entrant_files);
    for file in entrant_files {
        files.extend([of_recording("best", file), of_recording("worst", file)]);
    }
    files.push(FINAL_PAGE.to_owned());
    files
}

pub fn is_recording(file: &str) -> bool {
    file.starts_with("match-") && file.ends_with(".html")
}

/// Returns whether a file is named like a page that one site has and the next may lack.
pub fn may_be_outdated(file: &str) -> bool {
    let is_entrant_page = file.starts_with("entry") && file.ends_with(".html");
    file == HEAT_MAP_PAGE || is_entrant_page || is_recording(file)
}

/// Returns the words of a name in lower case and without accents, as in `entry-fire-ants`.
fn slug(name: &str) -> String {
    let unaccented = name.nfkd().filter(|character| !is_combining_mark(*character)).nfc();
    let text = unaccented.take(MAX_SLUG_LENGTH).collect::<String>().to_lowercase();
    // The prefix avoids names such as `index`, and `con`, which Windows reserves.
    let mut words = vec!["entry"];
    words.extend(text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()));
    words.join("-")
}
