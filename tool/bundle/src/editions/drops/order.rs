//! Whether two builds of a function make the same calls, and drop each value that can be seen at the same time.

use super::effects::{Effect, Effects};
use crate::compiler::code::{callee, Symbol};
use std::collections::{BTreeMap, BTreeSet, HashMap};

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
    /// The editions format a panic's message in different ways, so all panics count as alike.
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
        if ours.own.is_none() && !source.is_drop(ours) || bare(ours).eq(bare(theirs)) {
            return None;
        }
        let flows = [Flow::read(ours, source), Flow::read(theirs, moved)];
        let (change, instruction, effects) =
            [(0, source), (1, moved)].into_iter().find_map(|(at, effects)| {
                let (change, instruction) = flows[at].lacking_in(&flows[1 - at])?;
                Some((change, instruction, effects))
            })?;
        let position = ours.own.as_ref().and_then(|_| effects.code.position(instruction));
        Some(Difference { change, function: &ours.path, position })
    });
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|it| (it.position.is_none(), it.position, it.function));
    found
}

/// A function's instructions, by their lines.
struct Flow<'a> {
    lines: Vec<&'a str>,
    /// Those that may come next. Every branch counts as possible.
    next: Vec<Vec<usize>>,
    events: BTreeMap<usize, Event<'a>>,
    /// Those that can be seen, each with the line that first names it.
    values: BTreeMap<Value<'a>, (Effect, usize)>,
}

impl<'a> Flow<'a> {
    fn read(function: &'a Symbol, effects: &Effects<'a>) -> Self {
        let lines = Vec::from_iter(function.body.lines());
        let heads = lines.iter().enumerate().filter_map(|(at, line)| {
            let head = line.split_whitespace().next()?;
            Some((head.strip_prefix('%').or(head.strip_suffix(':'))?, at))
        });
        // A block's label, or a register.
        let defined: HashMap<_, _> = heads.collect();
        let line_of = |name: &str| defined.get(name.strip_prefix('%')?).copied();
        let next = lines.iter().enumerate().map(|(at, line)| {
            let jumps = operands(line, "label ").filter_map(line_of);
            jumps.chain((!line.is_empty() && at + 1 < lines.len()).then_some(at + 1)).collect()
        });
        // The line of the `alloca` that a pointer leads into, or else its offset.
        let slot = |mut pointer: &'a str| {
            let mut offset = "";
            while let Some(at) = line_of(pointer) {
                match operands(lines[at], "ptr ").next() {
                    _ if lines[at].contains(" = alloca ") => return Ok(at),
                    Some(base) if lines[at].contains(" = getelementptr ") => pointer = base,
                    _ => break,
                }
                offset = lines[at].split(", ").nth(2).unwrap_or_default();
            }
            Err(offset)
        };
        let is_shared =
            |pointer| slot(pointer).map_or(pointer != "%_0", |at| !is_temporary(lines[at]));

        let (next, events, values) = (next.collect(), BTreeMap::new(), BTreeMap::new());
        let mut flow = Flow { lines: lines.clone(), next, events, values };
        let (mut counts, mut drops) = (HashMap::new(), Vec::new());
        for at in flow.reach(vec![0], |_| false) {
            let mut count = |kind| *counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
            let (line, name) = (lines[at], callee(lines[at]));
            let called = name.and_then(|name| {
                effects.code.symbols.get(name.strip_prefix('@')?.trim_matches('"'))
            });
            let std_path =
                called.filter(|it| it.own.is_none()).map(Symbol::plain_path).unwrap_or_default();
            let is_access =
                [" load ", " store ", "@llvm.mem"].iter().any(|word| line.contains(word));
            let event = match (name, called) {
                (_, Some(drop)) if effects.is_drop(drop) => {
                    let value = slot(operands(line, "ptr ").next().unwrap_or_default());
                    drops.push((at, value.map_err(|it| (&*drop.path, it)), effects.of_drop(drop)));
                    continue;
                }
                _ if is_access && operands(line, "ptr ").any(is_shared) => {
                    Event::Access(count("access"))
                }
                _ if ["llvm.", "core::fmt::rt::", "core::fmt::Arguments"]
                    .iter()
                    .any(|it| std_path.starts_with(it)) =>
                {
                    continue
                }
                _ if std_path.contains("panic")
                    && lines.get(at + 1).is_some_and(|it| it.contains("unreachable")) =>
                {
                    Event::Panic(count("panic"))
                }
                (Some(name), Some(_)) => Event::Call(name, count(name)),
                (Some(_), None) => Event::Call("", count("")),
                _ if line.starts_with("  ret ") => Event::Return,
                _ => continue,
            };
            flow.events.insert(at, event);
        }

        drops.retain(|drop| drop.2 != Effect::FreesMemory);
        let slots = BTreeSet::from_iter(drops.iter().filter_map(|drop| drop.1.ok()));
        for (at, value, effect) in drops {
            let (value, first) = match value {
                Ok(own) => {
                    let names =
                        |&at: &usize| operands(lines[at], "ptr ").any(|it| slot(it) == Ok(own));
                    (Value::Local(slots.range(..own).count()), (0..at).find(names).unwrap_or(at))
                }
                Err((drop, offset)) => (Value::Remote(drop, offset), at),
            };
            let known = flow.values.entry(value).or_insert((effect, first));
            known.0 = effect.max(known.0);
            flow.events.insert(at, Event::Drop(value, effect));
        }
        flow
    }

    /// The lines that `pending` lead to, depth first. It goes on from none at which it `stops`.
    fn reach(&self, mut pending: Vec<usize>, stops: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut seen, mut found) = (vec![false; self.lines.len()], Vec::new());
        while let Some(at) = pending.pop() {
            if seen.get_mut(at).is_some_and(|seen| !std::mem::replace(seen, true)) {
                found.push(at);
                pending.extend(self.next[at].iter().filter(|_| !stops(at)));
            }
        }
        found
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
        [self.reach(vec![0], is_its_drop), self.reach(drops, |at| witness(at).is_some())]
            .map(|lines| lines.into_iter().filter_map(witness).collect())
    }

    /// An instruction that `other` does not match.
    fn lacking_in(&self, other: &Flow<'a>) -> Option<(Change, &'a str)> {
        let theirs = BTreeSet::from_iter(other.events.values());
        let is_new =
            |event: &Event<'a>| matches!(event, Event::Call(..)) && !theirs.contains(event);
        if let Some((&at, _)) = self.events.iter().find(|(_, event)| is_new(event)) {
            return Some((Change::Call, self.lines[at]));
        }
        let moved = self.values.iter().filter(|(&value, &(effect, _))| {
            self.around(value, effect) != other.around(value, effect)
        });
        // Where two change places, the later one is the temporary.
        Some((Change::Drop, self.lines[moved.map(|(_, known)| known.1).max()?]))
    }
}

/// The register or the symbol that follows each `kind`, such as `ptr `.
fn operands<'a>(line: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = line.split(kind).skip(1);
    rests.filter_map(|rest| rest.split([' ', ',', ')']).find(|word| word.starts_with(['%', '@'])))
}

/// Whether this `alloca` is for no variable of the source.
fn is_temporary(line: &str) -> bool {
    line.trim_start_matches([' ', '%', '_']).starts_with(|letter: char| letter.is_ascii_digit())
}
