//! Random choices that `contest stress` records and replays, to shrink a failing input.

use std::collections::{HashMap, VecDeque};
use std::convert::{TryFrom, TryInto};
use std::ops::RangeInclusive;
use std::panic::Location;
use std::{env, fs};

/// The environment variable that names a file to write the choices to.
pub const RECORD: &str = "STRESS_RECORD";
/// The environment variable that names a file to take the choices from.
pub const REPLAY: &str = "STRESS_REPLAY";

/// A replay that asks for this many choices more than it was given is stuck in a retry loop.
const MAX_OVERRUN: usize = 100_000;

/// One recorded choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Which call in the generator made it. Each call replays its own choices in order, so
    /// dropping some of one call's does not shift those of another.
    pub site: u64,
    /// What was chosen.
    pub value: i128,
    /// The least that it could have been.
    pub low: i128,
    /// The most that it could have been.
    pub high: i128,
}

impl Choice {
    /// The value in range that is nearest to zero.
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    /// A line for each choice.
    pub fn write_all(choices: &[Choice]) -> String {
        choices.iter().map(|c| format!("{} {} {} {}\n", c.site, c.value, c.low, c.high)).collect()
    }

    /// Reads what `write_all` wrote.
    pub fn read_all(text: &str) -> Option<Vec<Choice>> {
        let read = |line: &str| {
            let mut numbers = line.split(' ').map(|word| word.parse::<i128>().ok());
            let mut next = || numbers.next().flatten();
            Some(Choice { site: next()? as u64, value: next()?, low: next()?, high: next()? })
        };
        text.lines().map(read).collect()
    }
}

/// A generator's source of choices. The same seed gives the same choices on every system.
pub struct Random {
    state: u64,
    /// How many bits a `size` may have.
    size_bits: u64,
    replay: Option<HashMap<u64, VecDeque<i128>>>,
    overrun: usize,
    made: Vec<Choice>,
}

impl Random {
    /// Takes the seed from the program's first argument, or 1 if there is none.
    pub fn from_args() -> Self {
        let seed = env::args().nth(1).map_or(1, |seed| seed.parse().expect("the seed is a number"));
        let mut random = Self::new(seed);
        if let Some(path) = env::var_os(REPLAY) {
            let choices = fs::read_to_string(path).ok().and_then(|text| Choice::read_all(&text));
            random.replay(&choices.expect("the choices to replay are readable"));
        }
        random
    }

    /// Sizes start small at each multiple of 1000 and double every 25 seeds.
    pub fn new(seed: u64) -> Self {
        let size_bits = 2 + seed % 1000 / 25;
        Random { state: seed, size_bits, replay: None, overrun: 0, made: Vec::new() }
    }

    /// From here on, repeats `choices` in place of random ones. Where they run out, or no longer
    /// fit, it takes the nearest that does.
    pub fn replay(&mut self, choices: &[Choice]) {
        let sites = self.replay.insert(HashMap::new());
        choices.iter().for_each(|c| sites.entry(c.site).or_default().push_back(c.value));
    }

    /// The choices made so far.
    pub fn choices(&self) -> &[Choice] {
        &self.made
    }

    /// Any integer of up to 64 bits in `range`, evenly. Panics if it is empty.
    #[track_caller]
    pub fn int<T: TryInto<i128> + TryFrom<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        let wide = |end: T| end.try_into().ok().expect("the range fits in 64 bits");
        let value = self.choose(wide(low), wide(high), |random, span| random.up_to(span));
        T::try_from(value).ok().expect("a value within the range fits its type")
    }

    /// A number from `favoured`, which shrinking may move anywhere in the wider `range`.
    #[track_caller]
    pub fn favouring(
        &mut self,
        range: RangeInclusive<usize>,
        favoured: RangeInclusive<usize>,
    ) -> usize {
        let ((low, high), (first, last)) = (range.into_inner(), favoured.into_inner());
        assert!(low <= first && first <= last && last <= high, "the favoured part is in the range");
        let draw =
            |random: &mut Self, _| (first - low) as u64 + random.up_to((last - first) as u64);
        self.choose(low as i128, high as i128, draw) as usize
    }

    /// A length or a side: small for the first seeds and mostly small later, and often on or
    /// beside a multiple of 8 or 64, where packed code goes wrong.
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let low = *range.start() as u64;
        let size = self.choose(low.into(), *range.end() as i128, |random, span| {
            let most = random.size_bits.min(64 - u64::from(span.leading_zeros())).max(1);
            let bits = 1 + random.up_to(most - 1);
            let size = low + random.up_to(span.min((1 << bits) - 1));
            let unit = if size > 40 { 64 } else { 8 };
            let snapped = ((size + unit / 2) / unit * unit + random.up_to(2)).saturating_sub(1);
            let snap = size > 5 && random.up_to(1) == 1 && (low..=low + span).contains(&snapped);
            (if snap { snapped } else { size }) - low
        });
        size as usize
    }

    /// One of `items`, evenly.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.choose(0, items.len() as i128 - 1, Self::up_to) as usize].clone()
    }

    /// One of `items`, each as likely as its weight; never one of weight 0. Shrinking pays no heed
    /// to other weights, so use them to shape an input without tying it to that shape.
    #[track_caller]
    pub fn weighted<T: Clone>(&mut self, items: &[(T, u32)]) -> T {
        let total: u64 = items.iter().map(|item| u64::from(item.1)).sum();
        assert!(total > 0, "some weight must be above 0");
        let at = self.choose(0, items.len() as i128 - 1, |random, _| {
            let (ticket, mut sum) = (random.up_to(total - 1), 0);
            let before = items.iter().take_while(|item| {
                sum += u64::from(item.1);
                sum <= ticket
            });
            before.count() as u64
        });
        let mut onward = items.iter().cycle().skip(at as usize);
        onward.find(|item| item.1 > 0).expect("some weight is above 0").0.clone()
    }

    /// True `percent` times in a hundred.
    #[track_caller]
    pub fn chance(&mut self, percent: u32) -> bool {
        self.weighted(&[(false, 100u32.saturating_sub(percent)), (true, percent)])
    }

    /// `draw` gets `high - low`, and returns an offset from `low` no greater.
    #[track_caller]
    fn choose(&mut self, low: i128, high: i128, draw: impl FnOnce(&mut Self, u64) -> u64) -> i128 {
        let span = u64::try_from(high - low).expect("the range is not empty, and fits in 64 bits");
        let call = Location::caller();
        let site = (call.file().len() as u64) << 48 | u64::from(call.line()) << 16;
        let site = site | u64::from(call.column());
        let value = match &mut self.replay {
            None => low + i128::from(draw(self, span)),
            Some(sites) => {
                let value = sites.get_mut(&site).and_then(VecDeque::pop_front);
                self.overrun += usize::from(value.is_none());
                assert!(self.overrun < MAX_OVERRUN, "these choices lead nowhere");
                value.unwrap_or(0).clamp(low, high)
            }
        };
        self.made.push(Choice { site, value, low, high });
        value
    }

    /// SplitMix64, scaled to `0..=most`.
    fn up_to(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((u128::from(mixed ^ mixed >> 31) * (u128::from(most) + 1)) >> 64) as u64
    }
}

impl Drop for Random {
    fn drop(&mut self) {
        if let Some(path) = env::var_os(RECORD) {
            // With no record the tool still has the input; it only cannot shrink it.
            let _ = fs::write(path, Choice::write_all(&self.made));
        }
    }
}
