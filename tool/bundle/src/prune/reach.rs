//! Which nodes the solution can reach, going by names alone.
//!
//! Whatever kept code names is kept. Names cannot tell `Vec::get` from `Itertools::get`, so the
//! compiler's findings come in as a set of nodes to pass over.

use super::index::{Id, Kind, Node, ROOT};
use super::mentions::{Mentions, Path, Usage};
use super::resolve::{Hit, Resolver};
use std::collections::{BTreeSet, HashSet};

/// For a reach from some nodes of a wider one.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    /// An impl for one type that is live here counts even if its other types are live only there.
    pub wider: &'a Reach<'a>,
    /// These are kept if they are named, but what they name is not looked at.
    pub closed: &'a BTreeSet<Id>,
}

pub struct Reach<'a> {
    resolver: &'a Resolver<'a>,
    nodes: &'a [Node],
    unused: &'a BTreeSet<Id>,
    within: Option<Within<'a>>,
    pub live: Vec<bool>,
    pending: Vec<Id>,
    members: HashSet<&'a str>,
    definitions: HashSet<&'a str>,
    /// Modules with live code, which may call the methods of the traits that they import.
    active: BTreeSet<Id>,
    /// Modules that a macro may take any name from.
    open: BTreeSet<Id>,
    /// Each macro, with each module that it is called in: its names are looked up there.
    expanded: HashSet<(Id, Id)>,
}

impl<'a> Reach<'a> {
    pub fn new(
        resolver: &'a Resolver<'a>,
        roots: impl Iterator<Item = Id>,
        unused: &'a BTreeSet<Id>,
        within: Option<Within<'a>>,
    ) -> Self {
        let nodes = &resolver.index.nodes;
        let mut reach = Reach {
            resolver,
            nodes,
            unused,
            within,
            live: vec![false; nodes.len()],
            pending: Vec::new(),
            members: within.map(|within| within.wider.members.clone()).unwrap_or_default(),
            definitions: HashSet::new(),
            active: BTreeSet::new(),
            open: BTreeSet::new(),
            expanded: HashSet::new(),
        };
        roots.for_each(|id| reach.keep(id));
        while !reach.pending.is_empty() {
            while let Some(id) = reach.pending.pop() {
                reach.visit(id);
            }
            reach.keep_the_unnamed();
            if reach.pending.is_empty() {
                reach.keep_what_is_imported();
            }
        }
        reach
    }

    fn keep(&mut self, id: Id) {
        if !std::mem::replace(&mut self.live[id], true) {
            self.pending.push(id);
        }
    }

    fn visit(&mut self, id: Id) {
        let node = &self.nodes[id];
        [node.parent]
            .iter()
            .chain(&node.origin)
            .chain(&node.generated)
            .for_each(|&id| self.keep(id));
        // The solution and a macro's output cannot be edited, so all that they need must stay.
        let is_fixed = node.part == 0 || node.origin.is_some();
        match &node.kind {
            _ if self.within.is_some_and(|within| within.closed.contains(&id)) => {}
            Kind::Module | Kind::Use | Kind::Arm => {}
            Kind::Import(path) | Kind::Glob(path) if is_fixed => {
                self.follow(node.module, node.part, path, Usage::Import)
            }
            Kind::Import(_) | Kind::Glob(_) => {}
            Kind::Macro(_) if is_fixed || !node.children.iter().any(|&arm| self.live[arm]) => {
                self.expand(id, node.module)
            }
            Kind::Macro(_) => {}
            _ => self.read(&node.mentions, node.module, node.part),
        }
        if is_fixed && matches!(self.nodes[node.parent].kind, Kind::Impl { of_trait: Some(_), .. })
        {
            for member in self.declarations(id) {
                self.keep(member);
            }
        }
    }

    fn read(&mut self, mentions: &'a Mentions, module: Id, part: usize) {
        self.active.insert(module);
        self.members.extend(mentions.members.iter().map(String::as_str));
        self.definitions.extend(mentions.definitions.iter().map(String::as_str));
        for (path, usage) in &mentions.paths {
            self.follow(module, part, path, *usage);
            for (name, prefix) in &mentions.imports {
                if name.as_ref().is_none_or(|name| *name == path[0]) {
                    let longer = [prefix, &path[usize::from(name.is_some())..]].concat();
                    self.follow(module, part, &longer, *usage);
                }
            }
        }
        for (_, path) in mentions.imports.iter().filter(|(name, _)| name.is_none()) {
            let modules = self.resolver.path(module, path);
            self.active.extend(modules.iter().filter_map(|hit| hit.target));
        }
    }

    /// `part` is the one whose text holds the path; in a macro's body that is not the module's.
    fn follow(&mut self, module: Id, part: usize, path: &Path, usage: Usage) {
        let mut hits = self.resolver.path(module, path).to_vec();
        if let [name] = &path[..] {
            let textual = self
                .resolver
                .macros(name, part)
                .chain(self.resolver.macros(name, self.nodes[module].part));
            hits.extend(textual.map(|id| Hit { target: Some(id), via: Vec::new() }));
        }
        for hit in &hits {
            let wanted = hit.target.is_none_or(|id| match (&self.nodes[id].kind, usage) {
                (_, Usage::Import) => true,
                (Kind::Macro(_), _) => usage != Usage::Plain,
                (Kind::Module, _) => usage == Usage::Loose,
                _ => usage != Usage::Call && !self.unused.contains(&id),
            });
            if wanted {
                self.take(hit);
                match hit.target.map(|id| (id, &self.nodes[id].kind)) {
                    Some((id, Kind::Macro(_))) => self.expand(id, module),
                    Some((id, Kind::Module)) if usage == Usage::Loose => self.open.extend([id]),
                    _ => {}
                }
            }
        }
    }

    fn take(&mut self, hit: &Hit) {
        hit.via.iter().chain(&hit.target).for_each(|&id| self.keep(id));
    }

    fn expand(&mut self, id: Id, module: Id) {
        if self.expanded.insert((id, module)) {
            let (arms, unused) = (&self.nodes[id].children, self.unused);
            let all_unused = arms.iter().all(|arm| unused.contains(arm));
            for &arm in arms.iter().filter(|arm| all_unused || !unused.contains(arm)) {
                self.keep(arm);
                self.read(&self.nodes[arm].mentions, module, self.nodes[id].part);
            }
        }
    }

    /// Impls, methods and the imports of traits take effect with no path that leads to them.
    fn keep_the_unnamed(&mut self) {
        let live_parts: HashSet<_> = (0..self.nodes.len())
            .filter(|&id| self.live[id])
            .map(|id| self.nodes[id].part)
            .collect();
        for (id, node) in self.nodes.iter().enumerate() {
            let is_needed = !self.live[id]
                && match &node.kind {
                    Kind::Impl { of_trait, .. } => {
                        (of_trait.is_some() || node.is_implicit)
                            && !self.unused.contains(&id)
                            && self.applies(id)
                    }
                    Kind::Member => self.is_needed_member(id),
                    Kind::Trait => false,
                    _ => node.is_implicit && live_parts.contains(&node.part),
                };
            if is_needed {
                self.keep(id);
            }
        }
        for module in self.active.clone() {
            for hit in self.resolver.traits(module).iter() {
                let is_called = |id: Id| {
                    self.nodes[id].is_implicit
                        || self.nodes[id].children.iter().any(|&member| self.is_called(member))
                };
                if hit.target.is_none_or(is_called)
                    && !hit.via.iter().any(|import| self.unused.contains(import))
                {
                    self.take(hit);
                }
            }
        }
        for module in self.open.clone().into_iter().filter(|&module| module != ROOT) {
            for name in self.members.clone() {
                if self.resolver.index.names.contains_key(&(module, name.into())) {
                    self.follow(module, self.nodes[module].part, &vec![name.into()], Usage::Loose);
                }
            }
        }
    }

    /// An import that was kept on a guess must still resolve.
    fn keep_what_is_imported(&mut self) {
        for (id, node) in self.nodes.iter().enumerate() {
            let (Some(path), true) = (node.kind.imported(), self.live[id]) else { continue };
            let hits = self.resolver.path(node.module, path);
            let certain = || hits.iter().filter(|hit| !self.resolver.is_guess(hit));
            let is_whole = |hit: &Hit| hit.via.iter().chain(&hit.target).all(|&id| self.live[id]);
            if certain().any(|hit| hit.target.is_some()) && !certain().any(is_whole) {
                self.follow(node.module, node.part, path, Usage::Import);
            }
        }
    }

    fn is_called(&self, member: Id) -> bool {
        self.members.contains(&*self.nodes[member].name) && !self.unused.contains(&member)
    }

    fn is_needed_member(&self, id: Id) -> bool {
        let Node { parent, name, .. } = &self.nodes[id];
        match &self.nodes[*parent].kind {
            Kind::Impl { of_trait: None, .. } => self.is_called(id) && self.applies(*parent),
            // A method of an outside trait is called by code that cannot be seen from here.
            Kind::Impl { .. } => {
                self.live[*parent] && {
                    let declarations = self.declarations(id);
                    declarations.is_empty() || declarations.iter().any(|&member| self.live[member])
                }
            }
            _ => self.live[*parent] && (self.is_called(id) || self.definitions.contains(&**name)),
        }
    }

    /// The members of traits in the bundle that this member of an impl gives a body to.
    fn declarations(&self, id: Id) -> Vec<Id> {
        let node = &self.nodes[id];
        let Kind::Impl { of_trait: Some(path), .. } = &self.nodes[node.parent].kind else {
            return Vec::new();
        };
        let traits = self.resolver.path(node.module, path);
        let members =
            traits.iter().filter_map(|hit| hit.target).flat_map(|id| &self.nodes[id].children);
        members.copied().filter(|&member| self.nodes[member].name == node.name).collect()
    }

    /// Whether every type and trait of the bundle that the impl is for is live.
    fn applies(&self, id: Id) -> bool {
        let Kind::Impl { subjects, .. } = &self.nodes[id].kind else { return false };
        let mut groups = Vec::new();
        subjects.iter().for_each(|path| self.subjects(self.nodes[id].module, path, 0, &mut groups));
        let is_live = |group: &Vec<Id>| group.iter().any(|&id| self.live[id]);
        match self.within {
            Some(Within { wider, .. }) => wider.live[id] && groups.iter().any(is_live),
            None => groups.iter().all(is_live),
        }
    }

    /// Adds the types and traits that `path` may stand for, as a group of which one must be live.
    fn subjects(&self, module: Id, path: &Path, depth: usize, groups: &mut Vec<Vec<Id>>) {
        let hits = self.resolver.path(module, path);
        let kind = |id: &Id| &self.nodes[*id].kind;
        let targets: Vec<_> = hits.iter().filter_map(|hit| hit.target).collect();
        let types: Vec<_> = targets
            .iter()
            .copied()
            .filter(|id| matches!(kind(id), Kind::Type | Kind::Trait))
            .collect();
        let aliases: Vec<_> = targets.iter().filter(|id| matches!(kind(id), Kind::Alias)).collect();
        // An enum is also found by way of a glob of its variants, and is then not what is named.
        let by_glob = |hit: &Hit| hit.via.iter().any(|&id| self.nodes[id].kind.is_glob());
        let is_direct = hits.iter().any(|hit| {
            hit.target.is_some_and(|id| {
                types.contains(&id) && (!by_glob(hit) || path.last() == Some(&self.nodes[id].name))
            })
        });
        let may_be_outside = hits.iter().any(|hit| hit.target.is_none() && !by_glob(hit));
        match aliases[..] {
            [] if is_direct && !may_be_outside => groups.push(types),
            [&alias] if !is_direct && depth < 8 => {
                let Node { mentions, module, name, .. } = &self.nodes[alias];
                let named = mentions
                    .paths
                    .iter()
                    .filter(|(path, _)| path.last() != Some(name) || path.len() > 1);
                if !mentions.paths.iter().any(|(path, _)| path[0] == "as") {
                    named.for_each(|(path, _)| self.subjects(*module, path, depth + 1, groups));
                }
            }
            _ => {}
        }
    }
}
