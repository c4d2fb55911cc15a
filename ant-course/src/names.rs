//! Decides which names may be published, and keeps equal names apart.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ant_sim::hand_ins::MoodleName;
use ant_sim::label;

use crate::entries::EntryLabel;
use crate::roster::Roster;

/// Each entrant's name on the results website. No two are equal, and none contains a path or text that was added by a
/// learning platform such as Moodle.
#[derive(Debug)]
pub struct PublicNames {
    pub names: Vec<String>,
    /// How many of the names are anonymous, such as `Entrant 1`.
    pub anonymous_count: usize,
}

impl PublicNames {
    /// Names the entries in the order given. That should be the order of the standings: hand-ins are sorted
    /// alphabetically, often by student, so numbering them in that order would hint at who `Entrant 1` is.
    pub fn new<'a>(entries: impl Iterator<Item = EntryLabel<'a>>, roster: &Roster) -> Self {
        let mut names: Vec<Option<String>> = entries.map(|entry| publishable_name(entry, roster)).collect();
        number_duplicates(names.iter_mut().flatten().collect(), &[]);

        let anonymous_count = names.iter().filter(|name| name.is_none()).count();
        let taken: HashSet<String> = names.iter().flatten().cloned().collect();
        let mut anonymous_names =
            (1..).map(|number: usize| format!("Entrant {number}")).filter(|name| !taken.contains(name));
        let names = names.into_iter().filter_map(|name| name.or_else(|| anonymous_names.next())).collect();
        PublicNames { names, anonymous_count }
    }
}

/// Returns the name under which an entry may be published, if it has one.
fn publishable_name(entry: EntryLabel, roster: &Roster) -> Option<String> {
    let is_from_moodle = |name: &str| MoodleName::parse(name).is_some();
    if let Some(name) = roster.public_name(entry.name) {
        // The teacher chose this name, so it is trusted even if it looks like a student number or an email address.
        // The name of a Moodle folder is the exception: it is a copy of the folder's cell, and not a choice.
        return if is_from_moodle(name) { None } else { Some(name.to_owned()) };
    }
    let name = short_name(entry.label);
    // This tests the whole path, because the label of a hand-in can start with `builtin:` too.
    let is_builtin = entry.name.starts_with("builtin:");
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

/// Shortens the path of a colony or a world to its file's name, without the extension, the values of `param`s, or the
/// constant's name in `main.rs:NAME`. A `main.ant`, `main.brain` or `main.rs` is named after its project's folder.
///
/// The result tells nothing about the user's disk, but it may still identify a student.
///
/// ```
/// assert_eq!(ant_course::short_name("/home/teacher/colony.ant@patience=3"), "colony");
/// ```
pub fn short_name(path_with_params: &str) -> String {
    // Only a suffix such as `@patience=3` is split off, so an email address stays recognisable.
    let (path, _params) = label::split_params(path_with_params);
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
/// or a name that Moodle, Canvas or Blackboard made.
pub fn identifies_a_student(name: &str) -> bool {
    const MIN_STUDENT_NUMBER_DIGITS: usize = 5;
    let has_address = name.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty());
    let mut numbers = name.split(|character: char| !character.is_ascii_digit());
    let has_student_number = numbers.any(|digits| digits.len() >= MIN_STUDENT_NUMBER_DIGITS);
    // Canvas writes `<student>_<user id>_<file id>_main.ant`.
    let parts: Vec<&str> = name.split('_').collect();
    let is_number = |part: &str| part.parse::<u64>().is_ok();
    let is_from_canvas = parts
        .windows(4)
        .any(|window| matches!(window, [_, user_id, file_id, _] if is_number(user_id) && is_number(file_id)));
    let is_from_moodle = MoodleName::parse(name).is_some();
    let is_from_blackboard = name.contains("_attempt_");
    has_address || has_student_number || is_from_canvas || is_from_moodle || is_from_blackboard
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::RosterOptions;

    /// Returns the public names of hand-ins with these labels. `sheet` is the text of the roster, if there is one.
    fn public_names(labels: &[&str], sheet: Option<&str>) -> Vec<String> {
        let paths: Vec<String> = labels.iter().map(|label| format!("class/{label}")).collect();
        let entries: Vec<_> =
            paths.iter().zip(labels).map(|(name, label)| EntryLabel { name, label }).collect();
        let roster = match sheet {
            Some(sheet) => Roster::parse(sheet.as_bytes(), &RosterOptions::default(), &entries).unwrap(),
            None => Roster::default(),
        };
        PublicNames::new(entries.into_iter(), &roster).names
    }

    #[test]
    fn a_file_that_is_named_after_an_email_address_is_anonymous() {
        let labels = ["jane.doe@uni.example.ant", "john.doe@uni.example.ant@patience=3"];
        assert_eq!(public_names(&labels, None), ["Entrant 1", "Entrant 2"]);
    }

    #[test]
    fn a_roster_of_only_folders_does_not_publish_the_owner_of_a_moodle_folder() {
        let labels = ["Jane Doe_4812_assignsubmission_file_", "Weavers"];
        let sheet = format!("folder\n{}", labels.join("\n"));
        assert_eq!(public_names(&labels, Some(&sheet)), ["Entrant 1", "Weavers"]);
    }

    #[test]
    fn a_hand_in_is_not_taken_for_a_builtin_colony() {
        assert_eq!(public_names(&["builtin:jane@uni.example.ant"], None), ["Entrant 1"]);
        let sheet = "folder,name\nTeam 1,Weavers";
        assert_eq!(public_names(&["Team 1", "builtin:jane.ant"], Some(sheet)), ["Weavers", "Entrant 1"]);
    }

    #[test]
    fn a_short_name_tells_nothing_of_the_disk_or_the_program() {
        for (path, short) in [
            ("/private/colony.ant@patience=3", "colony"),
            ("class/Team 1.2/main.ant", "Team 1.2"),
            ("/private/ants/src/main.rs:AMBUSH", "ants"),
            ("/private/builtin:forager", "forager"),
            ("secret/maze.WORLD", "maze"),
            ("generated:7", "generated:7"),
        ] {
            assert_eq!(short_name(path), short);
        }
    }
}
