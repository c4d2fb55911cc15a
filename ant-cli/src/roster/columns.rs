//! Which columns to use. A column counts only if its heading says what it is, or the user names it.

use super::Options;
use super::lines::participant_number;
use super::problems::Error;
use super::sheet::{Row, Sheet};
use super::spelling::{key, letters};

/// What a heading says that its column holds.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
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

/// The headings are in English, French and German, and spelled as `letters` leaves them.
fn meaning(heading: &str) -> Option<Meaning> {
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

/// The columns of a sheet that are used.
pub struct Columns<'a> {
    pub headings: &'a Row,
    /// The rows below the headings.
    pub rows: &'a [Row],
    pub folder: usize,
    /// Whether the heading of `folder` is a generic one such as `ID`, which row numbers may have too.
    pub folder_is_identifier: bool,
    /// The columns that are joined into a display name. With none, the folder's cell is shown.
    pub names: Vec<usize>,
    /// Whether the user chose `names`.
    pub names_are_chosen: bool,
    /// In Moodle's worksheet, the column of groups, which is there if groups hand in together.
    pub group: Option<usize>,
    /// In Moodle's worksheet, the column of the names that the folders have too.
    pub full_name: Option<usize>,
}

/// How much a row looks like the headings of a roster, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Nothing,
    Names,
    Folders,
    FoldersAndNames,
}

fn fit(row: &Row, options: &Options) -> Fit {
    let mut has_folders = false;
    let mut has_names = false;
    for (_, text) in row.cells() {
        let meaning = meaning(text);
        let is_key = matches!(meaning, Some(Meaning::Folder | Meaning::Team | Meaning::Identifier));
        has_folders |= options.folder_column.as_ref().map_or(is_key, |wanted| key(wanted) == key(text));
        has_names |= match options.name_columns.first() {
            Some(wanted) => key(wanted) == key(text),
            None => meaning.is_some() && !is_key,
        };
    }
    match (has_folders, has_names) {
        (true, true) => Fit::FoldersAndNames,
        (true, false) => Fit::Folders,
        (false, true) => Fit::Names,
        (false, false) => Fit::Nothing,
    }
}

/// The index of the row of headings, and its fit. It is the first of the rows that fit best.
pub fn heading_row(sheet: &Sheet, options: &Options) -> Option<(usize, Fit)> {
    const ROWS_SEARCHED: usize = 100;
    let rows = sheet.rows.iter().take(ROWS_SEARCHED).enumerate().rev();
    // A title has one cell, so a row with more is the better one to list in an error.
    let best = rows.max_by_key(|(_, row)| (fit(row, options), row.cells().count() > 1));
    best.map(|(index, row)| (index, fit(row, options)))
}

pub fn find<'a>(sheet: &'a Sheet, options: &Options) -> Result<Columns<'a>, Error> {
    let (index, _) = heading_row(sheet, options).ok_or(Error::Empty)?;
    let headings = Headings(&sheet.rows[index]);
    let rows = &sheet.rows[index + 1..];
    let has_participants =
        |column: &usize| rows.iter().any(|row| participant_number(row.text(*column)).is_some());

    let mut group = None;
    let folder = if let Some(wanted) = &options.folder_column {
        headings.named(wanted, FOLDER_FLAG)?
    } else if let Some(column) = headings.only(&[Meaning::Folder], FOLDER_FLAG)? {
        column
    } else if let Some(column) =
        headings.all(&[Meaning::Identifier]).into_iter().take(2).find(has_participants)
    {
        group = headings.only(&[Meaning::Team], FOLDER_FLAG)?;
        column
    } else {
        let column = headings.only(&[Meaning::Team, Meaning::Identifier], FOLDER_FLAG)?;
        column.ok_or_else(|| Error::NoFolderColumn { line: headings.0.line, columns: headings.0.texts() })?
    };

    let names_are_chosen = !options.name_columns.is_empty();
    let names = if names_are_chosen {
        options
            .name_columns
            .iter()
            .map(|wanted| headings.named(wanted, NAME_FLAG))
            .collect::<Result<_, _>>()?
    } else {
        headings.names()?
    };
    // A list of folders alone has no names, and nor has Moodle's worksheet under anonymous marking.
    let has_other_columns = rows.iter().any(|row| row.cells().any(|(column, _)| column != folder));
    if names.is_empty() && has_other_columns && !has_participants(&folder) {
        return Err(Error::NoNameColumn { line: headings.0.line, columns: headings.0.texts() });
    }
    let full_name = headings.all(&[Meaning::FullName]).first().copied();
    let folder_is_identifier = meaning(headings.0.text(folder)) == Some(Meaning::Identifier);
    Ok(Columns {
        headings: headings.0,
        rows,
        folder,
        folder_is_identifier,
        names,
        names_are_chosen,
        group,
        full_name,
    })
}

const FOLDER_FLAG: &str = "--roster-folder";
const NAME_FLAG: &str = "--roster-name";

struct Headings<'a>(&'a Row);

impl Headings<'_> {
    /// The columns whose headings have one of these meanings.
    fn all(&self, meanings: &[Meaning]) -> Vec<usize> {
        let cells = self.0.cells().filter(|(_, text)| meaning(text).is_some_and(|it| meanings.contains(&it)));
        cells.map(|(column, _)| column).collect()
    }

    /// The column whose heading has one of these meanings. Several are an error.
    fn only(&self, meanings: &[Meaning], flag: &'static str) -> Result<Option<usize>, Error> {
        self.at_most_one(&self.all(meanings), flag)
    }

    /// The column that the user named with `flag`.
    fn named(&self, wanted: &str, flag: &'static str) -> Result<usize, Error> {
        let cells = self.0.cells().filter(|(_, text)| key(text) == key(wanted));
        let columns: Vec<usize> = cells.map(|(column, _)| column).collect();
        self.at_most_one(&columns, flag)?.ok_or_else(|| Error::NoSuchColumn {
            line: self.0.line,
            wanted: wanted.to_owned(),
            columns: self.0.texts(),
        })
    }

    fn at_most_one(&self, columns: &[usize], flag: &'static str) -> Result<Option<usize>, Error> {
        if columns.len() > 1 {
            let candidates = columns.iter().map(|column| self.0.text(*column).to_owned()).collect();
            return Err(Error::SeveralColumns {
                line: self.0.line,
                flag,
                candidates,
                columns: self.0.texts(),
            });
        }
        Ok(columns.first().copied())
    }

    /// The columns that make a display name. A first name comes first, whatever the order of the columns.
    fn names(&self) -> Result<Vec<usize>, Error> {
        if let Some(column) = self.only(&[Meaning::DisplayName], NAME_FLAG)? {
            return Ok(vec![column]);
        }
        // The other columns hold real names, which must not be published if the teacher has provided aliases.
        let line = self.0.line;
        if let Some(column) = self.all(&[Meaning::PossibleAlias]).first() {
            return Err(Error::PossibleAlias { line, heading: self.0.text(*column).to_owned() });
        }
        let is_alias =
            |text: &&String| matches!(meaning(text), Some(Meaning::DisplayName | Meaning::PossibleAlias));
        if let Some(heading) = self.0.hidden_texts.iter().find(is_alias) {
            return Err(Error::HiddenAlias { line, heading: heading.clone() });
        }
        for whole in [Meaning::FullName, Meaning::TeamName] {
            if let Some(column) = self.only(&[whole], NAME_FLAG)? {
                return Ok(vec![column]);
            }
        }
        let name = self.only(&[Meaning::Name], NAME_FLAG)?;
        let first = self.only(&[Meaning::FirstName], NAME_FLAG)?;
        let last = self.only(&[Meaning::LastName], NAME_FLAG)?;
        if let (Some(whole), Some(_), Some(_)) = (name, first, last) {
            return Ok(vec![whole]);
        }
        Ok([first, name, last].into_iter().flatten().collect())
    }
}
