//! What the public calls each entrant, and its page.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The most letters of a name that go into its file's name.
const MAX_SLUG: usize = 50;

/// The names by place. No two are equal, and none holds a path or anything that a course site added.
pub struct PublicNames {
    names: Vec<String>,
    pages: Vec<String>,
    /// How many have only a number.
    pub unnamed: usize,
}

impl PublicNames {
    /// Takes the label of each hand-in, and the roster's name for it. Numbers follow this order, which should be that of
    /// the standings: the order of the hand-ins would hint at their names.
    pub fn new<'a>(entrants: impl Iterator<Item = (&'a str, Option<&'a str>)>, has_roster: bool) -> Self {
        let chosen = Vec::from_iter(entrants.map(|(label, shown)| public_name(label, shown, has_roster)));
        let mut counts = HashMap::<&str, usize>::new();
        for name in chosen.iter().flatten() {
            *counts.entry(name).or_default() += 1;
        }
        let mut taken = HashSet::from_iter(counts.keys().map(|name| name.to_string()));
        let mut names = Vec::new();
        for name in &chosen {
            names.push(match name {
                Some(name) if counts[name.as_str()] == 1 => name.clone(),
                Some(name) => first_free(&mut taken, |number| format!("{name} ({number})")),
                None => first_free(&mut taken, |number| format!("Entrant {number}")),
            });
        }
        let unnamed = chosen.iter().filter(|name| name.is_none()).count();
        PublicNames { pages: page_names(&names), names, unnamed }
    }

    pub fn name(&self, place: usize) -> &str {
        &self.names[place]
    }

    /// The file of each one's page.
    pub fn pages(&self) -> &[String] {
        &self.pages
    }
}

/// Returns the name that may be published, if there is one.
fn public_name(label: &str, display_name: Option<&str>, has_roster: bool) -> Option<String> {
    // Moodle names a folder after the student, and adds the student's number.
    let is_from_moodle = |name: &str| name.contains("_assignsubmission");
    let name = match display_name {
        Some(name) => name.to_owned(),
        None if label.starts_with("builtin:") => crate::public_name::public_name(label),
        None if has_roster || is_from_moodle(label) => return None,
        None => {
            let name = crate::public_name::public_name(label);
            if crate::public_name::identifies_a_student(&name) {
                return None;
            }
            name
        }
    };
    Some(name).filter(|name| !is_from_moodle(name))
}

fn first_free(taken: &mut HashSet<String>, candidate: impl Fn(usize) -> String) -> String {
    (1..).map(candidate).find(|name| taken.insert(name.clone())).expect("the numbers have no end")
}

/// For each name, a file's name that is its own and is safe in any file system and any link.
fn page_names(names: &[String]) -> Vec<String> {
    // Where two share a slug, who gets the number must not depend on who won.
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_key(|&place| &names[place]);
    let mut pages = vec![String::new(); names.len()];
    let mut taken = HashSet::new();
    for place in order {
        let slug = slug(&names[place]);
        pages[place] = first_free(&mut taken, |number| match number {
            1 => format!("{slug}.html"),
            _ => format!("{slug}_{number}.html"),
        });
    }
    pages
}

fn slug(name: &str) -> String {
    let plain = name.nfkd().filter(|letter| !is_combining_mark(*letter)).nfc();
    let plain = plain.take(MAX_SLUG).collect::<String>().to_lowercase();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    // The prefix keeps clear of names such as `index` and `con`.
    words.fold("entry".to_owned(), |slug, word| format!("{slug}-{word}"))
}
