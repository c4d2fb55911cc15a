//! From the lines of a roster to its teams, each with at most one hand-in.

use std::collections::{BTreeSet, HashMap, HashSet};

use ant_sim::hand_ins::MoodleName;

use super::folders::{Folders, last_part};
use super::lines::{Line, PARTICIPANT, is_word_for_total, participant_number};
use super::problems::{Error, Warning};
use super::spelling::{key, letters, normalised};
use crate::public_name::identifies_a_student;

/// The lines that share a hand-in, or share the lack of one.
pub struct Team {
    /// What the roster calls its hand-in.
    pub folder: String,
    /// The index of its entry, if it handed one in.
    pub entry: Option<usize>,
    pub line_numbers: Vec<u64>,
    pub display_name: String,
    /// Whether its lines leave the name blank, so that the display name is only its folder's.
    pub is_nameless: bool,
}

/// What makes two lines one team.
#[derive(PartialEq, Eq, Hash)]
enum TeamKey {
    Entry(usize),
    Absent(String),
}

/// Returns the teams in the order of their first lines.
pub fn assign(lines: &[Line], folders: &Folders, warnings: &mut Vec<Warning>) -> Result<Vec<Team>, Error> {
    let matcher = Matcher::new(lines, folders)?;
    let mut members: Vec<(Option<usize>, Vec<&Line>)> = Vec::new();
    let mut indices = HashMap::new();
    let mut first_spellings = HashMap::new();
    for line in lines {
        let entry = matcher.entry(line)?;
        if entry.is_none() && is_total(line) {
            warnings.push(Warning::Skipped { line: line.number, text: line.folder.to_owned() });
            continue;
        }
        if entry.is_none() && line.name.as_deref() == Some("") {
            warnings.push(Warning::Nameless { line: line.number, text: line.folder.to_owned() });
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
            return Err(Error::SimilarFolders { line: line.number, folder, earlier: earlier.to_owned() });
        }
        members[index].1.push(line);
    }
    let team = |(entry, lines): (_, Vec<&Line>)| {
        let display_name = display_name(&lines)?;
        let is_nameless = match lines[0].name {
            Some(_) => lines.iter().all(|line| line.name.as_deref() == Some("")),
            None => identifies_a_student(&display_name),
        };
        Ok(Team {
            folder: folder(lines[0]).to_owned(),
            entry,
            line_numbers: lines.iter().map(|line| line.number).collect(),
            display_name,
            is_nameless,
        })
    };
    members.into_iter().map(team).collect()
}

fn folder<'a>(line: &Line<'a>) -> &'a str {
    if line.group.is_empty() { line.folder } else { line.group }
}

/// Whether a line is the total that is often found under a table.
fn is_total(line: &Line) -> bool {
    let has_name = line.name.as_ref().is_some_and(|name| name.contains(char::is_alphabetic));
    !has_name && is_word_for_total(line.folder)
}

/// Joins the names on a team's lines. With none, the team is called as its folder is.
fn display_name(lines: &[&Line]) -> Result<String, Error> {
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
    if let Some((line, name)) = names.iter().find(|(line, name)| !line.name_is_chosen && has_address(name)) {
        return Err(Error::EmailAddress { line: line.number, name: (*name).to_owned() });
    }
    Ok(names.iter().map(|(_, name)| *name).collect::<Vec<_>>().join(", "))
}

fn has_address(name: &str) -> bool {
    let mut halves = name.split(' ').filter_map(|word| word.split_once('@'));
    halves.any(|(user, host)| !user.is_empty() && host.trim_end_matches('.').contains('.'))
}

/// Finds the entry of a line, in the light of the other lines.
struct Matcher<'a> {
    folders: &'a Folders<'a>,
    /// The entries that some line names exactly, and that no other spelling can therefore mean.
    claimed: HashSet<usize>,
    /// The entries that are named after a group of Moodle's worksheet. Their numbers are not participants'.
    named_after_groups: HashSet<usize>,
    /// The entries of each group of Moodle's worksheet.
    groups: HashMap<&'a str, BTreeSet<usize>>,
}

impl<'a> Matcher<'a> {
    fn new(lines: &[Line<'a>], folders: &'a Folders<'a>) -> Result<Self, Error> {
        let mut matcher = Matcher {
            folders,
            claimed: HashSet::new(),
            named_after_groups: HashSet::new(),
            groups: HashMap::new(),
        };
        for line in lines {
            if let [only] = folders.exactly(line.folder) {
                matcher.claimed.insert(*only);
            }
            if !line.group.is_empty() {
                let mut entries = BTreeSet::from_iter(folders.loosely(line.group).iter().copied());
                if entries.is_empty() {
                    entries.extend(folders.with_moodle_owner(line.group));
                }
                matcher.named_after_groups.extend(&entries);
                matcher.groups.insert(line.group, entries);
            }
        }
        for line in lines.iter().filter(|line| !line.group.is_empty()) {
            let own = matcher.of_participant(line)?;
            matcher.groups.entry(line.group).or_default().extend(own);
        }
        Ok(matcher)
    }

    fn entry(&self, line: &Line) -> Result<Option<usize>, Error> {
        let candidates = match self.groups.get(line.group) {
            Some(entries) => entries.clone(),
            None => &self.of_folder(line.folder) | &self.of_participant(line)?,
        };
        if candidates.len() <= 1 {
            return Ok(candidates.first().copied());
        }
        let hand_ins = candidates.iter().map(|index| self.folders.label(*index).to_owned()).collect();
        Err(if line.group.is_empty() {
            Error::SeveralHandIns { line: line.number, folder: line.folder.to_owned(), hand_ins }
        } else {
            Error::SeveralInGroup { line: line.number, group: line.group.to_owned(), hand_ins }
        })
    }

    /// An exact name does not settle it: another hand-in that fits, and has no line, may be a second attempt.
    fn of_folder(&self, cell: &str) -> BTreeSet<usize> {
        let exact = self.folders.exactly(cell);
        let loose = self.folders.loosely(cell);
        let unclaimed = loose.iter().filter(|index| !self.claimed.contains(index));
        let candidates: BTreeSet<usize> = exact.iter().chain(unclaimed).copied().collect();
        // With none left, this is another spelling of a team that has a line already.
        if candidates.is_empty() { loose.iter().copied().collect() } else { candidates }
    }

    /// The entries with the number of this line's participant, if the line is from Moodle's worksheet.
    fn of_participant(&self, line: &Line) -> Result<BTreeSet<usize>, Error> {
        let Some(number) = participant_number(line.folder) else { return Ok(BTreeSet::new()) };
        let mut entries = BTreeSet::from_iter(self.folders.with_moodle_number(number).iter().copied());
        entries.retain(|index| !self.named_after_groups.contains(index));
        for label in entries.iter().map(|index| self.folders.label(*index)) {
            let spelled = letters(label);
            let is_anonymous = PARTICIPANT.iter().any(|word| spelled.contains(word));
            // Sites differ in the order of first and last names.
            let has_name = line.full_name.split(' ').all(|word| spelled.contains(&letters(word)));
            if !is_anonymous && !has_name {
                let name = line.full_name.to_owned();
                return Err(Error::WrongParticipant { line: line.number, name, hand_in: label.to_owned() });
            }
        }
        Ok(entries)
    }
}
