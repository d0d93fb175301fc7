//! How `contest worst` steers a generator: it sends a pattern for each call, and hears back which
//! calls there were. Generators need none of this.

/// The environment variable that holds a [`Plan`].
pub const PLAN: &str = "STRESS_PLAN";
/// The environment variable that names a file to write the [`Site`]s to.
pub const SITES: &str = "STRESS_SITES";

/// Set in the id of a graph's choice among its traps.
pub(super) const TRAP_BIT: u64 = 1 << 47;

/// What a call's choices stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Any integer.
    Number,
    /// A length or a side.
    Size,
    /// A place in a list of items.
    Item,
    /// Keys by which things are put in order.
    Order,
    /// A tree's vertex picks an earlier one.
    Parent,
    /// Keys by which vertices are numbered.
    Label,
    /// Keys by which edges are put in order.
    Edge,
    /// Which end of an edge comes first.
    Flip,
    /// One end of an edge.
    From,
    /// Its other end.
    To,
    /// Where a total is cut into parts.
    Cut,
}

const KINDS: [Kind; 11] = {
    use Kind::*;
    [Number, Size, Item, Order, Parent, Label, Edge, Flip, From, To, Cut]
};

/// The values that a call gives, one time after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// As if it were not steered.
    Random,
    /// Always this much above the low end, or else the high end.
    Fixed(u64),
    /// The high end; for a size, as much of it as the plan's scale allows.
    Highest,
    /// Evenly from the low end to the high one.
    Rising,
    /// One more than that.
    Ahead,
    /// Evenly from the high end to the low one.
    Falling,
    /// The two ends in turn.
    Alternating,
}

const PATTERNS: [Pattern; 6] = {
    use Pattern::*;
    [Random, Highest, Rising, Ahead, Falling, Alternating]
};

/// What a plan says of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steer {
    /// Its values.
    pub pattern: Pattern,
    /// How often it is expected, unless it is a size.
    pub calls: Option<u64>,
}

impl Steer {
    /// The `nth` value, from 0 to `span`. `None` leaves it to chance.
    pub(super) fn offset(self, nth: u64, span: u64, scale: f64) -> Option<u64> {
        let calls = self.calls.unwrap_or(u64::MAX).max(1);
        // A loop that draws until it likes the value would never end.
        assert!(nth < calls.saturating_mul(8).saturating_add(1000), "these choices lead nowhere");
        let rising =
            || (u128::from(nth % calls) * (u128::from(span) + 1) / u128::from(calls)) as u64;
        Some(match self.pattern {
            Pattern::Random => return None,
            Pattern::Fixed(offset) => offset.min(span),
            Pattern::Highest if self.calls.is_none() && scale < 1.0 => (span as f64 * scale) as u64,
            Pattern::Highest => span,
            Pattern::Rising => rising(),
            Pattern::Ahead => rising().saturating_add(1).min(span),
            Pattern::Falling => span - rising(),
            Pattern::Alternating => span * (nth % 2),
        })
    }
}

/// Of the calls that it does not name, sizes are at their highest and the rest are random.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// How much of its range a size at its highest takes, from 0 to 1.
    pub scale: f64,
    /// By [`Site::id`].
    pub steers: Vec<(u64, Steer)>,
}

impl Plan {
    /// Words with spaces between them.
    pub fn write(&self) -> String {
        let steers = self.steers.iter().map(|(site, Steer { pattern, calls })| {
            let calls = calls.map_or("-".into(), |calls| calls.to_string());
            match pattern {
                Pattern::Fixed(offset) => format!(" {site} {offset} {calls}"),
                named => format!(" {site} {named:?} {calls}"),
            }
        });
        self.scale.to_string() + &steers.collect::<String>()
    }

    /// Reads what `write` wrote.
    pub fn read(text: &str) -> Option<Self> {
        let words: Vec<_> = text.split(' ').collect();
        let steer = |words: &[&str]| {
            let fixed = || words[1].parse().ok().map(Pattern::Fixed);
            let pattern = named(&PATTERNS, words[1]).or_else(fixed)?;
            Some((words[0].parse().ok()?, Steer { pattern, calls: words[2].parse().ok() }))
        };
        let steers = words[1..].chunks_exact(3).map(steer).collect::<Option<_>>()?;
        Some(Plan { scale: words[0].parse().ok()?, steers })
    }
}

fn named<T: Copy + std::fmt::Debug>(all: &[T], name: &str) -> Option<T> {
    all.iter().copied().find(|one| format!("{one:?}") == name)
}

/// A call in a generator's source, and what it did in one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// As [`Choice::site`](super::Choice::site).
    pub id: u64,
    /// What it chooses.
    pub kind: Kind,
    /// How often it was made.
    pub calls: u64,
    /// The widest that its range was, as the high end less the low one.
    pub span: u64,
    /// The greatest value that it gave.
    pub most: i128,
    /// Its line.
    pub line: u32,
    /// Its file, as the compiler names it.
    pub file: String,
}

impl Site {
    /// If it chooses a graph's shape, what it chose. The first choice is a random graph.
    pub fn graph_shape(&self) -> Option<&'static str> {
        let trap = (self.most as usize).checked_sub(1).and_then(|at| super::traps::TRAPS.get(at));
        (self.id & TRAP_BIT != 0).then(|| trap.map_or("any graph", |trap| trap.0))
    }

    /// One line.
    pub fn write(&self) -> String {
        let Site { id, kind, calls, span, most, line, file } = self;
        format!("{id} {kind:?} {calls} {span} {most} {line} {file}\n")
    }

    /// Reads what `write` wrote.
    pub fn read(text: &str) -> Option<Self> {
        let mut words = text.splitn(7, ' ');
        Some(Site {
            id: words.next()?.parse().ok()?,
            kind: named(&KINDS, words.next()?)?,
            calls: words.next()?.parse().ok()?,
            span: words.next()?.parse().ok()?,
            most: words.next()?.parse().ok()?,
            line: words.next()?.parse().ok()?,
            file: words.next()?.into(),
        })
    }
}
