//! Shrinks a generator's choices and not its output, so that every attempt is a valid input.
//!
//! Two kinds of step are tried until neither helps. One moves values towards zero. The other lowers
//! a count and takes the matching choices out, which is how a row, a column, an item or a vertex is
//! removed from the middle of an input whose format the tool does not know.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use stress_gen::Choice;

pub trait Oracle {
    /// The input that these choices give, and the choices that the generator really made.
    fn generate(&mut self, choices: &[Choice]) -> Option<(Vec<u8>, Vec<Choice>)>;
    /// Whether `input` still fails, and is no longer than the last one that did.
    fn adopt_if_failing(&mut self, input: Vec<u8>) -> bool;
    fn is_spent(&self) -> bool;
}

/// Leaves the smallest failing input with the oracle.
pub fn minimise(oracle: &mut impl Oracle, choices: Vec<Choice>) {
    let mut shrinker = Shrinker { oracle, best: choices, tried: HashSet::new() };
    loop {
        let before = shrinker.best.clone();
        shrinker.lower_counts();
        shrinker.simplify_runs();
        shrinker.lower_values();
        if shrinker.best == before {
            shrinker.lower_counts_and_nudge();
        }
        if shrinker.best == before || shrinker.oracle.is_spent() {
            return;
        }
    }
}

struct Shrinker<'a, O> {
    oracle: &'a mut O,
    best: Vec<Choice>,
    tried: HashSet<u64>,
}

fn distance(choice: &Choice) -> i128 {
    (choice.value - choice.simplest()).abs()
}

/// Fewer choices are simpler; then earlier ones count for more.
fn is_simpler(a: &[Choice], b: &[Choice]) -> bool {
    a.len().cmp(&b.len()).then_with(|| a.iter().map(distance).cmp(b.iter().map(distance))).is_lt()
}

/// `most`, then halves of it down to 1.
fn halvings(most: i128) -> impl Iterator<Item = i128> {
    std::iter::successors(Some(most), |&step| (step > 1).then_some((step + 1) / 2))
        .filter(|&step| step > 0)
}

impl<O: Oracle> Shrinker<'_, O> {
    fn attempt(&mut self, choices: &[Choice]) -> bool {
        if self.oracle.is_spent() || !self.tried.insert(contest_judge::fingerprint(choices)) {
            return false;
        }
        let Some((input, made)) = self.oracle.generate(choices) else { return false };
        let better = is_simpler(&made, &self.best) && self.oracle.adopt_if_failing(input);
        if better {
            self.best = made;
        }
        better
    }

    fn with_value(&self, at: usize, value: i128) -> Vec<Choice> {
        let mut choices = self.best.clone();
        choices[at].value = value;
        choices
    }

    /// Sets runs of choices to their simplest, long runs first.
    fn simplify_runs(&mut self) {
        for length in halvings(self.best.len() as i128).filter(|&length| length > 1) {
            for start in (0..self.best.len()).step_by(length as usize) {
                let run =
                    start.min(self.best.len())..(start + length as usize).min(self.best.len());
                if self.best[run.clone()].iter().any(|c| distance(c) > 0) && !self.oracle.is_spent()
                {
                    let mut choices = self.best.clone();
                    choices[run].iter_mut().for_each(|choice| choice.value = choice.simplest());
                    self.attempt(&choices);
                }
            }
        }
    }

    /// Moves each value towards zero by ever smaller steps; then with its equals, for faults that
    /// need two values to be the same.
    fn lower_values(&mut self) {
        for at in 0..self.best.len() {
            for together in [false, true] {
                for step in halvings(self.best.get(at).map_or(0, distance)) {
                    while let Some(&old) =
                        self.best.get(at).filter(|c| distance(c) >= step && !self.oracle.is_spent())
                    {
                        let value = old.value - step * (old.value - old.simplest()).signum();
                        let mut choices = self.with_value(at, value);
                        let equals =
                            choices.iter_mut().filter(|c| together && c.value == old.value);
                        equals.for_each(|choice| choice.value = value);
                        if !self.attempt(&choices) {
                            break;
                        }
                    }
                }
            }
        }
    }

    /// For each choice that turns out to be a count, removes runs of the things that it counts.
    fn lower_counts(&mut self) {
        let mut plain_sites = BTreeMap::<u64, usize>::new();
        for at in 0..self.best.len() {
            let Some(&choice) = self.best.get(at) else { return };
            // A call that has made no count in several tries, such as a cell's, is not asked again.
            if choice.value <= choice.low.max(0) || plain_sites.get(&choice.site) >= Some(&4) {
                continue;
            }
            let Some(mut count) = self.probe(at) else {
                *plain_sites.entry(choice.site).or_default() += 1;
                continue;
            };
            for length in halvings(choice.value - choice.low.max(0)) {
                let mut end = self.best[at].value;
                while end >= length
                    && self.best[at].value - length >= choice.low
                    && !self.oracle.is_spent()
                {
                    let removals =
                        count.removals(&self.best, (end - length) as usize..end as usize);
                    if removals.iter().any(|choices| self.attempt(choices)) {
                        let Some(again) = self.probe(at) else { break };
                        count = again;
                    }
                    end -= length;
                }
                if self.best.len() <= at {
                    return;
                }
            }
        }
    }

    /// The way out of a dead end, for inputs that are small already: removes one thing and changes
    /// one other choice, in any direction, to make up for it.
    fn lower_counts_and_nudge(&mut self) {
        // Below this the input is small enough to read, and above it the attempts are too many.
        if !(30..=80).contains(&self.best.len()) {
            return;
        }
        for at in 0..self.best.len() {
            let Some(count) = self.probe(at) else { continue };
            for index in 0..self.best[at].value as usize {
                for choices in count.removals(&self.best, index..index + 1) {
                    for other in at + 1..choices.len() {
                        let Choice { value, low, high, .. } = choices[other];
                        for nudged in
                            [value - 1, value + 1].into_iter().filter(|v| (low..=high).contains(v))
                        {
                            let mut choices = choices.clone();
                            choices[other].value = nudged;
                            if self.attempt(&choices) {
                                return;
                            }
                        }
                    }
                }
            }
        }
    }

    /// Lowers a choice by one, to see whether it is a count and what depends on it.
    fn probe(&mut self, at: usize) -> Option<Count> {
        let choice =
            self.best.get(at).filter(|c| c.value > c.low.max(0) && !self.oracle.is_spent())?;
        let (_, fewer) = self.oracle.generate(&self.with_value(at, choice.value - 1))?;
        let mut count = Count { at, per_item: BTreeMap::new(), indices: HashSet::new() };
        let mut sites = BTreeMap::<u64, [(usize, i128); 2]>::new();
        for (side, choices) in [&self.best, &fewer].into_iter().enumerate() {
            for choice in choices.iter().skip(at + 1) {
                let (made, high) =
                    &mut sites.entry(choice.site).or_insert([(0, i128::MIN); 2])[side];
                (*made, *high) = (*made + 1, choice.high.max(*high));
            }
        }
        for (site, [(made, high), (made_now, high_now)]) in sites {
            if made_now < made {
                count.per_item.insert(site, made - made_now);
            }
            if made_now > 0 && high_now < high {
                count.indices.insert(site);
            }
        }
        (!count.per_item.is_empty() || !count.indices.is_empty()).then_some(count)
    }
}

/// A choice that says how many there are of something.
struct Count {
    at: usize,
    /// The calls that are made for each item, and how many times.
    per_item: BTreeMap<u64, usize>,
    /// The calls whose range ends where the items do, and which so pick one of them.
    indices: HashSet<u64>,
}

impl Count {
    /// `choices` without the `items`, once for each way that the generator's loops might nest.
    fn removals(&self, choices: &[Choice], items: Range<usize>) -> Vec<Vec<Choice>> {
        let total = choices[self.at].value as usize;
        // The count drives an outer loop (rows), or an inner one (columns).
        let outer = self.without(choices, &items, |_, nth, per_item| nth / per_item);
        let inner = self.without(choices, &items, |_, nth, _| nth % total);
        // Or items differ in length, and each begins at the same call (a vertex and its edges).
        let first =
            choices[self.at + 1..].iter().map(|c| c.site).find(|s| self.per_item.contains_key(s));
        let mut item = 0;
        let ragged = self.without(choices, &items, |site, nth, _| {
            item = if Some(site) == first { nth } else { item };
            item
        });
        let mut ways = vec![outer, inner, ragged];
        ways.dedup();
        ways
    }

    /// `item_of(site, nth call of that site, calls per item)` tells which item a choice belongs to.
    fn without(
        &self,
        choices: &[Choice],
        items: &Range<usize>,
        mut item_of: impl FnMut(u64, usize, usize) -> usize,
    ) -> Vec<Choice> {
        let mut kept = choices[..=self.at].to_vec();
        kept[self.at].value -= items.len() as i128;
        let total = choices[self.at].value as usize;
        let mut calls = BTreeMap::<u64, usize>::new();
        let mut begun = false;
        for mut choice in choices[self.at + 1..].iter().copied() {
            let nth = calls.entry(choice.site).or_default();
            let per_item = self.per_item.get(&choice.site).copied();
            begun |= per_item.is_some();
            let item = begun.then(|| item_of(choice.site, *nth, per_item.unwrap_or(1)));
            *nth += 1;
            if per_item.is_some() && item.is_some_and(|item| items.contains(&item)) {
                continue;
            }
            if self.indices.contains(&choice.site) {
                // Later items move down. A range that reaches the count itself numbers from 1.
                let index = choice.value - i128::from(choice.high == total as i128);
                choice.value -= (index - items.start as i128).clamp(0, items.len() as i128);
            }
            kept.push(choice);
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use stress_gen::Random;

    struct InProcess {
        generator: fn(&mut Random) -> String,
        fails: fn(&str) -> bool,
        smallest: String,
    }

    impl Oracle for InProcess {
        fn generate(&mut self, choices: &[Choice]) -> Option<(Vec<u8>, Vec<Choice>)> {
            let mut random = Random::new(0);
            random.replay(choices);
            Some(((self.generator)(&mut random).into_bytes(), random.choices().to_vec()))
        }

        fn adopt_if_failing(&mut self, input: Vec<u8>) -> bool {
            let input = String::from_utf8(input).unwrap();
            let adopt = input.len() <= self.smallest.len() && (self.fails)(&input);
            if adopt {
                self.smallest = input;
            }
            adopt
        }

        fn is_spent(&self) -> bool {
            false
        }
    }

    /// What the first ten failures among large inputs shrink to.
    fn shrunk(generator: fn(&mut Random) -> String, fails: fn(&str) -> bool) -> Vec<String> {
        let shrink = |seed| {
            let mut random = Random::new(seed);
            let mut oracle = InProcess { generator, fails, smallest: generator(&mut random) };
            fails(&oracle.smallest).then(|| {
                minimise(&mut oracle, random.choices().to_vec());
                oracle.smallest
            })
        };
        let mut results: Vec<_> = (500..).filter_map(shrink).take(10).collect();
        results.dedup();
        results
    }

    #[test]
    fn a_list_loses_its_other_items_and_values_reach_the_boundary() {
        let list = |random: &mut Random| {
            (0..random.size(1..=200)).map(|_| format!("{} ", random.int(-999..=999))).collect()
        };
        let has_low =
            |text: &str| text.split_whitespace().any(|word| word.parse::<i32>().unwrap() < -900);
        assert_eq!(shrunk(list, has_low), ["-901 "]);
    }

    #[test]
    fn a_grid_loses_rows_and_columns_on_every_side() {
        let grid = |random: &mut Random| {
            let (rows, columns) = (random.size(1..=30), random.size(1..=30));
            let mut row = |_| {
                (0..columns)
                    .map(|_| random.pick(&['.', 'a', 'b']))
                    .chain(['\n'])
                    .collect::<String>()
            };
            (0..rows).map(&mut row).collect()
        };
        let a_above_b = |text: &str| {
            let mut pairs = text.lines().zip(text.lines().skip(1));
            pairs.any(|(up, down)| up.chars().zip(down.chars()).any(|pair| pair == ('a', 'b')))
        };
        assert_eq!(shrunk(grid, a_above_b), ["a\nb\n"]);
    }

    #[test]
    fn a_graph_loses_vertices_and_the_rest_are_renumbered() {
        let graph = |random: &mut Random| {
            let vertices = random.size(1..=40);
            let mut text = String::new();
            for vertex in 0..vertices {
                for _ in 0..random.int(0..=3) {
                    text += &format!("{vertex}>{} ", random.int(0..=vertices - 1));
                }
                text += "\n";
            }
            text
        };
        let has_loop = |text: &str| {
            text.split_whitespace().filter_map(|e| e.split_once('>')).any(|(a, b)| a == b)
        };
        assert_eq!(shrunk(graph, has_loop), ["0>0 \n"]);
    }
}
