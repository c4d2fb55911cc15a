//! The timeline's charts and the heat maps, of the whole match or of some rounds.

use ant_sim::Colour;
use ant_sim::debug::Survey;
use ant_sim::stats::{self, Account, Balance, Layer, Ledger, Roles};

use super::recording::Recording;
use super::wire::{Charts, Heat, HeatLayer, HeatRequest, Series, Window};

type Entry = (&'static str, fn(Account) -> u64);

/// The entries of an account that only ever grow. The page has a colour for each, in this order.
const TOTALS: [Entry; 5] = [
    ("brought", |account| account.brought),
    ("from deaths", |account| account.from_deaths),
    ("left by foes", |account| account.left_by_foes),
    ("taken back", |account| account.taken_back),
    ("stolen", |account| account.stolen),
];

pub fn whole(recording: &Recording) -> Charts {
    sample(recording, &recording.survey, &[])
}

/// The rounds of a window are played again, if that is quick.
pub fn zoomed(recording: &Recording, window: Window) -> Charts {
    let Some(Window { from, to }) = replayable(recording, window) else { return whole(recording) };
    // The totals up to `from` are those of an earlier sample, and those since then.
    let earlier = recording.survey.ledger.series().take_while(|balance| balance.round <= from).last();
    let earlier = *earlier.expect("the first sample is of round 0");
    let mut game = recording.debugger.replay().seek(earlier.round);
    let since = Ledger::record(&mut game, from - earlier.round).balance();
    sample(recording, &Survey::record(&mut game, recording.edition.listings(), to - from), &[earlier, since])
}

pub fn heat(recording: &Recording, HeatRequest { colour, layer, window }: HeatRequest) -> Heat {
    let replayed = replayable(recording, window).map(|window| {
        let mut game = recording.debugger.replay().seek(window.from);
        let mut heat = stats::Heat::new(&game);
        game.run_observed(window.to - window.from, &mut heat);
        (window, heat)
    });
    let (window, heat) = match &replayed {
        Some((window, heat)) => (*window, heat),
        None => (Window { from: 0, to: recording.rounds() }, &recording.survey.heat),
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

/// The window within the match, unless it is all of it or would take long to play.
fn replayable(recording: &Recording, Window { from, to }: Window) -> Option<Window> {
    let to = to.min(recording.rounds());
    let length = to.checked_sub(from)?;
    (length < recording.rounds() && length <= recording.edition.quick_rounds()).then_some(Window { from, to })
}

/// `before` are the balances of the stretches that lead up to the survey.
fn sample(recording: &Recording, survey: &Survey, before: &[Balance]) -> Charts {
    let values = |value: &dyn Fn(&Balance) -> u64| survey.ledger.series().map(value).collect::<Vec<_>>();
    let alive = |colour| {
        let ants = recording.edition.start.ants().filter(|ant| ant.colour == colour).count();
        let deaths = recording.debugger.replay().deaths().iter().filter(|death| death.colour == colour);
        let rounds: Vec<u32> = deaths.map(|death| death.round).collect();
        values(&|balance| (ants - rounds.partition_point(|&round| round <= balance.round)) as u64)
    };
    let ledger = |colour: Colour| {
        let series = |(name, total): Entry| {
            let start: u64 = before.iter().map(|balance| total(balance[colour])).sum();
            Series { name: name.to_owned(), values: values(&|balance| start + total(balance[colour])) }
        };
        TOTALS.map(series).into()
    };
    Charts {
        rounds: survey.ledger.series().map(|balance| balance.round).collect(),
        food: Colour::ALL.map(|colour| values(&|balance| balance[colour].food)),
        alive: Colour::ALL.map(alive),
        carried: Colour::ALL.map(|colour| values(&|balance| balance[colour].carried)),
        loose: values(&|balance| balance.loose),
        roles: survey.roles.each_ref().map(|roles| roles.as_ref().map(bands).unwrap_or_default()),
        ledger: Colour::ALL.map(ledger),
    }
}

fn bands(roles: &Roles) -> Vec<Series> {
    let band = |(role, name): (usize, &String)| Series {
        name: name.clone(),
        values: roles.series().map(|census| census.ants[role].into()).collect(),
    };
    roles.names().iter().enumerate().map(band).collect()
}
