//! The source of a generator's choices.

use super::choice::{Choice, RECORD, REPLAY};
use super::plan::{Kind, Pattern, Plan, Site, Steer, PLAN, SITES, TRAP_BIT};
use std::collections::{HashMap, VecDeque};
use std::convert::{TryFrom, TryInto};
use std::ops::RangeInclusive;
use std::panic::Location;
use std::{env, fs};

/// A replay that asks for this many choices more than it was given is stuck in a retry loop.
const MAX_OVERRUN: usize = 100_000;
/// No judge's input takes more choices than this.
const MAX_PLANNED: u64 = 50_000_000;

/// A generator's source of choices. The same seed gives the same choices on every system.
pub struct Random {
    state: u64,
    /// How many bits a `size` may have.
    size_bits: u64,
    source: Source,
    made: Vec<Choice>,
    sites: Vec<Site>,
}

enum Source {
    Chance,
    /// Ranges lean to their ends, in a way that differs with this number.
    Ends(u64),
    Replay {
        values: HashMap<u64, VecDeque<i128>>,
        overrun: usize,
    },
    Plan {
        plan: Plan,
        made: u64,
    },
}

impl Random {
    /// Takes the seed from the program's first argument, or 1 if there is none.
    pub fn from_args() -> Self {
        let seed = env::args().nth(1).map_or(1, |seed| seed.parse().expect("the seed is a number"));
        let mut random = Self::new(seed);
        if let Some(path) = env::var_os(REPLAY) {
            let choices = fs::read_to_string(path).ok().and_then(|text| Choice::read_all(&text));
            random.replay(&choices.expect("the choices to replay are readable"));
        } else if let Ok(plan) = env::var(PLAN) {
            random.follow(Plan::read(&plan).expect("the plan is readable"));
        }
        random
    }

    /// Sizes start small at each multiple of 1000 and double every 25 seeds. Every sixteenth seed
    /// takes the ends of its ranges.
    pub fn new(seed: u64) -> Self {
        let source = if Self::takes_ends(seed) { Source::Ends(seed / 16) } else { Source::Chance };
        let size_bits = 2 + seed % 1000 / 25;
        Random { state: seed, size_bits, source, made: Vec::new(), sites: Vec::new() }
    }

    /// Whether this seed takes the ends of its ranges. The first, 15, takes all the high ones.
    pub fn takes_ends(seed: u64) -> bool {
        seed % 16 == 15
    }

    /// From here on, chooses as `plan` says, and keeps no record.
    pub fn follow(&mut self, plan: Plan) {
        self.source = Source::Plan { plan, made: 0 };
    }

    /// The calls made so far.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The problem's `real` limit under `contest worst`, and otherwise a `small` one that the brute
    /// force can bear.
    pub fn limit<T>(&self, real: T, small: T) -> T {
        match self.source {
            Source::Plan { .. } => real,
            _ => small,
        }
    }

    /// From here on, repeats `choices` in place of random ones. Where they run out, or no longer
    /// fit, it takes the nearest that does.
    pub fn replay(&mut self, choices: &[Choice]) {
        let mut values = HashMap::<_, VecDeque<_>>::new();
        choices.iter().for_each(|c| values.entry(c.site).or_default().push_back(c.value));
        self.source = Source::Replay { values, overrun: 0 };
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
        let value = self.choose(Kind::Number, wide(low), wide(high), Self::up_to);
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
        self.choose(Kind::Number, low as i128, high as i128, draw) as usize
    }

    /// A length or a side: small for the first seeds and mostly small later, and often on or
    /// beside a multiple of 8 or 64, where packed code goes wrong.
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let low = *range.start() as u64;
        let size = self.choose(Kind::Size, low.into(), *range.end() as i128, |random, span| {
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
        items[self.choose(Kind::Item, 0, items.len() as i128 - 1, Self::up_to) as usize].clone()
    }

    /// One of `items`, each as likely as its weight; never one of weight 0. The tool pays no heed
    /// to other weights, so use them to shape an input without tying it to that shape.
    #[track_caller]
    pub fn weighted<T: Clone>(&mut self, items: &[(T, u32)]) -> T {
        let total: u64 = items.iter().map(|item| u64::from(item.1)).sum();
        assert!(total > 0, "some weight must be above 0");
        let at = self.choose(Kind::Item, 0, items.len() as i128 - 1, |random, _| {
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

    /// A number from 0 to `most`, evenly, for one part of a shape.
    #[track_caller]
    pub(super) fn part(&mut self, kind: Kind, most: usize) -> usize {
        self.choose(kind, 0, most as i128, Self::up_to) as usize
    }

    /// Which of the first `count` traps a graph is to be, if a plan asks for one.
    #[track_caller]
    pub(super) fn trap(&mut self, count: usize) -> Option<usize> {
        let Source::Plan { plan, .. } = &self.source else { return None };
        let id = site_id(Kind::Item, Location::caller()) | TRAP_BIT;
        let steer = plan.steers.iter().find(|steer| steer.0 == id).map(|steer| steer.1);
        let at = self.site(id, Kind::Item, Location::caller());
        let site = &mut self.sites[at];
        let choice =
            steer.and_then(|steer| steer.offset(site.calls, count as u64, 1.0)).unwrap_or(0);
        (site.calls, site.span, site.most) =
            (site.calls + 1, count as u64, site.most.max(choice.into()));
        (choice as usize).checked_sub(1)
    }

    /// `draw` gets `high - low`, and returns an offset from `low` no greater.
    #[track_caller]
    fn choose(
        &mut self,
        kind: Kind,
        low: i128,
        high: i128,
        draw: impl FnOnce(&mut Self, u64) -> u64,
    ) -> i128 {
        let span = u64::try_from(high - low).expect("the range is not empty, and fits in 64 bits");
        let at = self.site(site_id(kind, Location::caller()), kind, Location::caller());
        let (site, nth) = (self.sites[at].id, self.sites[at].calls);
        let offset = match &mut self.source {
            Source::Chance => None,
            &mut Source::Ends(round) => {
                self.end(round, at).map(|is_high| span * u64::from(is_high))
            }
            Source::Replay { values, overrun } => {
                let value = values.get_mut(&site).and_then(VecDeque::pop_front);
                *overrun += usize::from(value.is_none());
                assert!(*overrun < MAX_OVERRUN, "these choices lead nowhere");
                Some((value.unwrap_or(0).clamp(low, high) - low) as u64)
            }
            Source::Plan { plan, made } => {
                *made += 1;
                assert!(*made < MAX_PLANNED, "this input is too large");
                let named = plan.steers.iter().find(|steer| steer.0 == site).map(|steer| steer.1);
                let size = Some(Steer { pattern: Pattern::Highest, calls: None });
                let steer = named.or(size.filter(|_| kind == Kind::Size));
                steer.and_then(|steer| steer.offset(nth, span, plan.scale))
            }
        };
        let value = low + i128::from(offset.unwrap_or_else(|| draw(self, span)));
        let tally = &mut self.sites[at];
        (tally.calls, tally.span, tally.most) =
            (nth + 1, tally.span.max(span), tally.most.max(value));
        if !matches!(self.source, Source::Plan { .. }) {
            self.made.push(Choice { site, value, low, high });
        }
        value
    }

    /// The call's place in `sites`.
    fn site(&mut self, id: u64, kind: Kind, call: &Location<'_>) -> usize {
        let (file, line) = (call.file(), call.line());
        self.sites.iter().position(|site| site.id == id).unwrap_or_else(|| {
            self.sites.push(Site {
                id,
                kind,
                calls: 0,
                span: 0,
                most: i128::MIN,
                line,
                file: file.into(),
            });
            self.sites.len() - 1
        })
    }

    /// Whether the call takes its high end or its low one, if either.
    fn end(&mut self, round: u64, at: usize) -> Option<bool> {
        let Site { id, kind, calls, .. } = self.sites[at];
        // Now and then a value is left to chance, so that a retry loop ends.
        if kind == Kind::Item || calls > 0 && self.up_to(15) == 0 {
            return None;
        }
        match round % 4 {
            0 => Some(true),
            1 | 2 if kind == Kind::Size => None,
            1 | 2 => Some(round % 4 == 2),
            _ => [None, Some(false), Some(true)][(mix(id ^ mix(round)) % 3) as usize],
        }
    }

    /// SplitMix64, scaled to `0..=most`.
    fn up_to(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        ((u128::from(mix(self.state)) * (u128::from(most) + 1)) >> 64) as u64
    }
}

fn site_id(kind: Kind, call: &Location<'_>) -> u64 {
    let id = (call.file().len() as u64) << 48 | (kind as u64) << 40 | u64::from(call.line()) << 16;
    id | u64::from(call.column())
}

fn mix(state: u64) -> u64 {
    let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

impl Drop for Random {
    fn drop(&mut self) {
        // With neither file the tool still has the input; it only cannot shrink or steer it.
        if let Some(path) = env::var_os(RECORD) {
            let _ = fs::write(path, Choice::write_all(&self.made));
        }
        if let Some(path) = env::var_os(SITES) {
            let _ = fs::write(path, self.sites.iter().map(Site::write).collect::<String>());
        }
    }
}
