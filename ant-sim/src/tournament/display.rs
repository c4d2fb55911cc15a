//! Standings as plain text, for `println!`.

use std::fmt;

use super::standings::{Performance, Standing, Standings};

/// A table with a line for each entrant, and then for each opponent. The labels come last, so that wide letters upset no column.
///
/// ```
/// use ant_sim::tournament::{Conditions, Entrant, Tournament, Venue};
///
/// let entrants = vec![
///     Entrant::new("porter", ant_core::compile("move; pickup; for n in 0..3 { turn Left }; move; drop")?),
///     Entrant::new("idler", ant_core::compile("loop { wait }")?),
/// ];
/// let strip = Venue::new("strip", "5\n1\n+1#-1".parse()?);
/// let standings = Tournament::round_robin(entrants, Conditions::on(vec![strip]))?.play()?;
/// assert_eq!(
///     standings.to_string(),
///     "#  Points   Share  Won  Drawn  Lost  Food  Against  Entrant\n\
///      1       4  100.0%    2      0     0   1.0      0.0  porter\n\
///      2       0    0.0%    0      0     2   0.0      1.0  idler"
/// );
/// assert_eq!(
///     standings.entrants[0].to_string(),
///     "1. porter: 100.0% of the points, won 2, drawn 0, lost 0, mean food 1.0 to 0.0"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = ["#", "Points", "Share", "Won", "Drawn", "Lost", "Food", "Against"].map(String::from);
        let mut rows = vec![(headings, "Entrant".to_owned())];
        let has_groups = self.groups().count() > 1;
        for standing in self.everyone() {
            let note = match standing.group {
                0 => " (opponent)".to_owned(),
                group if has_groups => format!(" (group {group})"),
                _ => String::new(),
            };
            rows.push((figures(standing), label(standing) + &note));
        }
        let width = |column: usize| rows.iter().map(|(cells, _)| cells[column].len()).max().unwrap_or(0);
        let widths: [usize; 8] = std::array::from_fn(width);
        for (index, (cells, label)) in rows.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            cells.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "{cell:>width$}  "))?;
            f.write_str(label)?;
        }
        Ok(())
    }
}

/// Its rank, its label and its whole [`Performance`], on one line.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rank > 0 {
            write!(f, "{}. ", self.rank)?;
        }
        write!(f, "{}: {}", label(self), self.total)
    }
}

/// `62.5% of the points, won 2, drawn 1, lost 1, mean food 40.5 to 31.0`.
impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Performance { share, wins, draws, losses, mean_food, mean_food_against, .. } = *self;
        write!(f, "{:.1}% of the points, won {wins}, drawn {draws}, lost {losses}, ", 100.0 * share)?;
        write!(f, "mean food {mean_food:.1} to {mean_food_against:.1}")
    }
}

fn figures(Standing { rank, total, .. }: &Standing) -> [String; 8] {
    let rank = if *rank > 0 { rank.to_string() } else { String::new() };
    let [points, won, drawn, lost] =
        [total.points, total.wins, total.draws, total.losses].map(|count| count.to_string());
    let [food, against] = [total.mean_food, total.mean_food_against].map(|mean| format!("{mean:.1}"));
    [rank, points, format!("{:.1}%", 100.0 * total.share), won, drawn, lost, food, against]
}

/// A file's name may hold a line break, or a terminal's escape code.
fn label(entrant: &Standing) -> String {
    entrant.label.replace(char::is_control, "\u{fffd}")
}
