//! Stable sorting through one copy of the algorithm. The standard library makes a copy of about 7 kB for every closure,
//! and the engine has to stay under 2 MB. Plain numbers share their copies, and use `sort_unstable`.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);
    /// Works out each key once.
    fn order_by_key<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(place, from)| self.swap(place, from));
    }

    fn order_by_key<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key) {
        let keys: Vec<Key> = self.iter().map(key).collect();
        let swaps = swaps(self.len(), &mut |a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(place, from)| self.swap(place, from));
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // What stood at an earlier place has been swapped away by now.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn agrees_with_the_standard_stable_sort(mut pairs in prop::collection::vec((0..9u8, any::<u8>()), 0..80)) {
            let (mut compared, mut keyed) = (pairs.clone(), pairs.clone());
            compared.order_by(|a, b| a.0.cmp(&b.0));
            keyed.order_by_key(|pair| pair.0);
            pairs.sort_by_key(|pair| pair.0);
            prop_assert_eq!([&compared, &keyed], [&pairs, &pairs]);
        }
    }
}
