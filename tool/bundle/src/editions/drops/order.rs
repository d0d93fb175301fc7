//! Whether two builds of a function make the same calls, and drop each value that can be seen at the same time.

use super::effects::{is_among, Effect, Effects};
use crate::compiler::body::{Body, Place};
use crate::compiler::code::{callee, Symbol};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Functions that notice no drop, and that the editions call in different ways for a panic.
const INERT: [&str; 3] = ["llvm.", "core::fmt::rt::", "core::fmt::Arguments"];

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Call,
    Drop,
}

pub struct Difference<'a> {
    pub change: Change,
    pub function: &'a str,
    /// A line and a column.
    pub position: Option<(usize, usize)>,
}

/// Something that a function does. Each but a drop has a number, which counts those like it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Event<'a> {
    Call(&'a str, usize),
    /// The editions start a panic with different functions, so all of those count as one.
    Panic(usize),
    /// It reads or writes a variable, or what a pointer leads to.
    Access(usize),
    Return,
    Drop(Value<'a>, Effect),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Value<'a> {
    /// By its rank among the function's variables and temporaries whose drops can be seen.
    Local(usize),
    /// By the function that drops it, and its offset from a pointer.
    Remote(&'a str, &'a str),
}

/// The first difference in each function, with those that have a position first.
pub fn differences<'a>([source, moved]: [&Effects<'a>; 2]) -> Vec<Difference<'a>> {
    let bare = |symbol: &'a Symbol| symbol.body.lines().map(|line| line.split(", !dbg").next());
    let found = source.code.symbols.iter().filter_map(|(name, ours)| {
        let theirs = moved.code.symbols.get(name)?;
        // What a closure holds, and so what its drop does, depends on the edition.
        let is_moved = ours.own.is_some() || source.is_drop(ours);
        // A macro of std's, such as `thread_local!`, puts the program's code in a function of its own.
        if !is_moved && !ours.path.starts_with("bundle::") || bare(ours).eq(bare(theirs)) {
            return None;
        }
        let flows = [Flow::read(ours, source), Flow::read(theirs, moved)];
        let (change, instruction, effects) =
            [(0, source), (1, moved)].into_iter().find_map(|(at, effects)| {
                let (change, instruction) = flows[at].lacking_in(&flows[1 - at])?;
                Some((change, instruction, effects))
            })?;
        let position = effects
            .code
            .position(instruction)
            .filter(|_| !source.is_drop(ours) || ours.own.is_some());
        Some(Difference { change, function: &ours.path, position })
    });
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|it| (it.position.is_none(), it.position, it.function));
    found
}

/// What a function does, by the lines of its instructions.
struct Flow<'a> {
    body: Body<'a>,
    events: BTreeMap<usize, Event<'a>>,
    /// Those that can be seen, each with the line that first names it.
    values: BTreeMap<Value<'a>, (Effect, usize)>,
}

impl<'a> Flow<'a> {
    fn read(function: &'a Symbol, effects: &Effects<'a>) -> Self {
        let body = Body::read(&function.body);
        let (mut events, mut counts, mut drops) = (BTreeMap::new(), HashMap::new(), Vec::new());
        for at in body.reach(vec![0], |_| false) {
            let mut count = |kind| *counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
            let name = callee(body.lines[at]);
            let called = name.and_then(|name| {
                effects.code.symbols.get(name.strip_prefix('@')?.trim_matches('"'))
            });
            let foreign = called.filter(|it| it.own.is_none());
            let path = foreign.map(Symbol::plain_path).unwrap_or_default();
            let event = match (name, called) {
                (_, Some(drop)) if effects.is_drop(drop) => {
                    drops.push((at, drop, effects.of_drop(drop)));
                    continue;
                }
                _ if body.is_access(at) => Event::Access(count("access")),
                _ if is_among(&path, &INERT) => continue,
                _ if path.contains("panic") && body.never_returns(at) => {
                    Event::Panic(count("panic"))
                }
                (Some(name), Some(_)) => Event::Call(name, count(name)),
                (Some(_), None) => Event::Call("", count("")),
                _ if body.lines[at].starts_with("  ret ") => Event::Return,
                _ => continue,
            };
            events.insert(at, event);
        }

        drops.retain(|&(.., effect)| effect != Effect::FreesMemory);
        let place = |at| body.places(at).next().unwrap_or(Place::Offset(""));
        let places = BTreeSet::from_iter(drops.iter().map(|&(at, ..)| place(at)));
        let mut values = BTreeMap::new();
        for (at, drop, effect) in drops {
            let (value, first) = match place(at) {
                Place::Offset(offset) => (Value::Remote(&drop.path, offset), None),
                slot => {
                    let first = (0..at).find(|&line| body.places(line).any(|it| it == slot));
                    (Value::Local(places.range(..slot).count()), first)
                }
            };
            let (most, _) = values.entry(value).or_insert((effect, first.unwrap_or(at)));
            *most = effect.max(*most);
            events.insert(at, Event::Drop(value, effect));
        }
        Flow { body, events, values }
    }

    /// Of the events that could notice the drop of `value`: all that can come before it, and those that
    /// come first after it.
    fn around(&self, value: Value<'_>, effect: Effect) -> [BTreeSet<&Event<'a>>; 2] {
        let is_its_drop =
            |at| matches!(self.events.get(&at), Some(Event::Drop(it, _)) if *it == value);
        let witness = |at| {
            self.events.get(&at).filter(|event| match event {
                _ if is_its_drop(at) => false,
                Event::Call(..) | Event::Return | Event::Drop(_, Effect::Runs) => true,
                _ => effect == Effect::Runs,
            })
        };
        let drops = self.events.keys().copied().filter(|&at| is_its_drop(at)).collect();
        [self.body.reach(vec![0], is_its_drop), self.body.reach(drops, |at| witness(at).is_some())]
            .map(|lines| lines.into_iter().filter_map(witness).collect())
    }

    /// An instruction that `other` does not match.
    fn lacking_in(&self, other: &Flow<'a>) -> Option<(Change, &'a str)> {
        let theirs = BTreeSet::from_iter(other.events.values());
        let is_new =
            |event: &Event<'a>| matches!(event, Event::Call(..)) && !theirs.contains(event);
        if let Some((&at, _)) = self.events.iter().find(|(_, event)| is_new(event)) {
            return Some((Change::Call, self.body.lines[at]));
        }
        let moved = self.values.iter().filter(|(&value, &(effect, _))| {
            self.around(value, effect) != other.around(value, effect)
        });
        // Where two change places, the later one is the temporary.
        Some((Change::Drop, self.body.lines[moved.map(|(_, known)| known.1).max()?]))
    }
}
