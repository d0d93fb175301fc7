//! What a path may stand for. It ignores namespaces, and all shadowing but that of outside globs,
//! so it may find too much, but never too little.

use super::index::{Id, Index, Kind, ROOT};
use super::mentions::Path;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

#[derive(Clone)]
pub struct Hit {
    /// `None` for something outside the bundle.
    pub target: Option<Id>,
    /// The imports and modules on the way.
    pub via: Vec<Id>,
}

impl Hit {
    fn after(mut self, earlier: &[Id]) -> Hit {
        self.via.extend(earlier);
        self
    }
}

type Hits = Rc<[Hit]>;

pub struct Resolver<'a> {
    pub index: &'a Index,
    /// What each glob takes its names from.
    globs: HashMap<Id, Vec<Hit>>,
    paths: RefCell<HashMap<(Id, Path), Hits>>,
    traits: RefCell<HashMap<Id, Hits>>,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index) -> Self {
        let mut resolver = Resolver {
            index,
            globs: HashMap::new(),
            paths: RefCell::default(),
            traits: RefCell::default(),
        };
        // One glob's path may lead through another, so they are worked out in rounds. Following
        // them on demand would try every order of them.
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for id in (0..index.nodes.len()).filter(|&id| index.nodes[id].kind.is_glob()) {
                let mut hits = resolver.source(id, &mut vec![id]);
                let mut seen = HashSet::new();
                hits.retain(|hit| seen.insert(hit.target));
                let inside = |hits: &[Hit]| hits.iter().filter(|hit| hit.target.is_some()).count();
                let before = resolver.globs.get(&id).map(|hits| inside(hits));
                if before < Some(inside(&hits)) {
                    resolver.globs.insert(id, hits);
                    is_growing = true;
                }
            }
        }
        resolver
    }

    /// A path that goes on past a type or a trait stands for that type or trait.
    pub fn path(&self, module: Id, path: &Path) -> Hits {
        let mut known = self.paths.borrow_mut();
        known
            .entry((module, path.clone()))
            .or_insert_with(|| self.follow(module, path, &mut Vec::new()).into())
            .clone()
    }

    /// The traits whose methods code in `module` can call, and the imports from outside the bundle
    /// that may be such traits.
    pub fn traits(&self, module: Id) -> Hits {
        let mut known = self.traits.borrow_mut();
        known
            .entry(module)
            .or_insert_with(|| self.traits_in(module, module, &mut HashSet::new()).into())
            .clone()
    }

    /// `busy` holds the imports being followed, since they can go round in circles.
    fn follow(&self, module: Id, path: &[String], busy: &mut Vec<Id>) -> Vec<Hit> {
        let nodes = &self.index.nodes;
        let start = |target| vec![Hit { target, via: Vec::new() }];
        let Some((first, rest)) = path.split_first() else { return Vec::new() };
        let mut hits = match &**first {
            "" => return start(None),
            "crate" => start(Some(ROOT)),
            "self" => start(Some(module)),
            "super" => start(Some(nodes[module].module)),
            name => self.look_up(module, module, name, busy),
        };
        let is_module =
            |hit: &Hit| hit.target.is_some_and(|id| matches!(nodes[id].kind, Kind::Module));
        let is_unknown = hits.is_empty() || !rest.is_empty() && !hits.iter().any(is_module);
        if is_unknown && !first.starts_with(char::is_uppercase) {
            hits.extend(start(None));
        }
        for name in rest {
            // A module that is there by name hides whatever an outside glob might bring.
            if hits.iter().any(is_module) {
                hits.retain(|hit| !self.is_guess(hit));
            }
            let step = |hit: Hit| match hit.target {
                Some(inner) if is_module(&hit) => {
                    let found = if name == "super" {
                        start(Some(nodes[inner].module))
                    } else {
                        self.look_up(inner, module, name, busy)
                    };
                    // A name that is not found may come from a macro that could not be expanded.
                    let found = if found.is_empty() { start(None) } else { found };
                    found.into_iter().map(|next| next.after(&hit.via).after(&[inner])).collect()
                }
                Some(id) if matches!(nodes[id].kind, Kind::Value | Kind::Macro(_)) => Vec::new(),
                _ => vec![hit],
            };
            hits = hits.into_iter().flat_map(step).collect();
        }
        hits
    }

    /// What `name` is in `module`, as seen from the module `viewer`.
    fn look_up(&self, module: Id, viewer: Id, name: &str, busy: &mut Vec<Id>) -> Vec<Hit> {
        self.search(module, viewer, name, busy, &mut HashSet::new())
    }

    /// `entered` holds the globs that have been tried for this name. One way to an item is enough.
    fn search(
        &self,
        module: Id,
        viewer: Id,
        name: &str,
        busy: &mut Vec<Id>,
        entered: &mut HashSet<Id>,
    ) -> Vec<Hit> {
        let mut hits = Vec::new();
        for id in self.visible(viewer, self.index.names.get(&(module, name.into()))) {
            match self.index.nodes[id].kind {
                Kind::Import(_) => hits.extend(self.through(id, busy)),
                _ => hits.push(Hit { target: Some(id), via: Vec::new() }),
            }
        }
        // A type, a trait or a constant hides an outside glob's. A lower-case name may be of two
        // namespaces.
        let is_settled =
            name.starts_with(char::is_uppercase) && hits.iter().any(|hit| hit.target.is_some());
        let mut globs = self.visible(viewer, self.index.globs.get(&module));
        globs.retain(|&glob| entered.insert(glob));
        for hit in globs.into_iter().flat_map(|glob| self.through(glob, &mut Vec::new())) {
            match hit.target {
                Some(inner) if matches!(self.index.nodes[inner].kind, Kind::Module) => {
                    let found = self.search(inner, module, name, busy, entered);
                    hits.extend(found.into_iter().map(|next| next.after(&hit.via).after(&[inner])));
                }
                // An enum's variants.
                Some(_) if !name.starts_with(char::is_uppercase) => {}
                _ => hits.push(hit),
            }
        }
        hits.retain(|hit| !is_settled || !self.is_guess(hit));
        hits
    }

    /// Whether this is only the chance that a glob such as `std::collections::*` has the name.
    pub fn is_guess(&self, hit: &Hit) -> bool {
        hit.target.is_none() && hit.via.iter().any(|&id| self.index.nodes[id].kind.is_glob())
    }

    fn traits_in(&self, module: Id, viewer: Id, entered: &mut HashSet<Id>) -> Vec<Hit> {
        let nodes = &self.index.nodes;
        let is_trait = |id: Id| matches!(nodes[id].kind, Kind::Trait);
        let mut hits = Vec::new();
        for id in
            (1..nodes.len()).filter(|&id| nodes[id].module == module && self.can_see(viewer, id))
        {
            let name = &nodes[id].name;
            if is_trait(id) {
                hits.push(Hit { target: Some(id), via: Vec::new() });
            } else if nodes[id].kind.imported().is_some() && entered.insert(id) {
                for hit in self.through(id, &mut Vec::new()) {
                    match hit.target {
                        Some(inner)
                            if nodes[id].kind.is_glob()
                                && matches!(nodes[inner].kind, Kind::Module) =>
                        {
                            let found = self.traits_in(inner, module, entered);
                            hits.extend(
                                found.into_iter().map(|next| next.after(&hit.via).after(&[inner])),
                            );
                        }
                        Some(target) if is_trait(target) => hits.push(hit),
                        None if !name.starts_with(char::is_lowercase) => hits.push(hit),
                        _ => {}
                    }
                }
            }
        }
        hits
    }

    /// Each thing that an import stands for.
    fn through(&self, import: Id, busy: &mut Vec<Id>) -> Vec<Hit> {
        let found = if self.index.nodes[import].kind.is_glob() {
            self.globs.get(&import).cloned().unwrap_or_default()
        } else if busy.contains(&import) {
            Vec::new()
        } else {
            busy.push(import);
            let found = self.source(import, busy);
            busy.pop();
            found
        };
        found.into_iter().map(|hit| hit.after(&[import])).collect()
    }

    /// Follows an import's own path.
    fn source(&self, import: Id, busy: &mut Vec<Id>) -> Vec<Hit> {
        let node = &self.index.nodes[import];
        let Some(path) = node.kind.imported() else { return Vec::new() };
        let mut found = self.follow(node.module, path, busy);
        if let [name] = &path[..] {
            // `use name;` can also mean a macro from further up the file.
            found.extend(
                self.macros(name, node.part).map(|id| Hit { target: Some(id), via: Vec::new() }),
            );
        }
        if found.iter().any(|hit| hit.target.is_some()) && node.kind.is_glob() {
            found.retain(|hit| !self.is_guess(hit));
        } else if found.is_empty() {
            found.push(Hit { target: None, via: Vec::new() });
        }
        found
    }

    /// The `macro_rules!` so named in one part of the bundle.
    pub fn macros(&self, name: &str, part: usize) -> impl Iterator<Item = Id> + '_ {
        self.index
            .macros
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .filter(move |&id| self.index.nodes[id].part == part)
    }

    fn visible(&self, viewer: Id, all: Option<&Vec<Id>>) -> Vec<Id> {
        all.into_iter().flatten().copied().filter(|&id| self.can_see(viewer, id)).collect()
    }

    fn can_see(&self, viewer: Id, id: Id) -> bool {
        let node = &self.index.nodes[id];
        !node.is_private
            || node.module == ROOT
            || self.index.lineage(viewer).any(|module| module == node.module)
    }
}
