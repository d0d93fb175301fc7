//! One crate's files as one text: modules and includes in place, and Cargo's `cfg`s decided.
//!
//! The text is edited, not printed anew, so that the user's code keeps its comments and layout.

use super::attributes::{Effect, Rules};
use crate::graph::crates::{Crate, Role};
use crate::syntax::cfg::{combine, Cfg, Condition};
use crate::syntax::tokens::{lex, Edits, Tokens};
use anyhow::{ensure, Context, Result};
use contest_judge::files;
use proc_macro2::{Delimiter, Literal};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use syn::parse::Parse;

/// What a crate's text was made from.
#[derive(Clone, Default)]
pub struct Reading {
    /// Those that were read, and those that were looked for and not found.
    pub files: Vec<PathBuf>,
    /// Each `FILE:LINE` that includes a file whose path is not known.
    pub unknown_includes: Vec<String>,
}

/// `judge_cfg` is what the judge passes to `--cfg`.
pub fn inline(krate: &Crate, judge_cfg: &[String]) -> Result<(String, Reading)> {
    let cfg = Cfg { set: Some(&krate.cfg), only_open: (!krate.local).then_some(judge_cfg) };
    let (folder, found) =
        (krate.root.parent().unwrap_or(Path::new("")).to_path_buf(), RefCell::default());
    let root = File {
        krate,
        cfg,
        found: &found,
        path: &krate.root,
        text: "",
        depth: 0,
        edits: Edits::default(),
    };
    let text = root.read(&krate.root, folder, 0)?;
    Ok((text, found.into_inner().read))
}

/// What the crate's files have shown so far.
#[derive(Default)]
struct Found {
    read: Reading,
    /// The bodies of the macros that declare `mod $name;`, whose files only a call can name.
    module_makers: HashMap<String, Tokens>,
}

struct File<'a> {
    krate: &'a Crate,
    cfg: Cfg<'a>,
    found: &'a RefCell<Found>,
    path: &'a Path,
    text: &'a str,
    depth: usize,
    edits: Edits,
}

#[derive(Clone)]
struct Place {
    /// Where `mod name;` looks.
    modules: PathBuf,
    /// What a `#[path]` is relative to.
    base: PathBuf,
    top: bool,
    /// Items and statements stand here, and can be taken out whole.
    block: bool,
    in_arguments: bool,
    in_macro: bool,
}

impl File<'_> {
    fn read(&self, path: &Path, modules: PathBuf, depth: usize) -> Result<String> {
        self.found.borrow_mut().read.files.push(path.into());
        // The compiler reads CRLF as LF too, even inside a string.
        let text = files::read_text(path)?.replace("\r\n", "\n");
        let has_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
        let text =
            if has_shebang { text.split_once('\n').map_or("", |(_, rest)| rest) } else { &text };
        let base = path.parent().unwrap_or(Path::new("")).into();
        self.edited(
            path,
            text,
            depth,
            &Place { modules, base, top: true, block: true, in_arguments: false, in_macro: false },
        )
    }

    fn looks_for(&self, file: &Path) -> bool {
        self.found.borrow_mut().read.files.push(file.into());
        file.is_file()
    }

    fn edited(&self, path: &Path, text: &str, depth: usize, place: &Place) -> Result<String> {
        ensure!(depth < 64, "{} includes itself", files::show(path));
        let tokens = lex(text).with_context(|| format!("cannot parse {}", files::show(path)))?;
        let mut file = File { path, text, depth, edits: Edits::default(), ..*self };
        file.walk(&tokens, place)?;
        Ok(file.edits.apply(text, 0..text.len()))
    }

    /// Takes note of a macro that declares modules, or writes out a call of one.
    fn made_modules(&mut self, tokens: &Tokens, at: usize, place: &Place) -> Result<Option<usize>> {
        let makers = || std::cell::Ref::map(self.found.borrow(), |found| &found.module_makers);
        let mut makes = |body: &Tokens, at: usize| {
            body.is(at, "mod") && body.punct(at + 1, '$') && body.punct(at + 3, ';')
                || body.is_call(at)
                    && body.word(at).is_some_and(|name| makers().contains_key(&name))
        };
        if tokens.is_macro_rules(at) && tokens.inside(at + 3).anywhere(&mut makes) {
            self.found
                .borrow_mut()
                .module_makers
                .extend(tokens.word(at + 2).map(|name| (name, tokens.inside(at + 3))));
        }
        let name = tokens.word(at).filter(|_| !place.in_macro && tokens.is_call(at));
        let items = name.and_then(|name| {
            crate::syntax::expand::expand(makers().get(&name)?, &tokens.inside(at + 2))
        });
        let Some(items) = items else { return Ok(None) };
        let text = self.edited(self.path, &items.stream().to_string(), self.depth + 1, place)?;
        let (mut first, last) = (at, at + 2 + usize::from(tokens.punct(at + 3, ';')));
        while tokens.colons(first.wrapping_sub(2)) && first >= 3 {
            first -= 3;
        }
        self.edits.replace(tokens.bytes(first, last), text);
        Ok(Some(last + 1))
    }

    fn walk(&mut self, tokens: &Tokens, place: &Place) -> Result<()> {
        let (mut at, mut effect) = (0, Effect::default());
        while at < tokens.len() {
            if let Some(bracket) = tokens.attribute(at) {
                at = self.attributes(tokens, at, bracket == at + 2, place, &mut effect)?;
                continue;
            }
            let is_visibility = tokens.is(at, "pub")
                || tokens.is(at.wrapping_sub(1), "pub") && tokens.group(at).is_some();
            let Effect { paths, .. } =
                if is_visibility { Effect::default() } else { std::mem::take(&mut effect) };
            at = if tokens.is(at, "mod") && tokens.word(at + 1).is_some() {
                self.module(tokens, at, paths, place)?
            } else if let Some(next) = self.built_in(tokens, at, place)? {
                next
            } else if let Some(next) = self.made_modules(tokens, at, place)? {
                next
            } else {
                if tokens.group(at).is_some() {
                    let defines = tokens.is_macro_rules(at.wrapping_sub(3));
                    let in_arguments = place.in_arguments || tokens.is_call(at.wrapping_sub(2));
                    let in_macro = place.in_macro || in_arguments || defines;
                    let block = tokens.delimited(at, Delimiter::Brace) && !in_macro;
                    self.walk(
                        &tokens.inside(at),
                        &Place { top: false, block, in_arguments, in_macro, ..place.clone() },
                    )?;
                }
                at + 1
            };
        }
        Ok(())
    }

    /// Rewrites a run of attributes, or removes it with its item. Returns the place to go on from.
    fn attributes(
        &mut self,
        tokens: &Tokens,
        first: usize,
        inner: bool,
        place: &Place,
        effect: &mut Effect,
    ) -> Result<usize> {
        let is_library = self.krate.role != Role::Solution;
        let of_crate = is_library && inner && place.top && self.depth == 0;
        let rules = Rules { cfg: self.cfg, is_library, of_crate, in_macro: place.in_macro };
        let (mut at, mut rewritten) = (first, Vec::new());
        while let Some(bracket) =
            tokens.attribute(at).filter(|&bracket| (bracket == at + 2) == inner)
        {
            let (meta, bytes) = (tokens.inside(bracket), tokens.bytes(at, bracket));
            let is_comment = self.text[bytes.clone()].starts_with('/');
            if meta.anywhere(&mut |meta, at| meta.punct(at, '$')) {
                self.walk(&meta, &Place { block: false, ..place.clone() })?;
            } else if is_library && meta.is(0, "doc") && place.in_arguments && at == first {
                // The macro may insist on some documentation.
                rewritten.push((bytes, vec!["doc = \"\"".into()]));
            } else if is_library || !is_comment {
                let metas = rules.rewrite(&meta, self.text, &Condition::Known(true), effect);
                if meta.len() == 0
                    || metas != [&self.text[meta.bytes(0, meta.len() - 1)]]
                    || is_comment
                {
                    rewritten.push((bytes, metas));
                }
            }
            at = bracket + 1;
        }

        if std::mem::take(&mut effect.removed) && place.block {
            if let Some(end) =
                if inner { Some(tokens.len()) } else { end_of_attributed(tokens, at) }
            {
                self.edits.remove(self.text, tokens.bytes(first, end - 1));
                effect.paths.clear();
                return Ok(end);
            }
        }
        for (bytes, metas) in rewritten {
            let attributes: Vec<_> = metas
                .iter()
                .map(|meta| format!("#{}[{meta}]", if inner { "!" } else { "" }))
                .collect();
            match attributes.is_empty() {
                true => self.edits.remove(self.text, bytes),
                false => self.edits.replace(bytes, attributes.join(" ")),
            }
        }
        Ok(at)
    }

    fn module(
        &mut self,
        tokens: &Tokens,
        at: usize,
        mut paths: Vec<(Condition, String)>,
        place: &Place,
    ) -> Result<usize> {
        let name = tokens.word(at + 1).unwrap_or_default();
        if !tokens.punct(at + 2, ';') {
            let modules =
                paths.first().map_or(place.modules.join(&name), |(_, path)| place.base.join(path));
            let block = !place.in_macro;
            self.walk(
                &tokens.inside(at + 2),
                &Place { base: modules.clone(), modules, top: false, block, ..place.clone() },
            )?;
            return Ok(at + 3);
        }

        // Where the judge's system picks the file, each becomes a module under its own condition.
        paths.push((Condition::Known(true), String::new()));
        let (mut earlier, mut bodies) = (Vec::new(), Vec::new());
        for (condition, path) in paths {
            let applies = combine(
                "all",
                vec![combine("not", vec![combine("any", earlier.clone())]), condition.clone()],
            );
            earlier.push(condition);
            let (file, modules) = if path.is_empty() {
                let (beside, folder) =
                    (place.modules.join(format!("{name}.rs")), place.modules.join(&name));
                (if self.looks_for(&beside) { beside } else { folder.join("mod.rs") }, folder)
            } else {
                let file = place.base.join(path);
                (file.clone(), file.parent().map(PathBuf::from).unwrap_or_default())
            };
            // Cargo has built the crate, so a missing file belongs to a module that is off.
            if applies != Condition::Known(false) && self.looks_for(&file) {
                let body = self.read(&file, modules, self.depth + 1)?;
                let gate = if applies == Condition::Known(true) {
                    String::new()
                } else {
                    format!("#![cfg({})]\n", applies.text())
                };
                bodies.push(format!(" {{\n{gate}{}\n}}", body.trim_end()));
            }
        }
        let start =
            (tokens.item_start(at)..at).find(|&start| tokens.is(start, "pub")).unwrap_or(at);
        let again = format!("\n{}", &self.text[tokens.bytes(start, at + 1)]);
        if !bodies.is_empty() {
            self.edits.replace(tokens.bytes(at + 2, at + 2), bodies.join(&again));
        }
        Ok(at + 3)
    }

    /// The macros that read the build's files, settings or environment.
    fn built_in(&mut self, tokens: &Tokens, at: usize, place: &Place) -> Result<Option<usize>> {
        if place.in_macro
            && tokens.is(at, "feature")
            && tokens.punct(at + 1, '=')
            && tokens.string(0).is_none()
        {
            // A condition on its way through a macro, to a `cfg` that cannot be seen from here.
            if tokens.string(at + 2).is_some_and(|name| self.krate.manifest.declares_feature(&name))
            {
                self.edits.replace(
                    tokens.bytes(at, at + 2),
                    self.cfg.decide(&tokens.slice(at..at + 3)).text(),
                );
                return Ok(Some(at + 3));
            }
        }
        if !tokens.is_call(at) {
            return Ok(None);
        }
        let (name, arguments) = (tokens.word(at).unwrap_or_default(), tokens.inside(at + 2));
        let file = || {
            let Some(path) = self.constant(&arguments, true) else {
                let line = self.text[..tokens.bytes(at, at).start].matches('\n').count() + 1;
                self.found
                    .borrow_mut()
                    .read
                    .unknown_includes
                    .push(format!("{}:{line}", files::show(self.path)));
                return None;
            };
            Some(self.path.parent()?.join(path)).filter(|file| self.looks_for(file))
        };
        let mut last = at + 2;
        let value = match &*name {
            "cfg" if !arguments.anywhere(&mut |tokens, at| tokens.punct(at, '$')) => {
                match self.cfg.decide(&arguments) {
                    Condition::Known(value) => Some(value.to_string()),
                    Condition::Open(condition) => Some(format!("cfg!({condition})")),
                }
            }
            "env" => {
                self.constant(&tokens.slice(at..at + 3), false).map(|value| format!("{value:?}"))
            }
            "option_env" => arguments
                .string(0)
                .and_then(|name| self.variable(&name))
                .map(|value| format!("Some({value:?})")),
            "include_str" => file()
                .map(|file| files::read(&file))
                .transpose()?
                .map(|bytes| format!("{:?}", String::from_utf8_lossy(&bytes))),
            "include_bytes" => file()
                .map(|file| files::read(&file))
                .transpose()?
                .map(|bytes| Literal::byte_string(&bytes).to_string()),
            "include" => match file() {
                None => None,
                Some(file) => {
                    let modules = file.parent().map(PathBuf::from).unwrap_or_default();
                    let text = self.read(&file, modules, self.depth + 1)?;
                    let is_expression = syn::parse_str::<syn::File>(&text).is_err();
                    last += usize::from(!is_expression && tokens.punct(last + 1, ';'));
                    let needs_brackets = matches!(
                        syn::parse_str(&text),
                        Ok(syn::Expr::Binary(_)
                            | syn::Expr::Cast(_)
                            | syn::Expr::Unary(_)
                            | syn::Expr::Range(_))
                    );
                    Some(if needs_brackets { format!("({text}\n)") } else { format!("{text}\n") })
                }
            },
            _ => None,
        };
        let Some(value) = value else { return Ok(None) };
        let mut first = at;
        if tokens.colons(at.wrapping_sub(2)) {
            if !tokens.is_any(at.wrapping_sub(3), &["std", "core"]) {
                return Ok(None);
            }
            first -= if tokens.colons(at.wrapping_sub(5)) { 5 } else { 3 };
        }
        self.edits.replace(tokens.bytes(first, last), value);
        Ok(Some(last + 1))
    }

    /// A string made of literals, `concat!` and `env!`. The package's folder may be part of a
    /// `path` to read, but must never reach the bundle.
    fn constant(&self, tokens: &Tokens, path: bool) -> Option<String> {
        match tokens.word(0).as_deref() {
            Some("concat") => tokens
                .inside(2)
                .split_commas()
                .iter()
                .map(|part| self.constant(part, path))
                .collect(),
            Some("env") => match &*tokens.inside(2).string(0)? {
                "CARGO_MANIFEST_DIR" if path => {
                    self.krate.manifest.folder.to_str().map(String::from)
                }
                name => self.variable(name),
            },
            _ => tokens.string(0),
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        let manifest = &self.krate.manifest;
        Some(match name {
            _ if self.krate.variables.contains_key(name) => self.krate.variables[name].clone(),
            "CARGO_CRATE_NAME" => self.krate.name.clone(),
            "CARGO_PKG_VERSION" => manifest.version().to_string(),
            "CARGO_PKG_VERSION_MAJOR" => manifest.version().major.to_string(),
            "CARGO_PKG_VERSION_MINOR" => manifest.version().minor.to_string(),
            "CARGO_PKG_VERSION_PATCH" => manifest.version().patch.to_string(),
            "CARGO_PKG_VERSION_PRE" => manifest.version().pre.to_string(),
            _ => manifest
                .field(&name.strip_prefix("CARGO_PKG_")?.to_lowercase().replace('_', "-"), ":"),
        })
    }
}

/// The end of the item, statement, field, variant or match arm that starts at `at` inside braces.
fn end_of_attributed(tokens: &Tokens, at: usize) -> Option<usize> {
    let ends_entry = |&end: &usize| end == tokens.len() || tokens.punct(end, ',');
    let end = |length: Option<usize>| length.map(|length| at + length);
    let entry = |length| end(length).filter(ends_entry).map(|end| tokens.len().min(end + 1));
    end(tokens.parsed_length(at, syn::Arm::parse))
        .or_else(|| {
            end(tokens.parsed_length(at, syn::Stmt::parse)).filter(|&end| !tokens.punct(end, ','))
        })
        .or_else(|| entry(tokens.parsed_length(at, syn::Field::parse_named)))
        .or_else(|| entry(tokens.parsed_length(at, syn::FieldValue::parse)))
        .or_else(|| entry(tokens.parsed_length(at, syn::Variant::parse)))
}
