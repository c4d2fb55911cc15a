//! What makes two entrants, or two worlds, the same one however their paths are spelled.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::error::Error;
use super::fingerprint::Fingerprint;
use crate::label;

/// An entrant or a world is known by its label and its fingerprint. Its name only says where it was found.
#[derive(Clone, Debug)]
pub(super) struct Identity {
    pub label: String,
    pub fingerprint: Fingerprint,
}

/// How the accents of a label count in the order and the fingerprint of a tournament.
#[derive(Clone, Copy)]
pub(super) enum Accents {
    /// Both encodings of an accent are the same.
    Composed,
    /// The label's own bytes count. Stored results of release 0.2.0 have such fingerprints.
    AsSpelled,
}

impl Identity {
    pub fn new(name: &str, fingerprint: Fingerprint) -> Self {
        Identity { label: label::of(name), fingerprint }
    }

    /// Returns the label in the form in which labels are compared.
    fn label_key(&self) -> Cow<'_, str> {
        self.label_key_with(Accents::Composed)
    }

    fn label_key_with(&self, accents: Accents) -> Cow<'_, str> {
        let key = label::with_numeric_bools(&self.label);
        match accents {
            Accents::Composed if !key.is_ascii() => label::composed(&key).into(),
            Accents::Composed | Accents::AsSpelled => key,
        }
    }

    /// Orders by label, as if it ended in `/`, so that folders sort as the paths inside them do. This order
    /// numbers the matches, and so decides what a shard holds.
    pub fn cmp_with(&self, other: &Self, accents: Accents) -> Ordering {
        let labels = [self, other].map(|identity| identity.label_key_with(accents));
        let [own, others] = labels.each_ref().map(|label| label.bytes().chain(*b"/"));
        own.cmp(others).then(self.fingerprint.cmp(&other.fingerprint))
    }

    /// Returns the longer labels that it may have in a tournament where another has the same label and
    /// content, longest first.
    pub fn aliases(&self, name: &str) -> impl Iterator<Item = Identity> + use<> {
        let fingerprint = self.fingerprint;
        label::lengthened(&label::composed(name), &label::composed(&self.label))
            .into_iter()
            .rev()
            .map(move |label| Identity { label, fingerprint })
    }
}

impl Ord for Identity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_with(other, Accents::Composed)
    }
}

impl PartialOrd for Identity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Identity {}

impl Hash for Identity {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.label_key(), self.fingerprint).hash(hasher);
    }
}

/// Lengthens the labels of identities that would otherwise be equal. Each is given with its name.
pub(super) fn tell_apart(mut named: Vec<(&str, &mut Identity)>) {
    named.sort_by(|a, b| a.1.cmp(&b.1));
    for alike in named.chunk_by_mut(|a, b| a.1 == b.1).filter(|alike| alike.len() > 1) {
        let composed: Vec<_> =
            alike.iter().map(|(name, identity)| [*name, &identity.label].map(label::composed)).collect();
        let labels = label::made_distinct(composed.iter().map(|[name, label]| (&**name, &**label)));
        for ((_, identity), label) in alike.iter_mut().zip(labels) {
            identity.label = label;
        }
    }
}

/// The entrants or the worlds of a tournament, each once, in the order of their identities.
#[derive(Clone, Debug)]
pub(super) struct MemberList<T> {
    pub members: Vec<Member<T>>,
    by_name: BTreeMap<String, usize>,
}

/// An entrant or a world, with the name under which it was given.
#[derive(Clone, Debug)]
pub(super) struct Member<T> {
    pub name: String,
    pub identity: Identity,
    pub content: T,
}

impl<T> MemberList<T> {
    /// Sorts the members and drops repeats. It fails if one name stands for two different contents.
    pub fn new(given: impl IntoIterator<Item = Member<T>>) -> Result<Self, Error> {
        let mut distinct = BTreeMap::new();
        for member in given {
            let name = label::key(&member.name);
            let fingerprint = member.identity.fingerprint;
            let first = distinct.entry(name).or_insert(member);
            if first.identity.fingerprint != fingerprint {
                return Err(Error::Setup(format!(
                    "two different entrants or worlds are both called {}",
                    first.name
                )));
            }
        }
        let mut members: Vec<_> = distinct.into_values().collect();
        tell_apart(members.iter_mut().map(|member| (&*member.name, &mut member.identity)).collect());
        members.sort_by(|a, b| a.identity.cmp(&b.identity));
        // Members are still equal if only the encoding of an accent tells their names apart. They are repeats too.
        let equal_members = members.chunk_by(|a, b| a.identity == b.identity).enumerate();
        let names: Vec<_> = equal_members
            .flat_map(|(at, equal)| equal.iter().map(move |member| (label::key(&member.name), at)))
            .collect();
        members.dedup_by(|a, b| a.identity == b.identity);
        let lossy = names.iter().filter_map(|(name, at)| Some((label::lossy(name)?, *at)));
        Ok(MemberList { by_name: lossy.chain(names.iter().cloned()).collect(), members })
    }

    /// Returns the index of the member with this name.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(&label::key(name)).copied()
    }

    /// Returns the index of the member that a result refers to by this name and identity, or a message that
    /// says why there is none.
    pub fn find(&self, name: &str, recorded: &Identity) -> Result<usize, String> {
        let search = |wanted: &Identity| self.members.binary_search_by(|member| member.identity.cmp(wanted));
        let found = self.named(name).or_else(|| recorded.aliases(name).find_map(|alias| search(&alias).ok()));
        let has_label = || {
            let (Ok(near) | Err(near)) = search(recorded);
            self.identities()
                .skip(near.saturating_sub(1))
                .take(2)
                .any(|now| now.label_key() == recorded.label_key())
        };
        match found {
            Some(at) if self.members[at].identity.fingerprint == recorded.fingerprint => Ok(at),
            None if !has_label() => Err(format!("this match has {name}, which is not in the tournament")),
            _ => Err(format!("{name} has changed since this match was played")),
        }
    }

    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.members.iter().map(|member| &member.identity)
    }
}

/// Returns the fingerprint of a whole tournament. Each list must be sorted, and `pairs` holds indices into
/// `entrants`.
pub(super) fn of_tournament<'a>(
    entrants: impl Iterator<Item = &'a Identity>,
    pairs: impl Iterator<Item = [usize; 2]>,
    worlds: impl Iterator<Item = &'a Identity>,
    seeds: &RangeInclusive<u32>,
    rounds: u32,
    accents: Accents,
) -> Fingerprint {
    let line = |identity: &Identity| format!("{} {}", identity.fingerprint, identity.label_key_with(accents));
    Fingerprint::of_lines([
        Fingerprint::of_lines(entrants.map(line)),
        Fingerprint::of_lines(pairs.map(|[red, black]| format!("{red} {black}"))),
        Fingerprint::of_lines(worlds.map(line)),
        Fingerprint::of_lines([*seeds.start(), *seeds.end(), rounds]),
    ])
}
