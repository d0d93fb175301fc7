//! Drops all that the solution does not reach.
//!
//! A pass by names removes most of it. The compiler then reads what is left, and says which
//! functions, macro arms and imports are unused and which impls it made no code for. Those are
//! taken out and it reads the rest again, until it finds nothing more. If taking something out
//! breaks the build, on the judge's compiler too, or changes where a call goes, that is put back.

mod index;
mod mentions;
mod reach;
mod resolve;

use crate::compiler::diagnostics::Diagnostic;
use crate::compiler::probe;
use crate::compiler::rustc::{Report, Rustc};
use crate::explain;
use crate::layout::{self, Joined};
use crate::source::Part;
use crate::syntax::tokens::{lex, Edits};
use anyhow::Result;
use index::{Id, Index, Kind, Node};
use proc_macro2::Delimiter;
use reach::{Reach, Within};
use resolve::Resolver;
use std::collections::BTreeSet;

const LINTS: &str = "#[deny(dead_code, unused_imports, unused_macro_rules)] ";
/// `cfg`s that the compiler can be asked about both ways. Code under any other, such as a target's,
/// is pruned by names alone.
const SWITCHES: [&str; 3] = ["ONLINE_JUDGE", "atcoder", "debug_assertions"];
/// After this many rounds the last version that compiled stays, and a note says so.
const MAX_ROUNDS: usize = 12;

type Shortfall = Option<&'static str>;

/// Prunes the libraries among `parts`, and removes those of which nothing is left. What is left must
/// also compile on the judge's compiler, if that is an `other` one. Returns the reason, if unused code stays.
pub fn prune(parts: &mut Vec<Part<'_>>, rustc: &Rustc, other: Option<&Rustc>) -> Result<Shortfall> {
    if parts.len() == 1 {
        return Ok(None);
    }
    for library in &mut parts[1..] {
        library.code = with_items_apart(&library.code)?;
    }
    let codes = parts
        .iter()
        .enumerate()
        .map(|(at, part)| [if at == 0 { "" } else { LINTS }, &part.code].concat());
    let Joined { text, ranges, .. } = layout::join(&codes.collect::<Vec<_>>())?;
    let index = Index::new(&text, ranges.clone())?;
    let resolver = Resolver::new(&index);
    let (nodes, sees_calls) = (&index.nodes, probe::calls(rustc)?);
    let (live, shortfall) =
        Pruner { parts, text: &text, nodes, resolver: &resolver, rustc, other, sees_calls }
            .run()?;
    let blind = "the tool cannot read from this compiler's output which impls are used";

    let text = without_dead(&text, &index.nodes, &live);
    for (part, range) in parts.iter_mut().zip(ranges).skip(1) {
        part.code = text[range].trim().trim_start_matches(LINTS).into();
    }
    parts.retain(|part| !part.code.is_empty());
    Ok(shortfall.or((!sees_calls).then_some(blind)))
}

/// The compiler's code tells functions apart by their lines, so items may not share one.
fn with_items_apart(code: &str) -> Result<String> {
    let mut breaks = Edits::default();
    if code.lines().any(|line| line.matches("fn ").count() > 1) {
        let starts = ["const", "fn", "impl", "mod", "pub", "static", "trait", "unsafe"];
        lex(code)?.walk(|tokens, at| {
            let has_ended = tokens.punct(at, ';') || tokens.delimited(at, Delimiter::Brace);
            if has_ended && (tokens.is_any(at + 1, &starts) || tokens.attribute(at + 1).is_some()) {
                let gap = tokens.bytes(at, at).end..tokens.bytes(at + 1, at + 1).start;
                if !code[gap.clone()].contains('\n') {
                    breaks.insert(gap.start, "\n");
                }
            }
        });
    }
    Ok(breaks.apply(code, 0..code.len()))
}

/// Dead nodes become spaces, so that the compiler's positions are the index's own.
fn without_dead(text: &str, nodes: &[Node], live: &[bool]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for (_, node) in nodes.iter().enumerate().filter(|&(id, node)| !live[id] && live[node.parent]) {
        bytes[node.bytes.clone()]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }
    String::from_utf8(bytes).expect("whole tokens were replaced")
}

struct Pruner<'a> {
    parts: &'a [Part<'a>],
    text: &'a str,
    nodes: &'a [Node],
    resolver: &'a Resolver<'a>,
    rustc: &'a Rustc,
    other: Option<&'a Rustc>,
    /// If not, no impl is found unused.
    sees_calls: bool,
}

/// What has been learnt about the nodes.
#[derive(Default)]
struct Ledger {
    /// To be left out.
    unused: BTreeSet<Id>,
    /// Never to be left out again.
    needed: BTreeSet<Id>,
    /// To be kept, although no name leads to them.
    missed: BTreeSet<Id>,
}

impl Ledger {
    fn put_back(&mut self, nodes: BTreeSet<Id>) {
        self.unused.retain(|id| !nodes.contains(id));
        self.needed.extend(nodes);
    }
}

/// The first version that compiles. It still has every impl, so it shows where each call must go.
struct Baseline {
    live: Vec<bool>,
    edition: u16,
    reports: Vec<Report>,
}

/// What the compiler makes of a smaller version.
enum Round {
    /// It does not compile, probably because these are missing.
    Broken(BTreeSet<Id>),
    /// It compiles, but a call goes to another function. An impl that is never called can do that.
    CallsMoved,
    /// It is good, and these could go too.
    Sound(BTreeSet<Id>),
}

impl Pruner<'_> {
    /// Which nodes stay.
    fn run(&self) -> Result<(Vec<bool>, Shortfall)> {
        let none = BTreeSet::new();
        let by_name = Reach::new(self.resolver, self.roots(), &none, None);
        self.check_hollow(&by_name.live)?;
        let mut ledger = self.first_ledger(&by_name, &none);
        let Some(baseline) = self.baseline(&mut ledger)? else {
            return Ok((
                by_name.live,
                Some("the compiler does not take it under every `cfg` that it tests"),
            ));
        };
        let closed = self.settled_functions(&baseline);
        let mut ledger = Ledger { missed: ledger.missed, ..self.first_ledger(&by_name, &closed) };
        let (smallest, shortfall) = self.narrow(&mut ledger, &baseline)?;
        match self.other {
            Some(other) => {
                Ok((self.widen_for(other, smallest, ledger, baseline.edition)?, shortfall))
            }
            None => Ok((smallest, shortfall)),
        }
    }

    fn ids(&self, holds: impl Fn(Id, &Node) -> bool) -> BTreeSet<Id> {
        (0..self.nodes.len()).filter(|&id| holds(id, &self.nodes[id])).collect()
    }

    fn roots(&self) -> impl Iterator<Item = Id> {
        self.ids(|_, node| node.part == 0).into_iter()
    }

    fn impls_among(&self, nodes: &BTreeSet<Id>) -> BTreeSet<Id> {
        self.ids(|id, node| matches!(node.kind, Kind::Impl { .. }) && nodes.contains(&id))
    }

    fn live(&self, ledger: &Ledger) -> Vec<bool> {
        Reach::new(self.resolver, self.roots().chain(ledger.missed.clone()), &ledger.unused, None)
            .live
    }

    /// Whether it is under a condition that the compiler cannot be asked about.
    fn is_gated(&self, id: Id) -> bool {
        self.conditions(id).any(|name| !SWITCHES.contains(&name))
    }

    /// The functions that the compiler has seen in use, and that need the same whoever calls them:
    /// they are not generic, and hand out none of the bundle's types.
    fn settled_functions(&self, baseline: &Baseline) -> BTreeSet<Id> {
        let dead = self.agreed(&baseline.reports, &baseline.live, false);
        let is_type = |node: &&Node| matches!(node.kind, Kind::Type | Kind::Trait | Kind::Alias);
        let types: BTreeSet<_> =
            self.nodes.iter().filter(is_type).map(|node| &*node.name).collect();
        self.ids(|id, node| {
            matches!(node.kind, Kind::Value) && !dead.contains(&id) && !self.is_gated(id) && {
                let (before, rest) = self.text.split_at(node.anchor);
                let signature = rest.split('{').next().unwrap_or(rest);
                let mut words = signature.split(|c: char| !c.is_alphanumeric() && c != '_');
                before.trim_end().ends_with("fn")
                    && signature.starts_with(&format!("{}(", node.name))
                    && words.all(|word| word != "impl" && !types.contains(word))
            }
        })
    }

    /// All that gated code may use must stay, whatever the compiler says here.
    fn first_ledger(&self, by_name: &Reach<'_>, closed: &BTreeSet<Id>) -> Ledger {
        let gated = self.ids(|id, _| by_name.live[id] && self.is_gated(id));
        let within = Some(Within { wider: by_name, closed });
        let pinned = Reach::new(self.resolver, gated.into_iter(), &BTreeSet::new(), within).live;
        let needed = self.ids(|id, node| pinned[id] || node.part == 0 || node.origin.is_some());
        // The compiler never calls such an arm unused, but a crate that builds does not use it.
        let refusals =
            self.ids(|_, node| matches!(node.kind, Kind::Arm) && node.name == "compile_error");
        Ledger { unused: &refusals - &needed, needed, ..Ledger::default() }
    }

    /// The parts are of several editions and not migrated yet, so each edition is tried in turn.
    fn baseline(&self, ledger: &mut Ledger) -> Result<Option<Baseline>> {
        for edition in [2021, 2024, 2018] {
            for _ in 0..MAX_ROUNDS {
                let live = self.live(ledger);
                let reports = self.compile(self.rustc, &live, edition, true)?;
                let errors: Vec<_> = reports.iter().flat_map(Report::errors).collect();
                if errors.is_empty() {
                    return Ok(Some(Baseline { live, edition, reports }));
                }
                explain::check_includes(self.parts, errors.iter().copied())?;
                let unresolved = self.unresolved(&errors, &live);
                if unresolved.is_empty() {
                    break;
                }
                ledger.missed.extend(unresolved);
            }
        }
        Ok(None)
    }

    /// Takes out what the compiler finds unused, until it finds nothing more.
    fn narrow(&self, ledger: &mut Ledger, baseline: &Baseline) -> Result<(Vec<bool>, Shortfall)> {
        let found = &self.agreed(&baseline.reports, &baseline.live, true) - &ledger.needed;
        let mut has_lost_impls = !self.impls_among(&found).is_empty();
        ledger.unused.extend(found);
        // An impl that was put back gets one more try, once its users may have gone.
        let mut second_tries = Some(BTreeSet::new());
        let mut smallest = baseline.live.clone();
        for _ in 0..MAX_ROUNDS {
            let live = self.live(ledger);
            if live == smallest {
                return Ok((smallest, None));
            }
            match self.round(&live, ledger, baseline, has_lost_impls)? {
                Round::Broken(blamed) => {
                    second_tries
                        .iter_mut()
                        .for_each(|tries| tries.extend(self.impls_among(&blamed)));
                    ledger.put_back(blamed);
                }
                Round::CallsMoved => {
                    second_tries = None;
                    let impls = self.impls_among(&ledger.unused);
                    if impls.is_empty() {
                        return Ok((smallest, Some("without it a call would go elsewhere")));
                    }
                    ledger.put_back(impls);
                }
                Round::Sound(mut found) => {
                    found.extend(
                        second_tries
                            .take_if(|tries| !tries.is_empty() && !found.is_empty())
                            .into_iter()
                            .flatten(),
                    );
                    has_lost_impls = !self.impls_among(&found).is_empty();
                    ledger.unused.extend(found);
                    smallest = live;
                }
            }
        }
        let is_done = self.live(ledger) == smallest;
        Ok((
            smallest,
            (!is_done).then_some("the compiler was still finding more after many rounds"),
        ))
    }

    fn round(
        &self,
        live: &[bool],
        ledger: &Ledger,
        baseline: &Baseline,
        checks_calls: bool,
    ) -> Result<Round> {
        let reports = self.compile(self.rustc, live, baseline.edition, checks_calls)?;
        let errors: Vec<_> = reports.iter().flat_map(Report::errors).collect();
        Ok(if !errors.is_empty() {
            Round::Broken(self.blame(&errors, &ledger.unused))
        } else if checks_calls
            && baseline.reports.iter().zip(&reports).any(|(before, now)| before.calls != now.calls)
        {
            Round::CallsMoved
        } else {
            Round::Sound(&self.agreed(&reports, live, false) - &ledger.needed)
        })
    }

    /// Puts back what the judge's compiler needs. A library's method may stand in for one that its
    /// standard library lacks.
    fn widen_for(
        &self,
        other: &Rustc,
        smallest: Vec<bool>,
        mut ledger: Ledger,
        edition: u16,
    ) -> Result<Vec<bool>> {
        for _ in 0..MAX_ROUNDS {
            let live = self.live(&ledger);
            let reports = self.compile(other, &live, edition, false)?;
            let errors: Vec<_> = reports.iter().flat_map(Report::errors).collect();
            if errors.is_empty() {
                return Ok(live.iter().zip(smallest).map(|(live, kept)| *live || kept).collect());
            }
            match self.blame(&errors, &ledger.unused) {
                blamed if blamed.is_empty() => break,
                blamed => ledger.put_back(blamed),
            }
        }
        Ok(smallest)
    }

    /// What is unused under every setting of the switches.
    fn agreed(&self, reports: &[Report], live: &[bool], with_impls: bool) -> BTreeSet<Id> {
        let findings = reports.iter().map(|report| self.findings(report, live, with_impls));
        findings.reduce(|agreed, next| &agreed & &next).unwrap_or_default()
    }

    /// Refuses at once if a name leads into a crate whose code is not there: no later step mends that.
    fn check_hollow(&self, live: &[bool]) -> Result<()> {
        let nodes = (0..live.len()).filter(|&id| live[id]).map(|id| &self.nodes[id]);
        let hollow: Vec<_> = nodes.filter(|node| self.parts[node.part].is_hollow()).collect();
        if hollow.is_empty() {
            return Ok(());
        }
        let text = without_dead(self.text, self.nodes, live);
        let report = self.rustc.resolve(&text, 2021)?;
        let refusal = report.errors().find_map(|error| {
            let names = error.quoted_names();
            let node = hollow.iter().find(|node| names.contains(&node.name))?;
            let at = error.primary()?.bytes().start;
            let user = self.nodes.iter().rfind(|user| user.bytes.contains(&at)).unwrap_or(node);
            explain::obstacle(
                &self.parts[node.part],
                &self.parts[user.part],
                &explain::errors(&text, [error].into_iter(), self.parts),
            )
        });
        refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// What the pass by names dropped and the compiler cannot find, as when a macro builds a path.
    fn unresolved(&self, errors: &[&Diagnostic], live: &[bool]) -> Vec<Id> {
        let is_lookup = |error: &&&Diagnostic| {
            ["E0432", "E0433", "E0599"].contains(&error.code())
                || error.message.starts_with("cannot find")
        };
        let names: BTreeSet<_> =
            errors.iter().filter(is_lookup).flat_map(|error| error.quoted_names()).collect();
        (0..live.len()).filter(|&id| !live[id] && names.contains(&self.nodes[id].name)).collect()
    }

    fn conditions(&self, id: Id) -> impl Iterator<Item = &str> {
        self.resolver
            .index
            .lineage(id)
            .flat_map(|id| &self.nodes[id].mentions.conditions)
            .map(String::as_str)
    }

    /// Compiles the live nodes under every setting of the switches that they test.
    fn compile(
        &self,
        rustc: &Rustc,
        live: &[bool],
        edition: u16,
        with_code: bool,
    ) -> Result<Vec<Report>> {
        let mut settings = vec![Vec::new()];
        for switch in SWITCHES {
            if (0..live.len())
                .any(|id| live[id] && self.nodes[id].mentions.conditions.contains(switch))
            {
                settings.extend(settings.clone().into_iter().map(|on| [on, vec![switch]].concat()));
            }
        }
        let text = without_dead(self.text, self.nodes, live);
        let with_code = with_code && self.sees_calls;
        std::thread::scope(|scope| {
            let runs: Vec<_> = settings
                .iter()
                .map(|on| scope.spawn(|| rustc.analyse(&text, edition, on, with_code)))
                .collect();
            runs.into_iter().map(|run| run.join().expect("running rustc does not panic")).collect()
        })
    }

    /// What one compilation found unused; impls too, if `with_impls`.
    fn findings(&self, report: &Report, live: &[bool], with_impls: bool) -> BTreeSet<Id> {
        let spans = |lint: &str| -> Vec<_> {
            let found = report.diagnostics.iter().filter(|diagnostic| diagnostic.code() == lint);
            found
                .flat_map(|diagnostic| &diagnostic.spans)
                .filter(|span| span.is_primary)
                .map(|span| span.bytes())
                .collect()
        };
        let (dead, arms, imports) =
            (spans("dead_code"), spans("unused_macro_rules"), spans("unused_imports"));
        let breaks: Vec<_> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        let line = |byte: usize| breaks.partition_point(|&at| at < byte) + 1;

        let is_dead = |node: &Node| dead.iter().any(|span| span.start == node.anchor);
        let is_unused = |node: &Node| match &node.kind {
            // Of a trait that is wholly unused, the compiler names only the trait.
            Kind::Member if matches!(self.nodes[node.parent].kind, Kind::Trait) => {
                is_dead(node) || is_dead(&self.nodes[node.parent])
            }
            Kind::Value | Kind::Member => is_dead(node),
            Kind::Arm => arms.iter().any(|span| span.start == node.anchor),
            Kind::Import(_) | Kind::Glob(_) => {
                imports.iter().any(|span| span.contains(&node.anchor))
            }
            // `Drop` matters by being there, and so does an impl with no function to make code for.
            Kind::Impl { of_trait: Some(path), .. }
                if path.last().is_some_and(|name| name != "Drop") =>
            {
                let is_function = |&member: &Id| {
                    self.text[..self.nodes[member].anchor].trim_end().ends_with("fn")
                };
                let made = |lines: &BTreeSet<usize>| {
                    lines.range(line(node.bytes.start)..=line(node.bytes.end)).next().is_some()
                };
                with_impls
                    && !node.is_implicit
                    && node.children.iter().any(is_function)
                    && report.calls.as_ref().is_some_and(|calls| !made(&calls.lines))
            }
            _ => false,
        };
        (0..live.len())
            .filter(|&id| {
                live[id] && !self.nodes[id].bytes.is_empty() && is_unused(&self.nodes[id])
            })
            .collect()
    }

    /// The nodes among `unused` whose absence is likely to have caused the errors.
    fn blame(&self, errors: &[&Diagnostic], unused: &BTreeSet<Id>) -> BTreeSet<Id> {
        let mut blamed = BTreeSet::new();
        for error in errors {
            let words = error.quoted_names();
            let is_named =
                |path: &Vec<String>| path.last().is_some_and(|name| words.contains(name));
            // An impl fits best if its trait and a type are named, and well enough if either is.
            let fit = |id: Id| match &self.nodes[id].kind {
                Kind::Impl { of_trait: Some(path), subjects } => {
                    let has_method = self.nodes[id]
                        .children
                        .iter()
                        .any(|&member| words.contains(&self.nodes[member].name));
                    2 * usize::from(is_named(path) || has_method)
                        + usize::from(
                            subjects.iter().any(|subject| subject != path && is_named(subject)),
                        )
                }
                _ => 3 * usize::from(words.contains(&self.nodes[id].name)),
            };
            let best = unused.iter().map(|&id| fit(id)).max().unwrap_or(0).max(1);
            blamed.extend(unused.iter().filter(|&&id| fit(id) == best));
        }
        if blamed.is_empty() {
            // With no clue, the least certain kind goes back first.
            let of_kind = |test: fn(&Kind) -> bool| {
                unused
                    .iter()
                    .copied()
                    .filter(|&id| test(&self.nodes[id].kind))
                    .collect::<BTreeSet<_>>()
            };
            let kinds: [fn(&Kind) -> bool; 3] = [
                |kind| matches!(kind, Kind::Impl { .. }),
                |kind| kind.imported().is_some(),
                |_| true,
            ];
            blamed = kinds.into_iter().map(of_kind).find(|ids| !ids.is_empty()).unwrap_or_default();
        }
        blamed
    }
}
