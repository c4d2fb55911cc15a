//! Prints the ledger of a match, which accounts for every piece of food.

use ant_core::wording::counted;
use ant_sim::Colour;
use ant_sim::stats::{ColonyStats, DeathSite, FoodTotals, Ledger, Trips};
use ant_sim::text::{align, row};

/// How many of the cells on which a colony's ants died are named.
const SITES_SHOWN: usize = 3;

/// Returns a table of both colonies, then where all the food is, then the cells on which most ants died.
pub fn describe(ledger: &Ledger) -> String {
    let colonies = Colour::ALL.map(|colour| ledger.statement(colour));
    let mut text = format!("{}\n{}\n", table(&colonies), food_summary(ledger.balance()));
    for (name, stats) in ["Red", "Black"].into_iter().zip(&colonies) {
        if let sites @ [_, ..] = &stats.deaths.sites[..] {
            text += &format!("{name} lost {}.\n", losses(sites));
        }
    }
    text
}

fn table([red, black]: &[ColonyStats; 2]) -> String {
    let line = |label: &str, figure: &dyn Fn(&ColonyStats) -> String| row![label, figure(red), figure(black)];
    let gain = |food: u64| if food == 0 { "0".to_owned() } else { format!("+{food}") };
    let loss = |food: u64| if food == 0 { "0".to_owned() } else { format!("-{food}") };
    let or_dash = |rounds: Option<u32>| rounds.map_or("-".to_owned(), |rounds| rounds.to_string());
    let trips = |label, figure: fn(Trips) -> u32| line(label, &|stats| or_dash(stats.trips.map(figure)));
    let rows = [
        row!["Food", "Red", "Black"],
        line("  Brought home", &|stats| gain(stats.account.brought)),
        line("  Left on the hill by deaths", &|stats| gain(stats.account.from_deaths)),
        line("  Left on the hill by foes", &|stats| gain(stats.account.left_by_foes)),
        line("  Taken back by its own ants", &|stats| loss(stats.account.taken_back)),
        line("  Stolen by foes", &|stats| loss(stats.account.stolen)),
        line("  On the hill at the end", &|stats| stats.account.food.to_string()),
        line("  Still carried", &|stats| stats.account.carried.to_string()),
        row!["Trips home with food"],
        line("  Made", &|stats| stats.trips.map_or(0, |trips| trips.count).to_string()),
        line("  The first ended in round", &|stats| or_dash(stats.first_food)),
        trips("  Median rounds", |trips| trips.median),
        trips("  Most rounds", |trips| trips.longest),
        row!["Deaths"],
        line("  On its own hill", &|stats| stats.deaths.at_home.to_string()),
        line("  On the other hill", &|stats| stats.deaths.at_foe_home.to_string()),
        line("  Elsewhere", &|stats| stats.deaths.elsewhere.to_string()),
    ];
    align(&rows, &[0])
}

fn food_summary(FoodTotals { red, black, loose, at_start, from_deaths, .. }: FoodTotals) -> String {
    let stored = red.food + black.food;
    let carried = red.carried + black.carried;
    format!(
        "Of {at_start} food at the start and {from_deaths} from dead ants: \
         {stored} on the hills, {carried} carried, {loose} lying loose."
    )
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
