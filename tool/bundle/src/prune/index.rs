//! The bundle as a tree of nodes, each of which can be kept or dropped.

use super::mentions::{leaf_of, Mentions, Path};
use crate::syntax::cfg::{Cfg, Condition};
use crate::syntax::expand;
use crate::syntax::tokens::{plain, Tokens};
use anyhow::{anyhow, Result};
use quote::{quote, ToTokens};
use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use syn::{ImplItem, Item, TraitItem, UseTree, Visibility};

pub type Id = usize;
pub const ROOT: Id = 0;

/// A call that is still making further calls after this many is treated as unknown.
const MAX_EXPANSION_DEPTH: usize = 128;

pub enum Kind {
    Module,
    /// A struct, enum or union.
    Type,
    Alias,
    Trait,
    /// A function, constant or static.
    Value,
    Impl {
        of_trait: Option<Path>,
        subjects: Vec<Path>,
    },
    /// A function or constant of a trait or an impl.
    Member,
    /// A `use` item or a branch of one, which stays for as long as one of its imports does.
    Use,
    Import(Path),
    /// `use path::*`.
    Glob(Path),
    Macro(Tokens),
    Arm,
    /// A macro call whose items are known.
    Call,
    /// Anything else, which may define some names.
    Opaque,
}

impl Kind {
    /// The path of an import or a glob.
    pub fn imported(&self) -> Option<&Path> {
        match self {
            Kind::Import(path) | Kind::Glob(path) => Some(path),
            _ => None,
        }
    }

    pub fn is_glob(&self) -> bool {
        matches!(self, Kind::Glob(_))
    }
}

pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module that the node's names are looked up in.
    pub module: Id,
    /// Which part of the bundle holds it; 0 is the solution.
    pub part: usize,
    /// Empty for what a macro call generates.
    pub bytes: Range<usize>,
    /// The byte at which the compiler points when it finds the node unused.
    pub anchor: usize,
    pub is_private: bool,
    /// It may take effect without being named: it stays for as long as its surroundings do.
    pub is_implicit: bool,
    /// The call that generated it. They stay or go together.
    pub origin: Option<Id>,
    pub generated: Vec<Id>,
    /// What its own text names, leaving out its children's.
    pub mentions: Mentions,
}

pub struct Index {
    pub nodes: Vec<Node>,
    /// What each name stands for in each module.
    pub names: HashMap<(Id, String), Vec<Id>>,
    /// The globs of each module.
    pub globs: HashMap<Id, Vec<Id>>,
    /// `macro_rules!` by name, wherever they are.
    pub macros: HashMap<String, Vec<Id>>,
    calls: VecDeque<(Id, syn::Macro, usize)>,
    /// Where each part is.
    parts: Vec<Range<usize>>,
}

/// Where a node goes.
#[derive(Clone, Copy)]
struct Site {
    parent: Id,
    module: Id,
    origin: Option<Id>,
    depth: usize,
}

impl Index {
    pub fn new(text: &str, parts: Vec<Range<usize>>) -> Result<Self> {
        let file: syn::File = syn::parse_str(text).map_err(|error| {
            let line =
                text.lines().nth(error.span().start().line.saturating_sub(1)).unwrap_or_default();
            anyhow!("cannot parse `{}`: {error}", line.trim())
        })?;
        let mut index = Index {
            nodes: Vec::new(),
            names: HashMap::new(),
            globs: HashMap::new(),
            macros: HashMap::new(),
            calls: VecDeque::new(),
            parts,
        };
        let root = Site { parent: ROOT, module: ROOT, origin: None, depth: 0 };
        index.add(root, Kind::Module, None, &quote!(), quote!());
        file.items.iter().for_each(|item| index.item(item, root));
        // Only now is every macro known, whichever crate defines it.
        while let Some((id, call, depth)) = index.calls.pop_front() {
            index.call(id, &call, depth);
        }
        Ok(index)
    }

    /// `whole` is all of the node's text, and `own` the part that is not its children's.
    fn add(
        &mut self,
        site: Site,
        kind: Kind,
        ident: Option<&syn::Ident>,
        whole: &dyn ToTokens,
        own: impl ToTokens,
    ) -> Id {
        let id = self.nodes.len();
        let whole = Tokens::from(whole.to_token_stream());
        let bytes = if site.origin.is_some() || whole.len() == 0 {
            0..0
        } else {
            whole.bytes(0, whole.len())
        };
        let own = Tokens::from(own.to_token_stream());
        let linked = ["no_mangle", "export_name", "used", "global_allocator"];
        let is_linked = (0..own.len()).any(|at| {
            own.punct(at.wrapping_sub(1), '#')
                && own.inside(at).words().iter().any(|word| linked.contains(&&**word))
        });
        self.nodes.push(Node {
            kind,
            name: ident.map(plain).unwrap_or_default(),
            parent: site.parent,
            children: Vec::new(),
            module: site.module,
            part: site.origin.map_or(
                self.parts
                    .iter()
                    .position(|part| part.contains(&bytes.start))
                    .filter(|_| id != ROOT)
                    .unwrap_or(0),
                |call| self.nodes[call].part,
            ),
            anchor: ident
                .filter(|_| site.origin.is_none())
                .map_or(bytes.start, |ident| ident.span().byte_range().start),
            bytes,
            is_private: false,
            is_implicit: is_linked,
            origin: site.origin,
            generated: Vec::new(),
            mentions: Mentions::of(&own),
        });
        if id != ROOT {
            self.nodes[site.parent].children.push(id);
        }
        if let Some(call) = site.origin {
            self.nodes[call].generated.push(id);
        }
        id
    }

    fn declare(&mut self, id: Id, name: String, visibility: &Visibility) {
        self.nodes[id].is_private = matches!(visibility, Visibility::Inherited);
        let Node { module, kind, .. } = &self.nodes[id];
        match kind {
            Kind::Glob(_) => self.globs.entry(*module).or_default().push(id),
            _ => self.names.entry((*module, name)).or_default().push(id),
        }
    }

    fn named(
        &mut self,
        site: Site,
        kind: Kind,
        ident: &syn::Ident,
        visibility: &Visibility,
        whole: &Item,
        own: impl ToTokens,
    ) -> Id {
        let id = self.add(site, kind, Some(ident), whole, own);
        self.declare(id, plain(ident), visibility);
        id
    }

    fn item(&mut self, item: &Item, site: Site) {
        if site.origin.is_some() && is_configured_out(item) {
            return;
        }
        match item {
            Item::Struct(syn::ItemStruct { ident, vis, .. })
            | Item::Enum(syn::ItemEnum { ident, vis, .. })
            | Item::Union(syn::ItemUnion { ident, vis, .. }) => {
                self.named(site, Kind::Type, ident, vis, item, item);
            }
            Item::Const(syn::ItemConst { ident, .. }) if ident == "_" => {
                let id = self.add(site, Kind::Opaque, None, item, item);
                // It matters only if it holds an impl, which a macro may write.
                self.nodes[id].is_implicit =
                    Tokens::from(item.to_token_stream()).anywhere(&mut |tokens, at| {
                        tokens.is(at, "impl")
                            || tokens.is_call(at) && !tokens.is_any(at, &["assert", "panic"])
                    });
            }
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, vis, .. })
            | Item::Const(syn::ItemConst { ident, vis, .. })
            | Item::Static(syn::ItemStatic { ident, vis, .. }) => {
                self.named(site, Kind::Value, ident, vis, item, item);
            }
            Item::Type(alias) => {
                self.named(site, Kind::Alias, &alias.ident, &alias.vis, item, item);
            }
            Item::Mod(syn::ItemMod { attrs, ident, vis, content: Some((_, items)), .. }) => {
                let id = self.named(site, Kind::Module, ident, vis, item, quote!(#(#attrs)*));
                items
                    .iter()
                    .for_each(|item| self.item(item, Site { parent: id, module: id, ..site }));
            }
            Item::Trait(definition) => self.trait_item(definition, item, site),
            Item::Impl(block) => self.impl_item(block, site),
            Item::Use(import) => {
                let attributes = &import.attrs;
                let parent = self.add(site, Kind::Use, None, item, quote!(#(#attributes)*));
                let start = import.leading_colon.map(|_| String::new());
                self.use_tree(
                    &import.tree,
                    &import.tree,
                    start.into_iter().collect(),
                    &import.vis,
                    Site { parent, ..site },
                );
            }
            Item::Macro(syn::ItemMacro { ident: Some(ident), attrs, mac, .. }) => {
                self.macro_rules(item, ident, attrs, mac.tokens.clone().into(), site)
            }
            Item::Macro(call) => {
                let id = self.add(site, Kind::Call, None, item, item);
                self.calls.push_back((id, call.mac.clone(), site.depth));
            }
            _ => {
                let id = self.add(site, Kind::Opaque, None, item, item);
                self.guess_names(id, &item.to_token_stream().into());
            }
        }
    }

    fn trait_item(&mut self, definition: &syn::ItemTrait, whole: &Item, site: Site) {
        let (mut header, mut members) = (definition.clone(), Vec::new());
        for item in std::mem::take(&mut header.items) {
            match &item {
                TraitItem::Fn(syn::TraitItemFn { sig: syn::Signature { ident, .. }, .. })
                | TraitItem::Const(syn::TraitItemConst { ident, .. }) => {
                    members.push((ident.clone(), item))
                }
                _ => header.items.push(item),
            }
        }
        let parent =
            self.named(site, Kind::Trait, &definition.ident, &definition.vis, whole, &header);
        // A macro may add methods of any name.
        self.nodes[parent].is_implicit |=
            header.items.iter().any(|item| matches!(item, TraitItem::Macro(_)));
        for (ident, item) in members {
            self.add(Site { parent, ..site }, Kind::Member, Some(&ident), &item, &item);
        }
    }

    fn impl_item(&mut self, block: &syn::ItemImpl, site: Site) {
        let (mut header, mut members) = (block.clone(), Vec::new());
        for item in std::mem::take(&mut header.items) {
            match &item {
                ImplItem::Fn(syn::ImplItemFn { sig: syn::Signature { ident, .. }, .. })
                | ImplItem::Const(syn::ImplItemConst { ident, .. }) => {
                    members.push((ident.clone(), item))
                }
                _ => header.items.push(item),
            }
        }
        let (implemented, subject) =
            (block.trait_.as_ref().map(|(_, path, _)| path), &block.self_ty);
        let of_trait = implemented.map(|path| {
            path.leading_colon
                .map(|_| String::new())
                .into_iter()
                .chain(path.segments.iter().map(|part| plain(&part.ident)))
                .collect()
        });
        // What `<A as B>::C` stands for may be in use without A or B.
        let named = Tokens::from(match &**subject {
            // `Builder::new()` may be all that leads to `impl Builder<Start>`.
            syn::Type::Path(own) if implemented.is_none() && own.qself.is_none() => {
                let (root, names) =
                    (own.path.leading_colon, own.path.segments.iter().map(|part| &part.ident));
                quote!(#root #(#names)::*)
            }
            _ => quote!(#implemented, #subject),
        });
        let projects = named.words().contains("as");
        let parameters: Vec<_> =
            block.generics.type_params().map(|parameter| plain(&parameter.ident)).collect();
        let subjects = Mentions::of(&named)
            .paths
            .into_iter()
            .map(|(path, _)| path)
            .filter(|path| !projects && !parameters.contains(&path[0]))
            .collect();

        let parent = self.add(site, Kind::Impl { of_trait, subjects }, None, block, &header);
        self.nodes[parent].is_implicit |=
            header.items.iter().any(|item| matches!(item, ImplItem::Macro(_)));
        for (ident, item) in members {
            self.add(Site { parent, ..site }, Kind::Member, Some(&ident), &item, &item);
        }
    }

    /// `branch` is the text that goes if nothing in `tree` is kept.
    fn use_tree(
        &mut self,
        tree: &UseTree,
        branch: &dyn ToTokens,
        mut path: Path,
        visibility: &Visibility,
        site: Site,
    ) {
        match tree {
            UseTree::Path(step) => {
                path.push(plain(&step.ident));
                self.use_tree(&step.tree, branch, path, visibility, site);
            }
            UseTree::Group(group) => {
                let parent = self.add(site, Kind::Use, None, branch, quote!());
                for pair in group.items.pairs() {
                    self.use_tree(
                        pair.value(),
                        &pair,
                        path.clone(),
                        visibility,
                        Site { parent, ..site },
                    );
                }
            }
            leaf => {
                let (name, path) = leaf_of(leaf, path);
                let kind = if name.is_some() { Kind::Import(path) } else { Kind::Glob(path) };
                let id = self.add(site, kind, None, branch, quote!());
                self.nodes[id].name = name.clone().unwrap_or_default();
                self.nodes[id].anchor = Tokens::from(leaf.to_token_stream()).bytes(0, 0).start;
                self.declare(id, name.unwrap_or_default(), visibility);
            }
        }
    }

    fn macro_rules(
        &mut self,
        whole: &Item,
        ident: &syn::Ident,
        attributes: &[syn::Attribute],
        body: Tokens,
        site: Site,
    ) {
        let parent = self.named(
            site,
            Kind::Macro(body.clone()),
            ident,
            &Visibility::Inherited,
            whole,
            quote!(#(#attributes)*),
        );
        self.macros.entry(plain(ident)).or_default().push(parent);
        for at in expand::arms(&body) {
            let end = at + 4 + usize::from(body.punct(at + 4, ';'));
            let output = body.inside(at + 3);
            let arm = self.add(
                Site { parent, ..site },
                Kind::Arm,
                None,
                &body.slice(at..end).stream(),
                body.0[at + 3].clone(),
            );
            self.nodes[arm].name =
                if output.is(0, "compile_error") { "compile_error".into() } else { String::new() };
        }
    }

    fn call(&mut self, id: Id, call: &syn::Macro, depth: usize) {
        let Node { module, part, origin, .. } = self.nodes[id];
        let (origin, arguments) = (origin.unwrap_or(id), Tokens::from(call.tokens.clone()));
        let name = call.path.segments.last().map(|last| plain(&last.ident)).unwrap_or_default();
        // Of several macros so named, the nearest above in the same crate is meant.
        let candidates = self.macros.get(&name).into_iter().flatten().map(|&id| &self.nodes[id]);
        let above = |node: &Node| node.bytes.start <= self.nodes[origin].bytes.start;
        let definition =
            candidates.max_by_key(|node| (node.part == part, above(node), node.bytes.start));
        let items = match definition.map(|node| &node.kind) {
            Some(Kind::Macro(body)) if depth < MAX_EXPANSION_DEPTH => {
                expand::expand(body, &arguments)
            }
            _ => None,
        };
        match items.and_then(|items| syn::parse2::<syn::File>(items.stream()).ok()) {
            Some(file) => file.items.iter().for_each(|item| {
                self.item(item, Site { parent: id, module, origin: Some(origin), depth: depth + 1 })
            }),
            None => {
                self.nodes[id].kind = Kind::Opaque;
                let is_ours = self.macros.contains_key(&name);
                self.guess_names(id, &arguments);
                self.nodes[id].is_implicit |= is_ours;
            }
        }
    }

    /// For `thread_local!`, `extern` blocks and the like.
    fn guess_names(&mut self, id: Id, tokens: &Tokens) {
        let mut names = Vec::new();
        tokens.walk(|tokens, at| {
            if tokens.is_any(
                at,
                &["static", "ref", "mut", "const", "fn", "struct", "enum", "type", "trait", "mod"],
            ) {
                names.extend(tokens.word(at + 1));
            }
        });
        self.nodes[id].is_implicit |= names.is_empty() || tokens.words().contains("impl");
        names
            .into_iter()
            .for_each(|name| self.names.entry((self.nodes[id].module, name)).or_default().push(id));
    }

    /// `id`, its parent and so on, up to but not including the root.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent))
            .take_while(|&id| id != ROOT)
    }
}

/// A macro such as `cfg_if!` builds its conditions out of pieces, so they are decided only here.
fn is_configured_out(item: &Item) -> bool {
    let tokens = Tokens::from(item.to_token_stream());
    let mut attributes =
        (0..).step_by(2).map_while(|at| tokens.attribute(at)).map(|at| tokens.inside(at));
    attributes.any(|meta| {
        meta.is(0, "cfg") && Cfg::default().decide(&meta.inside(1)) == Condition::Known(false)
    })
}
