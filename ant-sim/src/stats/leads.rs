//! Records when the lead changes, in bounded memory however often it does.

use std::cmp::Ordering;

use super::food::FoodTotals;
use super::series::Series;
use crate::Colour;

/// The round after which a colony had the lead, and that colony.
type Lead = (u32, Colour);

#[derive(Clone, Debug)]
pub struct Leads {
    first: Option<Lead>,
    latest: Option<Lead>,
    /// The latest lead at each sample.
    series: Series<Option<Lead>>,
}

impl Leads {
    pub fn new(totals: &FoodTotals) -> Self {
        let lead = leader(totals).map(|colour| (totals.round, colour));
        Leads { first: lead, latest: lead, series: Series::new(totals.round, &lead) }
    }

    /// Takes the totals after a round. It must be called for every round, in order.
    pub fn update(&mut self, totals: &FoodTotals) {
        if let Some(colour) = leader(totals)
            && self.latest.is_none_or(|(_, previous)| previous != colour)
        {
            self.latest = Some((totals.round, colour));
            self.first = self.first.or(self.latest);
        }
        self.series.sample_if_due(totals.round, &self.latest);
    }

    /// Returns the first lead and each sampled one, in order. `round` is the latest round.
    pub fn list(&self, round: u32) -> Vec<Lead> {
        let sampled = self.series.samples_ending_with(round, &self.latest).flatten().copied();
        let mut leads: Vec<_> = self.first.into_iter().chain(sampled).collect();
        leads.dedup();
        leads
    }
}

fn leader(totals: &FoodTotals) -> Option<Colour> {
    match totals.red.food.cmp(&totals.black.food) {
        Ordering::Greater => Some(Colour::Red),
        Ordering::Less => Some(Colour::Black),
        Ordering::Equal => None,
    }
}
