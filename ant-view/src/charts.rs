//! Computes the timeline's charts and the heat maps, for the whole match or for a range of rounds.

use ant_sim::debug::Survey;
use ant_sim::stats::{self, ColonyFood, FoodTotals, Layer, Ledger, Roles};
use ant_sim::{Colour, Death, Game};

use crate::playthrough::Playthrough;
use crate::wire::{Charts, Heat, HeatLayer, HeatRequest, LeadChange, RoundRange, Series};

/// The name of one running total in a hill's food account, and a function that reads it.
type AccountTotal = (&'static str, fn(ColonyFood) -> u64);

/// The totals that the ledger chart shows. The page's style sheet has a colour for each, in this order.
const TOTALS: [AccountTotal; 5] = [
    ("brought", |account| account.brought),
    ("from deaths", |account| account.from_deaths),
    ("left by foes", |account| account.left_by_foes),
    ("taken back", |account| account.taken_back),
    ("stolen", |account| account.stolen),
];

/// Returns the charts of all the rounds that have been played.
pub fn whole(played: &Playthrough) -> Charts {
    live_charts(played, &played.survey, &[], vec![])
}

/// Returns more detailed charts of a range by playing it again. If that would be slow, returns the whole charts.
pub fn zoomed(played: &Playthrough, window: RoundRange) -> Charts {
    let Some(RoundRange { from, to }) = replayable_range(played, window) else { return whole(played) };
    // The totals at `from` are the sum of the last sample before it and of the rounds since that sample.
    let earlier = played.survey.ledger.series().take_while(|balance| balance.round <= from).last();
    let earlier = *earlier.expect("the first sample is of round 0");
    let mut game = played.debugger.replay().seek(earlier.round);
    let since = Ledger::record(&mut game, from - earlier.round);
    let survey = Survey::record(&mut game, played.setup.listings(), to - from);
    let mut leads = played.survey.ledger.leads();
    leads.retain(|&(round, _)| round <= earlier.round);
    continue_leads(&mut leads, &since);
    live_charts(played, &survey, &[earlier, since.balance()], leads)
}

/// Returns the heat map of a range of rounds. If playing the range again would be slow, covers the whole match.
pub fn heat(played: &Playthrough, HeatRequest { colour, layer, window }: HeatRequest) -> Heat {
    let replayed = replayable_range(played, window).map(|window| {
        let mut game = played.debugger.replay().seek(window.from);
        let mut heat = stats::Heat::new(&game);
        game.run_observed(window.to - window.from, &mut heat);
        (window, heat)
    });
    let (window, heat) = match &replayed {
        Some((window, heat)) => (*window, heat),
        None => (RoundRange { from: 0, to: played.rounds() }, &played.survey.heat),
    };
    let counted = match layer {
        HeatLayer::Walks => Layer::Walks,
        HeatLayer::Blocked => Layer::Blocked,
        HeatLayer::Deaths => Layer::Deaths,
    };
    let map = heat.map(if colour == 0 { Colour::Red } else { Colour::Black }, counted);
    let cells = map.cells().map(|(position, count)| (position.x, position.y, count));
    Heat { layer, window, most: map.max(), cells: cells.collect() }
}

/// Clamps a range to the match. Returns `None` if the range is reversed, is the whole match, or is slow to play.
fn replayable_range(played: &Playthrough, RoundRange { from, to }: RoundRange) -> Option<RoundRange> {
    let to = to.min(played.rounds());
    let length = to.checked_sub(from)?;
    (length < played.rounds() && length <= played.setup.rounds_without_delay())
        .then_some(RoundRange { from, to })
}

/// Adds the leads of the rounds that follow. Their ledger cannot know whether its first leader had led before.
fn continue_leads(leads: &mut Vec<(u32, Colour)>, ledger: &Ledger) {
    let previous_leader = leads.last().map(|&(_, leader)| leader);
    let later = ledger.leads();
    let is_same_lead = later.first().map(|&(_, leader)| leader) == previous_leader;
    leads.extend(later.into_iter().skip(usize::from(is_same_lead)));
}

/// Returns every chart for the rounds of `survey`. `before` and `leads` are of the rounds before those.
fn live_charts(
    played: &Playthrough,
    survey: &Survey,
    before: &[FoodTotals],
    mut leads: Vec<(u32, Colour)>,
) -> Charts {
    continue_leads(&mut leads, &survey.ledger);
    // The first lead of the match is taken from nobody.
    let changes = leads.into_iter().skip(1).map(|(round, leader)| LeadChange { round, leader: leader as u8 });
    Charts {
        leads: Some(changes.collect()),
        roles: survey.roles.each_ref().map(|roles| roles.as_ref().map(role_series).unwrap_or_default()),
        ..recorded(&played.setup.start, played.debugger.replay().deaths(), &survey.ledger, before)
    }
}

/// Returns the charts that a recording has, for the rounds that `ledger` covers.
///
/// `deaths` lists all deaths since `start`. The balances in `before` add up to the totals at the ledger's first round.
pub fn recorded(start: &Game, deaths: &[Death], ledger: &Ledger, before: &[FoodTotals]) -> Charts {
    let values = |value: &dyn Fn(&FoodTotals) -> u64| ledger.series().map(value).collect::<Vec<_>>();
    let alive = |colour| {
        let ants = start.ants().filter(|ant| ant.colour == colour).count();
        let deaths = deaths.iter().filter(|death| death.colour == colour);
        let rounds: Vec<u32> = deaths.map(|death| death.round).collect();
        values(&|balance| (ants - rounds.partition_point(|&round| round <= balance.round)) as u64)
    };
    let account = |colour: Colour| {
        let series = |(name, total): AccountTotal| {
            let earlier: u64 = before.iter().map(|balance| total(balance[colour])).sum();
            Series { name: name.to_owned(), values: values(&|balance| earlier + total(balance[colour])) }
        };
        TOTALS.map(series).into()
    };
    Charts {
        rounds: ledger.series().map(|balance| balance.round).collect(),
        food: Colour::ALL.map(|colour| values(&|balance| balance[colour].food)),
        alive: Colour::ALL.map(alive),
        carried: Colour::ALL.map(|colour| values(&|balance| balance[colour].carried)),
        loose: values(&|balance| balance.loose),
        roles: Default::default(),
        ledger: Colour::ALL.map(account),
        leads: None,
    }
}

fn role_series(roles: &Roles) -> Vec<Series> {
    let band = |(role, name): (usize, &String)| Series {
        name: name.clone(),
        values: roles.series().map(|census| census.ants[role].into()).collect(),
    };
    roles.names().iter().enumerate().map(band).collect()
}
