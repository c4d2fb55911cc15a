//! The many names that results files may have for one entrant or one world.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::identity::{self, Identity};
use crate::label;

/// Numbers names in the order of their first appearance.
#[derive(Debug, Default)]
pub(super) struct Spellings {
    numbers: HashMap<String, u32>,
    all: Vec<Spelling>,
}

#[derive(Debug)]
struct Spelling {
    name: String,
    identity: Identity,
    /// Whether a file gave the label. Otherwise it comes from the name.
    is_labelled: bool,
}

/// What the spellings stand for, in the order of their identities.
pub(super) struct Resolved<'a> {
    pub identities: Vec<Identity>,
    /// The shortest spelling of each.
    pub names: Vec<&'a str>,
    /// For each spelling, by its number, a place in those two lists.
    pub places: Vec<u32>,
}

impl Spellings {
    /// The number of a name, unless it stood for something else before.
    pub fn number(&mut self, (name, identity): (&str, Identity), is_labelled: bool) -> Result<u32, String> {
        let number = *self.numbers.entry(label::tidy(name)).or_insert(self.all.len() as u32);
        let spelling = Spelling { name: name.to_owned(), identity, is_labelled };
        match self.all.get_mut(number as usize) {
            None => self.all.push(spelling),
            Some(known) if known.identity.fingerprint != spelling.identity.fingerprint => {
                return Err(format!("{name} changed between an earlier result and this one"));
            }
            Some(known) if spelling.detail() > known.detail() => *known = spelling,
            Some(_) => {}
        }
        Ok(number)
    }

    /// Keeps apart some spellings that were in one tournament, which wrote no labels.
    pub fn label_together(&mut self, numbers: impl Iterator<Item = u32>) {
        let spellings = BTreeSet::from_iter(numbers).into_iter().map(|number| number as usize);
        let mut together: Vec<_> =
            spellings.map(|at| (at, self.all[at].name.clone(), self.all[at].identity.clone())).collect();
        identity::tell_apart(together.iter_mut().map(|(_, name, identity)| (&**name, identity)).collect());
        for (at, _, identity) in together {
            self.all[at].identity = identity;
        }
    }

    pub fn resolve(&self) -> Resolved<'_> {
        let taken: HashSet<&Identity> = self.all.iter().map(|spelling| &spelling.identity).collect();
        let garbled = self.all.iter().filter_map(|exact| Some((label::lossy(&exact.name)?, exact)));
        let garbled: HashMap<_, _> = garbled.collect();
        let exact = self.all.iter().map(|old| {
            let exact = garbled.get(&old.name).copied();
            exact.filter(|exact| exact.identity.fingerprint == old.identity.fingerprint).unwrap_or(old)
        });
        let identify = |Spelling { name, identity, .. }: &Spelling| {
            identity.aliases(name).find(|alias| taken.contains(alias)).unwrap_or_else(|| identity.clone())
        };
        let identified: Vec<Identity> = exact.clone().map(identify).collect();
        let mut shortest = BTreeMap::new();
        for (identity, Spelling { name, .. }) in identified.iter().zip(exact) {
            let best = shortest.entry(identity).or_insert((name.len(), &**name));
            *best = (*best).min((name.len(), name));
        }
        let (identities, names): (Vec<_>, _) =
            shortest.into_iter().map(|(identity, (_, name))| (identity.clone(), name)).unzip();
        let place = |identity| identities.partition_point(|other| other < identity) as u32;
        Resolved { places: identified.iter().map(place).collect(), identities, names }
    }
}

impl Spelling {
    /// Of two lines with one name, the one with more of this labels it, whichever came first.
    fn detail(&self) -> impl Ord + use<'_> {
        (self.is_labelled, self.identity.label.len(), &self.identity.label, &self.name)
    }
}
