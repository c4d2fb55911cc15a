//! Prints the ledger of a match, which accounts for every piece of food.

use ant_core::wording::counted;
use ant_sim::Colour;
use ant_sim::stats::{ColonyStats, DeathSite, FoodTotals, Ledger, Trips};
use ant_sim::text::{align, row};

/// How many of the cells on which a colony's ants died are named.
const SITES_SHOWN: usize = 3;

/// The ledger of one match, or the sum of the ledgers of many.
pub struct Accounts<'a> {
    /// The heading and the figures of each side.
    pub sides: [(&'a str, &'a ColonyStats); 2],
    pub at_start: u64,
    pub from_deaths: u64,
    pub loose: u64,
    /// How many matches are summed, if these are sums. They are then shown as means.
    pub matches: Option<usize>,
}

/// Returns a table of both colonies, then where all the food is, then the cells on which most ants died.
pub fn describe(ledger: &Ledger) -> String {
    let [red, black] = Colour::ALL.map(|colour| ledger.statement(colour));
    let FoodTotals { at_start, from_deaths, loose, .. } = ledger.balance();
    describe_accounts(&Accounts {
        sides: [("Red", &red), ("Black", &black)],
        at_start,
        from_deaths,
        loose,
        matches: None,
    })
}

pub fn describe_accounts(accounts: &Accounts) -> String {
    let mut text = format!("{}\n{}\n", accounts.table(), accounts.food_summary());
    for (name, stats) in accounts.sides {
        if let sites @ [_, ..] = &stats.deaths.sites[..] {
            text += &format!("{name} lost {}.\n", losses(sites));
        }
    }
    text
}

impl Accounts<'_> {
    /// Formats a count, or its mean if it is a sum over matches.
    fn count(&self, count: impl Into<u64>) -> String {
        let count = count.into();
        self.matches.map_or(count.to_string(), |matches| format!("{:.1}", count as f64 / matches as f64))
    }

    fn table(&self) -> String {
        let [(first_name, first), (second_name, second)] = self.sides;
        let line =
            |label: &str, figure: &dyn Fn(&ColonyStats) -> String| row![label, figure(first), figure(second)];
        let signed = |sign: &str, food: u64| {
            if food == 0 { "0".to_owned() } else { sign.to_owned() + &self.count(food) }
        };
        let or_dash = |rounds: Option<u32>| rounds.map_or("-".to_owned(), |rounds| rounds.to_string());
        let trips = |label, figure: fn(Trips) -> u32| line(label, &|stats| or_dash(stats.trips.map(figure)));
        let heading = if self.matches.is_some() { "Food, in a mean match" } else { "Food" };
        let mut rows = vec![row![heading, first_name, second_name]];
        if first.account.at_start + second.account.at_start > 0 {
            rows.push(line("  On the hill at the start", &|stats| self.count(stats.account.at_start)));
        }
        rows.extend([
            line("  Brought home", &|stats| signed("+", stats.account.brought)),
            line("  Left on the hill by deaths", &|stats| signed("+", stats.account.from_deaths)),
            line("  Left on the hill by foes", &|stats| signed("+", stats.account.left_by_foes)),
            line("  Taken back by its own ants", &|stats| signed("-", stats.account.taken_back)),
            line("  Stolen by foes", &|stats| signed("-", stats.account.stolen)),
            line("  On the hill at the end", &|stats| self.count(stats.account.food)),
            line("  Still carried", &|stats| self.count(stats.account.carried)),
            line("  Under its ants, off the hills", &|stats| self.count(stats.account.under_ants)),
            row!["Trips home with food"],
            line("  Made", &|stats| self.count(stats.trips.map_or(0, |trips| trips.count))),
            line("  The first ended in round", &|stats| or_dash(stats.first_food)),
            trips("  Median rounds", |trips| trips.median),
            trips("  Most rounds", |trips| trips.longest),
            row!["Deaths"],
            line("  On its own hill", &|stats| self.count(stats.deaths.at_home)),
            line("  On the other hill", &|stats| self.count(stats.deaths.at_foe_home)),
            line("  Elsewhere", &|stats| self.count(stats.deaths.elsewhere)),
        ]);
        align(&rows, &[0])
    }

    fn food_summary(&self) -> String {
        let [first, second] = self.sides.map(|(_, stats)| stats.account);
        let under_ants = first.under_ants + second.under_ants;
        format!(
            "Of {} food at the start and {} from dead ants: {} on the hills, {} carried, {} under ants, {} lying loose.",
            self.count(self.at_start),
            self.count(self.from_deaths),
            self.count(first.food + second.food),
            self.count(first.carried + second.carried),
            self.count(under_ants),
            self.count(self.loose - under_ants),
        )
    }
}

/// Lists where ants died, as in "5 ants at (3, 4) on the red hill, 2 at (9, 9), 1 on 1 other cell".
fn losses(sites: &[DeathSite]) -> String {
    let (shown, others) = sites.split_at(sites.len().min(SITES_SHOWN));
    let mut parts = Vec::new();
    for site in shown {
        let count = if parts.is_empty() { counted(site.count, "ant") } else { site.count.to_string() };
        let hill = site.hill.map_or(String::new(), |owner| format!(" on the {owner} hill"));
        parts.push(format!("{count} at {}{hill}", site.position));
    }
    if !others.is_empty() {
        let count: u32 = others.iter().map(|site| site.count).sum();
        parts.push(format!("{count} on {}", counted(others.len(), "other cell")));
    }
    parts.join(", ")
}
