//! The timeline's charts and the heat maps, of the whole match or of some rounds.

use ant_sim::debug::Survey;
use ant_sim::stats::{self, Account, Balance, Layer, Ledger, Roles};
use ant_sim::{Colour, Death, Game};

use crate::playthrough::Playthrough;
use crate::wire::{Charts, Heat, HeatLayer, HeatRequest, Series, Window};

type Entry = (&'static str, fn(Account) -> u64);

/// The entries of an account that only ever grow. The page has a colour for each, in this order.
const TOTALS: [Entry; 5] = [
    ("brought", |account| account.brought),
    ("from deaths", |account| account.from_deaths),
    ("left by foes", |account| account.left_by_foes),
    ("taken back", |account| account.taken_back),
    ("stolen", |account| account.stolen),
];

pub fn whole(played: &Playthrough) -> Charts {
    sample(played, &played.survey, &[])
}

/// The rounds of a window are played again, if that is quick.
pub fn zoomed(played: &Playthrough, window: Window) -> Charts {
    let Some(Window { from, to }) = replayable(played, window) else { return whole(played) };
    // The totals up to `from` are those of an earlier sample, and those since then.
    let earlier = played.survey.ledger.series().take_while(|balance| balance.round <= from).last();
    let earlier = *earlier.expect("the first sample is of round 0");
    let mut game = played.debugger.replay().seek(earlier.round);
    let since = Ledger::record(&mut game, from - earlier.round).balance();
    sample(played, &Survey::record(&mut game, played.edition.listings(), to - from), &[earlier, since])
}

pub fn heat(played: &Playthrough, HeatRequest { colour, layer, window }: HeatRequest) -> Heat {
    let replayed = replayable(played, window).map(|window| {
        let mut game = played.debugger.replay().seek(window.from);
        let mut heat = stats::Heat::new(&game);
        game.run_observed(window.to - window.from, &mut heat);
        (window, heat)
    });
    let (window, heat) = match &replayed {
        Some((window, heat)) => (*window, heat),
        None => (Window { from: 0, to: played.rounds() }, &played.survey.heat),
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
fn replayable(played: &Playthrough, Window { from, to }: Window) -> Option<Window> {
    let to = to.min(played.rounds());
    let length = to.checked_sub(from)?;
    (length < played.rounds() && length <= played.edition.quick_rounds()).then_some(Window { from, to })
}

fn sample(played: &Playthrough, survey: &Survey, before: &[Balance]) -> Charts {
    Charts {
        roles: survey.roles.each_ref().map(|roles| roles.as_ref().map(bands).unwrap_or_default()),
        ..without_roles(&played.edition.start, played.debugger.replay().deaths(), &survey.ledger, before)
    }
}

/// `deaths` are those since the `start`, and `before` the balances of the stretches that lead up to the ledger.
pub fn without_roles(start: &Game, deaths: &[Death], ledger: &Ledger, before: &[Balance]) -> Charts {
    let values = |value: &dyn Fn(&Balance) -> u64| ledger.series().map(value).collect::<Vec<_>>();
    let alive = |colour| {
        let ants = start.ants().filter(|ant| ant.colour == colour).count();
        let deaths = deaths.iter().filter(|death| death.colour == colour);
        let rounds: Vec<u32> = deaths.map(|death| death.round).collect();
        values(&|balance| (ants - rounds.partition_point(|&round| round <= balance.round)) as u64)
    };
    let account = |colour: Colour| {
        let series = |(name, total): Entry| {
            let start: u64 = before.iter().map(|balance| total(balance[colour])).sum();
            Series { name: name.to_owned(), values: values(&|balance| start + total(balance[colour])) }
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
    }
}

fn bands(roles: &Roles) -> Vec<Series> {
    let band = |(role, name): (usize, &String)| Series {
        name: name.clone(),
        values: roles.series().map(|census| census.ants[role].into()).collect(),
    };
    roles.names().iter().enumerate().map(band).collect()
}
