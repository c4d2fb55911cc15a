//! Standings as plain text.

use std::fmt;

use super::standings::{Performance, Standing, Standings};
use crate::text::{align, percent, percent_interval, printable, row};

/// Writes the tables that `antsc tournament` prints: one for each group of entrants, and one for the opponents.
///
/// ```
/// use ant_sim::tournament::{Conditions, Entrant, Tournament, NamedWorld};
///
/// let entrants = vec![
///     Entrant::new("porter", ant_core::compile("move; pickup; for n in 0..3 { turn Left }; move; drop")?),
///     Entrant::new("idler", ant_core::compile("loop { wait }")?),
/// ];
/// let strip = NamedWorld::new("strip", "5\n1\n+1#-1".parse()?);
/// let standings = Tournament::round_robin(entrants, Conditions::on(vec![strip]))?.play()?;
/// assert_eq!(
///     standings.to_string(),
///     "#  Entrant  Points   Share  95% interval  Won  Drawn  Lost  Food  Against  Kills\n\
///      1  porter        4  100.0%             -    2      0     0   1.0      0.0      0\n\
///      2  idler         0    0.0%             -    0      0     2   0.0      1.0      0"
/// );
/// assert_eq!(
///     standings.entrants[0].to_string(),
///     "1. porter: 100.0% of the points, won 2, drawn 0, lost 0, mean food 1.0 to 0.0"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::new();
        for (heading, members) in self.tables() {
            if !rows.is_empty() {
                rows.push(Vec::new());
            }
            rows.push([row!["#", heading], Performance::headings()].concat());
            for standing in members {
                rows.push([row![self.marker(standing), standing.label], standing.total.cells()].concat());
            }
        }
        f.write_str(align(&rows, &[1]).trim_end())
    }
}

/// These methods let the course's text and web pages lay the standings out as `Display` does.
#[doc(hidden)]
impl Standings {
    /// Returns whether the entrants are ranked in several groups.
    pub fn has_groups(&self) -> bool {
        self.entrants.last().is_some_and(|last| last.group > 1)
    }

    /// Returns each table of the standings, with the heading of its column of labels.
    pub fn tables(&self) -> Vec<(String, &[Standing])> {
        let mut tables = Vec::new();
        for group in self.groups() {
            let heading =
                if self.has_groups() { format!("Group {}", group[0].group) } else { "Entrant".to_owned() };
            tables.push((heading, group));
        }
        if !self.opponents.is_empty() {
            tables.push(("Opponent".to_owned(), &self.opponents));
        }
        tables
    }

    /// Returns the cell under `#`: an entrant's rank, or an opponent's letter.
    pub fn marker(&self, standing: &Standing) -> String {
        if standing.rank == 0 {
            let earlier_opponents = self.opponents.iter().take_while(|other| other.name != standing.name);
            column_letters(earlier_opponents.count())
        } else if self.has_groups() {
            format!("{}.{}", standing.group, standing.rank)
        } else {
            standing.rank.to_string()
        }
    }
}

/// Spells an index as a spreadsheet names its columns: A to Z, and then AA.
fn column_letters(index: usize) -> String {
    let prefix = (index / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{prefix}{}", char::from(b'A' + (index % 26) as u8))
}

/// These methods give the columns of figures in a table of text.
#[doc(hidden)]
impl Performance {
    /// Returns the headings of the columns that [`cells`](Self::cells) fills.
    pub fn headings() -> Vec<String> {
        row!["Points", "Share", "95% interval", "Won", "Drawn", "Lost", "Food", "Against", "Kills"]
    }

    /// Returns the figures as the cells of a row.
    pub fn cells(&self) -> Vec<String> {
        row![
            self.points,
            percent(self.share),
            percent_interval(self.interval),
            self.wins,
            self.draws,
            self.losses,
            format!("{:.1}", self.mean_food),
            format!("{:.1}", self.mean_food_against),
            self.kills,
        ]
    }

    /// Returns a row for each kind of world, with an indented name before its cells.
    pub fn rows_by_kind(&self) -> impl Iterator<Item = Vec<String>> {
        self.by_kind
            .iter()
            .map(|(kind, performance)| [row![format!("  {kind}")], performance.cells()].concat())
    }
}

/// Writes the rank, the label and the total [`Performance`] on one line.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rank > 0 {
            write!(f, "{}. ", self.rank)?;
        }
        write!(f, "{}: {}", printable(&self.label), self.total)
    }
}

/// Writes a line such as `62.5% of the points, won 2, drawn 1, lost 1, mean food 40.5 to 31.0`.
impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Performance { share, wins, draws, losses, mean_food, mean_food_against, .. } = *self;
        write!(f, "{} of the points, won {wins}, drawn {draws}, lost {losses}, ", percent(share))?;
        write!(f, "mean food {mean_food:.1} to {mean_food_against:.1}")
    }
}
