//! States that have no bounds, numbered as they are met.

use crate::Space;
use std::collections::hash_map::{HashMap, RandomState};
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, Hasher};
use std::panic::Location;

/// In place of bounds, for states of any type that can be hashed. Each one met is kept twice.
///
/// ```
/// # use grid_queue::{hashed, BfsQueue};
/// let mut queue = BfsQueue::new(hashed(), [5i64]);
/// while let Some((number, _)) = queue.pop().filter(|&(number, _)| number != -4) {
///     queue.push(number - 7);
///     queue.push(number * 2);
/// }
/// assert_eq!(queue.path(-4), Some(vec![5, -2, -4]));
/// ```
pub fn hashed<T>() -> Hashed<T> {
    // Random keys, because on Codeforces rivals write tests against a hash that they can predict.
    let random = || RandomState::new().build_hasher().finish();
    let mixer = Mixer { hash: random(), key: random() | 1 };
    Hashed { numbers: HashMap::with_hasher(mixer), states: Vec::new() }
}

/// The space that [`hashed`] returns.
#[derive(Clone)]
pub struct Hashed<T> {
    numbers: HashMap<T, u32, Mixer>,
    states: Vec<T>,
}

impl<T: Clone + Debug + Eq + Hash> Space for Hashed<T> {
    type Node = T;
    const GROWS: bool = true;
    fn count(&self) -> usize {
        self.states.len()
    }
    fn node(&self, number: usize) -> T {
        self.states[number].clone()
    }
    fn look_up(space: &Self, state: &T, _: &Location<'_>) -> Option<usize> {
        space.numbers.get(state).map(|&number| number as usize)
    }
    #[inline]
    fn enter(space: &mut Self, state: T, _: &Location<'_>) -> usize {
        if let Some(&number) = space.numbers.get(&state) {
            return number as usize;
        }
        space.numbers.insert(state.clone(), space.states.len() as u32);
        space.states.push(state);
        space.states.len() - 1
    }
}

/// A hasher that takes one multiplication for eight bytes, far less than the standard one.
#[derive(Clone)]
struct Mixer {
    hash: u64,
    key: u64,
}

impl BuildHasher for Mixer {
    type Hasher = Mixer;
    #[inline]
    fn build_hasher(&self) -> Mixer {
        self.clone()
    }
}

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for eight in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..eight.len()].copy_from_slice(eight);
            self.hash = folded_product(self.hash ^ u64::from_le_bytes(word), self.key);
        }
    }
    /// A last product, since some random keys spread small numbers badly.
    #[inline]
    fn finish(&self) -> u64 {
        folded_product(self.hash, 0x9E37_79B9_7F4A_7C15)
    }
}

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
