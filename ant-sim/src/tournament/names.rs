//! Resolves the different names that results files may have for one entrant or one world.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;
use indexmap::map::Entry;

use super::identity::{self, Identity};
use crate::label;

/// Numbers names in the order of their first appearance.
#[derive(Debug, Default)]
pub(super) struct NameTable {
    /// The key is that of the name's spellings, and the index is the name's number.
    all: IndexMap<String, NameEntry>,
}

#[derive(Debug)]
struct NameEntry {
    name: String,
    identity: Identity,
    /// Whether a file gave the label. Otherwise it comes from the name.
    is_labelled: bool,
}

/// The distinct entrants or worlds that the names stand for, in the order of their identities.
pub(super) struct ResolvedNames<'a> {
    pub identities: Vec<Identity>,
    /// The shortest name of each identity.
    pub names: Vec<&'a str>,
    /// For each name, by its number, an index into `identities` and `names`.
    pub indices: Vec<u32>,
}

impl NameTable {
    /// Returns the number of a name. It fails if the name stood for other content before.
    pub fn number(&mut self, (name, identity): (&str, Identity), is_labelled: bool) -> Result<u32, String> {
        let seen = NameEntry { name: name.to_owned(), identity, is_labelled };
        let entry = self.all.entry(label::key(name));
        let number = entry.index() as u32;
        match entry {
            Entry::Vacant(entry) => {
                entry.insert(seen);
            }
            Entry::Occupied(entry) => {
                let known = entry.into_mut();
                if known.identity.fingerprint != seen.identity.fingerprint {
                    return Err(format!("{name} changed between an earlier result and this one"));
                }
                if seen.precedence() > known.precedence() {
                    *known = seen;
                }
            }
        }
        Ok(number)
    }

    /// Gives distinct labels to the names of one tournament, whose results have no labels of their own.
    pub fn label_together(&mut self, numbers: impl Iterator<Item = u32>) {
        let numbers: BTreeSet<usize> = numbers.map(|number| number as usize).collect();
        let mut together: Vec<_> = numbers
            .into_iter()
            .map(|at| (at, self.all[at].name.clone(), self.all[at].identity.clone()))
            .collect();
        identity::tell_apart(together.iter_mut().map(|(_, name, identity)| (&**name, identity)).collect());
        for (at, _, identity) in together {
            self.all[at].identity = identity;
        }
    }

    /// Works out which of the names stand for the same entrant or world.
    pub fn resolve(&self) -> ResolvedNames<'_> {
        // Of equal identities, the set keeps the first. The longest label is the one with decomposed accents, which
        // the fingerprint of a stored tournament may need.
        let mut recorded: Vec<&Identity> = self.all.values().map(|seen| &seen.identity).collect();
        recorded.sort_by_key(|identity| Reverse(identity.label.len()));
        let taken: HashSet<&Identity> = recorded.into_iter().collect();
        // Some files hold a path that is not Unicode in a lossy form. Prefer the exact name, if it is known.
        let by_lossy_name: HashMap<_, _> =
            self.all.values().filter_map(|exact| Some((label::lossy(&exact.name)?, exact))).collect();
        let exact = self.all.values().map(|old| {
            let exact = by_lossy_name.get(&old.name).copied();
            exact.filter(|exact| exact.identity.fingerprint == old.identity.fingerprint).unwrap_or(old)
        });
        let identify = |NameEntry { name, identity, .. }: &NameEntry| {
            identity.aliases(name).find_map(|alias| taken.get(&alias).copied()).unwrap_or(identity).clone()
        };
        let identified: Vec<Identity> = exact.clone().map(identify).collect();
        let mut shortest = BTreeMap::new();
        for (identity, NameEntry { name, .. }) in identified.iter().zip(exact) {
            let best = shortest.entry(identity).or_insert((name.len(), &**name));
            *best = (*best).min((name.len(), name));
        }
        let (identities, names): (Vec<_>, _) =
            shortest.into_iter().map(|(identity, (_, name))| (identity.clone(), name)).unzip();
        let place = |identity| identities.partition_point(|other| other < identity) as u32;
        ResolvedNames { indices: identified.iter().map(place).collect(), identities, names }
    }
}

impl NameEntry {
    /// Ranks the lines that have one name. The highest gives the label, so the order of the lines makes no
    /// difference.
    fn precedence(&self) -> impl Ord + use<'_> {
        (self.is_labelled, self.identity.label.len(), &self.identity.label, &self.name)
    }
}
