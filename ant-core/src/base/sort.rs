//! One stable sort for the whole compiler. The standard one is large, and every macro user would build a copy of it
//! for each type and key.

use std::cmp::Ordering;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut origin, mut swaps) = (Vec::from_iter(0..count), Vec::new());
    origin.sort_by(|&a, &b| compare(a, b));
    for start in 0..count {
        let mut place = start;
        while origin[place] != start {
            let from = std::mem::replace(&mut origin[place], place);
            swaps.push((place, from));
            place = from;
        }
        origin[place] = place;
    }
    swaps
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..100 {
        let mut ours = Vec::from_iter((0..length).map(|index| (random.u8(..9), index)));
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |&(key, _)| key);
        standard.sort_by_key(|&(key, _)| key);
        assert_eq!(ours, standard);
    }
}
