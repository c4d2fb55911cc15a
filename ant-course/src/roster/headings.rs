//! Recognises headings, and finds the row that holds them.

use super::RosterOptions;
use super::sheet::{Row, Sheet};
use super::spelling::{key, letters};

/// What a heading says that its column holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Folder,
    Team,
    Identifier,
    DisplayName,
    /// The heading mentions aliases, but the column may hold something else, as `Email alias` does.
    PossibleAlias,
    FullName,
    TeamName,
    /// A whole name or, beside a first name, a last name.
    Name,
    FirstName,
    LastName,
}

/// Returns the meaning of an English, French or German heading. The patterns are spelled as [`letters`] returns them.
pub fn meaning(heading: &str) -> Option<Meaning> {
    let heading = letters(heading);
    Some(match heading.as_str() {
        "folder" | "folders" | "foldername" | "directory" | "dir" | "file" | "filename" | "dossier"
        | "nomdudossier" | "repertoire" | "fichier" | "ordner" | "ordnername" | "verzeichnis" | "datei" => {
            Meaning::Folder
        }
        team if is_team_heading(team) => Meaning::Team,
        "id" | "identifier" | "login" | "username" | "identifiant" | "nomdutilisateur" | "kennung"
        | "anmeldename" | "benutzername" => Meaning::Identifier,
        "displayname" | "alias" | "nickname" | "pseudonym" | "nomaffiche" | "pseudo" | "pseudonyme"
        | "anzeigename" | "aliases" | "nicknames" | "teamalias" | "groupalias" | "publicalias"
        | "aliaspublic" | "publicname" | "nompublic" | "pseudopublic" | "surnom" | "spitzname" => {
            Meaning::DisplayName
        }
        "fullname" | "nomcomplet" | "vollstandigername" => Meaning::FullName,
        "teamname" | "groupname" | "nomdequipe" | "nomdelequipe" | "nomdugroupe" | "gruppenname" => {
            Meaning::TeamName
        }
        "name" | "names" | "nom" | "noms" | "namen" => Meaning::Name,
        "firstname" | "givenname" | "forename" | "prenom" | "prenoms" | "vorname" => Meaning::FirstName,
        "lastname" | "surname" | "familyname" | "nomdefamille" | "nachname" | "familienname" => {
            Meaning::LastName
        }
        other if ALIAS_WORDS.iter().any(|word| other.contains(word)) => Meaning::PossibleAlias,
        _ => return None,
    })
}

/// The words which suggest that a column holds names to show in place of the real ones.
const ALIAS_WORDS: [&str; 13] = [
    "alias",
    "anonym",
    "anzeigename",
    "codename",
    "displayname",
    "nickname",
    "nomaffiche",
    "offentlich",
    "pseudo",
    "public",
    "screenname",
    "spitzname",
    "surnom",
];

/// Returns whether a heading is a word for a team, alone or with one for a number, as in `N° de groupe`.
fn is_team_heading(heading: &str) -> bool {
    const TEAM: [&str; 9] =
        ["team", "group", "entry", "entrant", "equipe", "groupe", "binome", "gruppe", "gruppen"];
    const NUMBER: [&str; 9] = ["", "number", "no", "nr", "num", "n", "id", "numero", "nummer"];
    const OF: [&str; 6] = ["", "of", "de", "d", "du", "del"];
    TEAM.iter().any(|team| {
        let number_follows = heading.strip_prefix(team).is_some_and(|rest| NUMBER.contains(&rest));
        let number_leads = heading.strip_suffix(team).is_some_and(|start| {
            OF.iter().filter_map(|of| start.strip_suffix(of)).any(|number| NUMBER.contains(&number))
        });
        number_follows || number_leads
    })
}

/// How much a row looks like the headings of a roster, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeadingFit {
    Nothing,
    Names,
    Folders,
    FoldersAndNames,
}

fn fit(row: &Row, options: &RosterOptions) -> HeadingFit {
    let mut has_folders = false;
    let mut has_names = false;
    for (_, text) in row.cells() {
        let meaning = meaning(text);
        let names_hand_ins = matches!(meaning, Some(Meaning::Folder | Meaning::Team | Meaning::Identifier));
        has_folders |=
            options.folder_column.as_ref().map_or(names_hand_ins, |wanted| key(wanted) == key(text));
        has_names |= match options.name_columns.first() {
            Some(wanted) => key(wanted) == key(text),
            None => meaning.is_some() && !names_hand_ins,
        };
    }
    match (has_folders, has_names) {
        (true, true) => HeadingFit::FoldersAndNames,
        (true, false) => HeadingFit::Folders,
        (false, true) => HeadingFit::Names,
        (false, false) => HeadingFit::Nothing,
    }
}

/// Returns the index of the first row among those that look most like headings, and how well it fits.
pub fn heading_row(sheet: &Sheet, options: &RosterOptions) -> Option<(usize, HeadingFit)> {
    const ROWS_SEARCHED: usize = 100;
    // The rows are reversed because `max_by_key` returns the last of equal rows.
    let rows = sheet.rows.iter().take(ROWS_SEARCHED).enumerate().rev();
    // A title has one cell. If no row fits, an error should list the cells of a wider row as the headings.
    let best = rows.max_by_key(|(_, row)| (fit(row, options), row.cells().count() > 1));
    best.map(|(index, row)| (index, fit(row, options)))
}
