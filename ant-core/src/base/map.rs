//! One hash table for the whole compiler. Every macro user would build a copy of the standard one for each type of
//! key and value, and run it unoptimised. Here only a few lines depend on the types.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::ops::Index;
use std::sync::LazyLock;

/// Finds items by their hashes, in a list that its owner keeps.
#[derive(Clone, Debug, Default)]
pub struct Positions {
    hashes: Vec<u32>,
    /// Open addressing; a power of two long, and at most half full.
    table: Vec<u32>,
}

const VACANT: u32 = u32::MAX;

impl Positions {
    pub fn find(&self, hash: u32, is_wanted: &dyn Fn(usize) -> bool) -> Option<usize> {
        let (table, hashes) = (self.table.as_slice(), self.hashes.as_slice());
        let (mut place, mask) = (hash as usize, table.len().checked_sub(1)?);
        loop {
            match table[place & mask] {
                VACANT => return None,
                at if hashes[at as usize] == hash && is_wanted(at as usize) => return Some(at as usize),
                _ => place = place.wrapping_add(1),
            }
        }
    }

    /// Adds an item at the end of the list.
    pub fn push(&mut self, hash: u32) -> usize {
        let last = self.hashes.len();
        self.hashes.push(hash);
        let mut at = last;
        if 2 * last >= self.table.len() {
            (self.table, at) = (vec![VACANT; (4 * self.table.len()).max(8)], 0);
        }
        let (table, hashes) = (self.table.as_mut_slice(), self.hashes.as_slice());
        let mask = table.len() - 1;
        while at <= last {
            let mut place = hashes[at] as usize;
            while table[place & mask] != VACANT {
                place = place.wrapping_add(1);
            }
            table[place & mask] = at as u32;
            at += 1;
        }
        last
    }

    /// How much memory it takes.
    pub fn bytes(&self) -> usize {
        (self.hashes.len() + self.table.len()) * size_of::<u32>()
    }
}

/// A quick hash. It starts differently in each process, so that no text can be written to make its keys collide.
pub struct Mixer(u64);

impl Mixer {
    pub fn new() -> Self {
        static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().build_hasher().finish());
        Mixer(*SEED)
    }

    #[inline(always)]
    pub fn add(&mut self, bits: u64) {
        let product = (self.0 ^ bits) as u128 * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    pub fn hash(mut self) -> u32 {
        self.add(0);
        self.0 as u32
    }
}

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.add(byte as u64);
        }
    }

    fn write_u32(&mut self, number: u32) {
        self.add(number as u64);
    }

    fn write_u64(&mut self, number: u64) {
        self.add(number);
    }

    fn write_usize(&mut self, number: usize) {
        self.add(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn hash_of(key: &(impl Hash + ?Sized)) -> u32 {
    let mut mixer = Mixer::new();
    key.hash(&mut mixer);
    mixer.hash()
}

/// A hash map that keeps its entries in the order of arrival, and never loses one.
#[derive(Clone, Debug)]
pub struct Map<K, V> {
    entries: Vec<(K, V)>,
    positions: Positions,
}

impl<K: Hash + Eq, V> Map<K, V> {
    fn position<Q: Hash + Eq + ?Sized>(&self, hash: u32, key: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        self.positions.find(hash, &|at| self.entries.as_slice()[at].0.borrow() == key)
    }

    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let at = self.position(hash_of(key), key)?;
        Some(&self.entries.as_slice()[at].1)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let at = self.position(hash_of(key), key)?;
        Some(&mut self.entries.as_mut_slice()[at].1)
    }

    /// The value of `key`, which is `first` if the key is new.
    pub fn get_or_insert(&mut self, key: K, first: V) -> &mut V {
        self.get_or_insert_with(key, || first)
    }

    pub fn get_or_insert_with(&mut self, key: K, first: impl FnOnce() -> V) -> &mut V {
        let hash = hash_of(&key);
        let at = match self.position(hash, &key) {
            Some(at) => at,
            None => self.push(hash, key, first()),
        };
        &mut self.entries.as_mut_slice()[at].1
    }

    /// Gives the value that it replaces.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let hash = hash_of(&key);
        match self.position(hash, &key) {
            Some(at) => return Some(std::mem::replace(&mut self.entries.as_mut_slice()[at].1, value)),
            None => self.push(hash, key, value),
        };
        None
    }

    fn push(&mut self, hash: u32, key: K, value: V) -> usize {
        self.entries.push((key, value));
        self.positions.push(hash)
    }
}

impl<K, V> Map<K, V> {
    pub fn new() -> Self {
        Map { entries: Vec::new(), positions: Positions::default() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn entries(&self) -> &[(K, V)] {
        &self.entries
    }

    pub fn into_entries(self) -> Vec<(K, V)> {
        self.entries
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Map::new()
    }
}

impl<K: Hash + Eq, V> Index<&K> for Map<K, V> {
    type Output = V;

    fn index(&self, key: &K) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

/// The keys of a [`Map`].
#[derive(Clone, Debug)]
pub struct Set<K>(Map<K, ()>);

impl<K: Hash + Eq> Set<K> {
    /// Whether the key is new.
    pub fn insert(&mut self, key: K) -> bool {
        self.0.insert(key, ()).is_none()
    }

    pub fn contains<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.0.get(key).is_some()
    }
}

impl<K> Set<K> {
    pub fn new() -> Self {
        Set(Map::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &K> {
        self.0.entries.iter().map(|(key, ())| key)
    }
}

impl<K> Default for Set<K> {
    fn default() -> Self {
        Set::new()
    }
}

impl<K: Hash + Eq> FromIterator<K> for Set<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Set::new();
        set.extend(keys);
        set
    }
}

impl<K: Hash + Eq> Extend<K> for Set<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, keys: I) {
        for key in keys {
            self.insert(key);
        }
    }
}

#[test]
fn it_agrees_with_the_standard_map() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut ours, mut standard, mut order) = (Map::new(), std::collections::HashMap::new(), Vec::new());
    for value in 0..5_000 {
        let key = random.u16(..2_000).to_string();
        assert_eq!(ours.get(&*key), standard.get(&key));
        order.extend((!standard.contains_key(&key)).then(|| key.clone()));
        if random.bool() {
            assert_eq!(ours.insert(key.clone(), value), standard.insert(key, value));
        } else {
            assert_eq!(ours.get_or_insert(key.clone(), value), standard.entry(key).or_insert(value));
        }
    }
    assert!(ours.entries().iter().map(|(key, _)| key).eq(&order));
}
