//! Decides which names may be published, and keeps equal names apart.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ant_sim::hand_ins::MoodleName;
use ant_sim::label;

use crate::entries::EntryLabel;
use crate::roster::Roster;

/// What a site calls each entrant. No two names are equal, and none holds a path or what a course site added.
#[derive(Debug)]
pub struct PublicNames {
    pub names: Vec<String>,
    /// How many of the names are only a number, such as `Entrant 1`.
    pub numbered: usize,
}

impl PublicNames {
    /// Names the entries in the order given. That should be the order of the standings, since numbers that followed
    /// the order of the hand-ins would hint at the students' names.
    pub fn new<'a>(entries: impl Iterator<Item = EntryLabel<'a>>, roster: &Roster) -> Self {
        let mut names: Vec<Option<String>> = entries.map(|entry| publishable_name(entry, roster)).collect();
        number_duplicates(names.iter_mut().flatten().collect(), &[]);

        let numbered = names.iter().filter(|name| name.is_none()).count();
        let taken: HashSet<String> = names.iter().flatten().cloned().collect();
        let mut numbers =
            (1..).map(|number: usize| format!("Entrant {number}")).filter(|name| !taken.contains(name));
        let names = names.into_iter().filter_map(|name| name.or_else(|| numbers.next())).collect();
        PublicNames { names, numbered }
    }
}

/// Returns the name under which an entry may be published, if it has one.
fn publishable_name(entry: EntryLabel, roster: &Roster) -> Option<String> {
    let is_from_moodle = |name: &str| MoodleName::parse(name).is_some();
    if let Some(name) = roster.public_name(entry.name) {
        return Some(name.to_owned()).filter(|name| !is_from_moodle(name));
    }
    let name = public_name(entry.label);
    let is_builtin = entry.label.starts_with("builtin:");
    // A teacher who gives a roster expects that only its names are published.
    let has_roster = roster.columns().is_some();
    let is_private = has_roster || is_from_moodle(entry.label) || identifies_a_student(&name);
    if is_private && !is_builtin { None } else { Some(name) }
}

/// Adds ` (1)`, ` (2)` and so on to each name that occurs twice, or that is `reserved`. Returns the indices of the
/// names that changed.
pub fn number_duplicates(names: Vec<&mut String>, reserved: &[String]) -> Vec<usize> {
    let mut counts = HashMap::<String, usize>::new();
    for name in names.iter().map(|name| &**name).chain(reserved) {
        *counts.entry(name.clone()).or_default() += 1;
    }
    let mut last_numbers = HashMap::<String, usize>::new();
    let mut changed = Vec::new();
    for (index, name) in names.into_iter().enumerate().filter(|(_, name)| counts[name.as_str()] > 1) {
        let number = last_numbers.entry(name.clone()).or_default();
        *name = loop {
            *number += 1;
            let numbered = format!("{name} ({number})");
            if !counts.contains_key(&numbered) {
                break numbered;
            }
        };
        changed.push(index);
    }
    changed
}

/// Returns the name of a colony or a world for a public page. It omits the folders, the extension, the values of
/// `param`s, and the constant's name in `main.rs:NAME`.
///
/// ```
/// assert_eq!(ant_course::public_name("/home/teacher/colony.ant@patience=3"), "colony");
/// ```
pub fn public_name(name: &str) -> String {
    let (path, _params) = label::split_params(name);
    let file = match path.rsplit_once(':') {
        Some((file, _constant)) if has_extension(file, &["rs"]) => file,
        _ => path,
    };
    let label = label::of(file);
    let label = label.strip_prefix("builtin:").unwrap_or(&label);
    match label.rsplit_once('.') {
        Some((stem, _)) if has_extension(label, &["ant", "brain", "rs", "world"]) => stem.to_owned(),
        _ => label.to_owned(),
    }
}

fn has_extension(file: &str, extensions: &[&str]) -> bool {
    Path::new(file)
        .extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// Returns whether the name of a hand-in looks as if it tells who the student is: an email address, a student number,
/// or a name that a course site made.
pub fn identifies_a_student(name: &str) -> bool {
    const STUDENT_NUMBER_DIGITS: usize = 5;
    let has_address = name.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty());
    let mut numbers = name.split(|character: char| !character.is_ascii_digit());
    let has_student_number = numbers.any(|digits| digits.len() >= STUDENT_NUMBER_DIGITS);
    // Canvas writes `STUDENT_USER_FILE_main.ant`, where USER and FILE are numbers.
    let parts: Vec<&str> = name.split('_').collect();
    let is_from_canvas =
        parts.windows(4).any(|parts| parts[1..3].iter().all(|part| part.parse::<u64>().is_ok()));
    let is_from_moodle = MoodleName::parse(name).is_some();
    let is_from_blackboard = name.contains("_attempt_");
    has_address || has_student_number || is_from_canvas || is_from_moodle || is_from_blackboard
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_name_tells_nothing_of_the_disk_or_the_program() {
        for (name, public) in [
            ("/private/colony.ant@patience=3", "colony"),
            ("class/Team 1.2/main.ant", "Team 1.2"),
            ("/private/ants/src/main.rs:AMBUSH", "ants"),
            ("/private/builtin:forager", "forager"),
            ("secret/maze.WORLD", "maze"),
            ("generated:7", "generated:7"),
        ] {
            assert_eq!(public_name(name), public);
        }
    }
}
