//! Computes the share of a colony's rounds that each line takes, for the margin of the source pane.

use std::collections::{BTreeMap, BTreeSet};

use ant_core::FileId;
use ant_sim::debug::{Line, Listing};
use ant_sim::{Colour, Profile};

use crate::playthrough::Playthrough;
use crate::wire::LineProfile;

/// Plays the match again, as far as that causes no noticeable wait.
pub fn line_profile(played: &Playthrough) -> LineProfile {
    let setup = &played.setup;
    let rounds = played.rounds().min(setup.rounds_without_delay());
    let listings = setup.listings();
    let [red, black] = listings.map(Listing::brain);
    let profile = Profile::record(setup.start.world(), red, black, setup.seed, rounds);
    let shares = Colour::ALL.map(|colour| shares(listings[colour as usize], &profile, colour));
    LineProfile { version: setup.version, rounds, shares }
}

/// Counts an instruction on its own line, on its line in the table, and on the user's line that called the library.
fn shares(listing: Listing, profile: &Profile, colour: Colour) -> Vec<(FileId, usize, f64)> {
    let mut rounds = BTreeMap::<Line, u64>::new();
    let mut total = 0;
    for (state, usage) in listing.states().zip(profile.usage(colour)).filter(|(_, usage)| usage.runs > 0) {
        total += usage.rounds;
        let Some(span) = listing.span(state) else { continue };
        let sites = listing.calls(state).into_iter().filter_map(|call| call.site);
        let own = [span].into_iter().chain(sites).find(|span| listing.is_own(span.file));
        let spans = [Some(span), own, listing.table_span(state)].into_iter().flatten();
        for line in BTreeSet::from_iter(spans.map(|span| listing.line(span))) {
            *rounds.entry(line).or_default() += usage.rounds;
        }
    }
    rounds
        .into_iter()
        .map(|((file, line), rounds)| (file, line, rounds as f64 / total.max(1) as f64))
        .collect()
}
