//! Groups the lines of a roster into teams, each with at most one hand-in.

use std::collections::{BTreeSet, HashMap, HashSet};

use ant_sim::hand_ins::MoodleName;

use super::index::{HandInIndex, last_part};
use super::lines::{Line, PARTICIPANT_WORDS, is_word_for_total, participant_number};
use super::spelling::{key, letters, normalised};
use super::{RosterError, RosterWarning};
use crate::names::identifies_a_student;

/// The lines that name the same hand-in, whether or not it exists.
pub struct Team {
    /// What the roster calls the team's hand-in.
    pub folder: String,
    /// The index of its entry, if it handed one in.
    pub entry: Option<usize>,
    pub line_numbers: Vec<u64>,
    pub display_name: String,
    /// Whether the display name must not be published. It is then the folder's name, for lack of another.
    pub name_is_private: bool,
}

/// What makes two lines one team.
#[derive(PartialEq, Eq, Hash)]
enum TeamKey {
    Entry(usize),
    Absent(String),
}

/// Returns the teams in the order of their first lines.
pub fn assign(
    lines: &[Line],
    hand_ins: &HandInIndex,
    warnings: &mut Vec<RosterWarning>,
) -> Result<Vec<Team>, RosterError> {
    let matcher = Matcher::new(lines, hand_ins)?;
    let mut members: Vec<(Option<usize>, Vec<&Line>)> = Vec::new();
    let mut indices = HashMap::new();
    let mut first_spellings = HashMap::new();
    for line in lines {
        let entry = matcher.entry(line)?;
        if entry.is_none() && is_total(line) {
            warnings.push(RosterWarning::Skipped { line: line.number, text: line.folder.to_owned() });
            continue;
        }
        if entry.is_none() && line.name.as_deref() == Some("") {
            warnings.push(RosterWarning::Nameless { line: line.number, text: line.folder.to_owned() });
        }
        let team_key = entry.map_or_else(|| TeamKey::Absent(key(folder(line))), TeamKey::Entry);
        let index = *indices.entry(team_key).or_insert(members.len());
        if index == members.len() {
            members.push((entry, Vec::new()));
        }
        // `Team 1` and `Team 01` are probably one team, but the logins `ab1` and `ab01` are probably two students.
        let earlier = *first_spellings.entry((index, key(line.folder))).or_insert(line.folder);
        if normalised(earlier) != normalised(line.folder) {
            let folder = line.folder.to_owned();
            return Err(RosterError::SimilarFolders {
                line: line.number,
                folder,
                earlier: earlier.to_owned(),
            });
        }
        members[index].1.push(line);
    }
    members.iter().map(|(entry, lines)| team(*entry, lines)).collect()
}

fn team(entry: Option<usize>, lines: &[&Line]) -> Result<Team, RosterError> {
    let display_name = display_name(lines)?;
    let roster_has_names = lines[0].name.is_some();
    let name_is_private = if roster_has_names {
        lines.iter().all(|line| line.name.as_deref() == Some(""))
    } else {
        // This tests the whole cell, because the display name of a Moodle folder has lost what marks it as Moodle's.
        identifies_a_student(folder(lines[0]))
    };
    let line_numbers = lines.iter().map(|line| line.number).collect();
    Ok(Team { folder: folder(lines[0]).to_owned(), entry, line_numbers, display_name, name_is_private })
}

/// Returns what a line calls its hand-in. In Moodle's worksheet, that is the group if there is one.
fn folder<'a>(line: &Line<'a>) -> &'a str {
    if line.group.is_empty() { line.folder } else { line.group }
}

/// Returns whether a line is the total that is often found under a table.
fn is_total(line: &Line) -> bool {
    let has_name = line.name.as_ref().is_some_and(|name| name.contains(char::is_alphabetic));
    !has_name && is_word_for_total(line.folder)
}

/// Joins the names on a team's lines. Without any, the team is named after its folder.
fn display_name(lines: &[&Line]) -> Result<String, RosterError> {
    let mut seen = HashSet::new();
    let mut names: Vec<(&Line, &str)> = Vec::new();
    for line in lines {
        if let Some(name) = line.name.as_deref().filter(|name| !name.is_empty() && seen.insert(*name)) {
            names.push((line, name));
        }
    }
    if names.is_empty() {
        let cell = folder(lines[0]);
        names.push((lines[0], MoodleName::parse(last_part(cell)).map_or(cell, |moodle| moodle.owner)));
    }
    if let Some((line, name)) =
        names.iter().find(|(line, name)| !line.name_is_chosen && has_email_address(name))
    {
        return Err(RosterError::EmailAddress { line: line.number, name: (*name).to_owned() });
    }
    Ok(names.iter().map(|(_, name)| *name).collect::<Vec<_>>().join(", "))
}

fn has_email_address(name: &str) -> bool {
    let mut halves = name.split(' ').filter_map(|word| word.split_once('@'));
    halves.any(|(user, host)| !user.is_empty() && host.trim_end_matches('.').contains('.'))
}

/// Finds the entry of a line, taking into account which entries the other lines name.
struct Matcher<'a> {
    hand_ins: &'a HandInIndex<'a>,
    /// The entries that some line names exactly, and that no other spelling can therefore mean.
    claimed: HashSet<usize>,
    /// The entries that are named after a group of Moodle's worksheet. Their numbers are not participants'.
    named_after_groups: HashSet<usize>,
    /// The entries of each group of Moodle's worksheet.
    groups: HashMap<&'a str, BTreeSet<usize>>,
}

impl<'a> Matcher<'a> {
    fn new(lines: &[Line<'a>], hand_ins: &'a HandInIndex<'a>) -> Result<Self, RosterError> {
        let mut matcher = Matcher {
            hand_ins,
            claimed: HashSet::new(),
            named_after_groups: HashSet::new(),
            groups: HashMap::new(),
        };
        for line in lines {
            if let [only] = hand_ins.exactly(line.folder) {
                matcher.claimed.insert(*only);
            }
            if !line.group.is_empty() {
                let mut entries: BTreeSet<usize> = hand_ins.loosely(line.group).iter().copied().collect();
                if entries.is_empty() {
                    entries.extend(hand_ins.with_moodle_owner(line.group));
                }
                matcher.named_after_groups.extend(&entries);
                matcher.groups.insert(line.group, entries);
            }
        }
        for line in lines.iter().filter(|line| !line.group.is_empty()) {
            let entries = matcher.entries_of_participant(line)?;
            matcher.groups.entry(line.group).or_default().extend(entries);
        }
        Ok(matcher)
    }

    /// Returns the only entry that fits a line, if any does.
    fn entry(&self, line: &Line) -> Result<Option<usize>, RosterError> {
        let candidates = match self.groups.get(line.group) {
            Some(entries) => entries.clone(),
            None => self
                .entries_of_folder(line.folder)
                .union(&self.entries_of_participant(line)?)
                .copied()
                .collect(),
        };
        if candidates.len() <= 1 {
            return Ok(candidates.first().copied());
        }
        let hand_ins = candidates.iter().map(|index| self.hand_ins.label(*index).to_owned()).collect();
        Err(if line.group.is_empty() {
            RosterError::SeveralHandIns { line: line.number, folder: line.folder.to_owned(), hand_ins }
        } else {
            RosterError::SeveralInGroup { line: line.number, group: line.group.to_owned(), hand_ins }
        })
    }

    /// Returns the entries that fit a cell. An exact match does not exclude the others, since a hand-in that fits
    /// loosely and has no line of its own may be a second attempt.
    fn entries_of_folder(&self, cell: &str) -> BTreeSet<usize> {
        let exact = self.hand_ins.exactly(cell);
        let loose = self.hand_ins.loosely(cell);
        let unclaimed = loose.iter().filter(|index| !self.claimed.contains(index));
        let candidates: BTreeSet<usize> = exact.iter().chain(unclaimed).copied().collect();
        // If every entry that fits is claimed, the cell is another spelling of a team that has a line already.
        if candidates.is_empty() { loose.iter().copied().collect() } else { candidates }
    }

    /// Returns the entries with the number of this line's participant, if the line is from Moodle's worksheet.
    fn entries_of_participant(&self, line: &Line) -> Result<BTreeSet<usize>, RosterError> {
        let Some(number) = participant_number(line.folder) else { return Ok(BTreeSet::new()) };
        let mut entries: BTreeSet<usize> = self.hand_ins.with_moodle_number(number).iter().copied().collect();
        entries.retain(|index| !self.named_after_groups.contains(index));
        for label in entries.iter().map(|index| self.hand_ins.label(*index)) {
            let label_letters = letters(label);
            let is_anonymous = PARTICIPANT_WORDS.iter().any(|word| label_letters.contains(word));
            // Each word is checked alone, since sites differ in the order of first and last names.
            let has_name = line.full_name.split(' ').all(|word| label_letters.contains(&letters(word)));
            if !is_anonymous && !has_name {
                let name = line.full_name.to_owned();
                return Err(RosterError::WrongParticipant {
                    line: line.number,
                    name,
                    hand_in: label.to_owned(),
                });
            }
        }
        Ok(entries)
    }
}
