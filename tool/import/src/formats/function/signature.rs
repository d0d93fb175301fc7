//! What the site calls, as it is kept in a problem's settings; and the values that suit it.

use super::code::{self, Declared};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::settings::Settings;
use contest_judge::text;
use judge_function::page::{self, folded, Split};
use judge_function::{Type, Value};
use regex_lite::Regex;
use std::fmt;

#[derive(Debug, PartialEq)]
pub struct Signature {
    /// `Solution` or the class; none for a free function.
    pub(crate) owner: Option<String>,
    /// The function, or the class's constructor.
    pub(crate) entry: Method,
    /// A class's.
    pub(crate) methods: Option<Vec<Method>>,
    /// It returns the length of the kept part of the argument that it changes.
    pub(crate) is_kept: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Method {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Parameter {
    pub name: String,
    /// The type of the value that is given or lent.
    pub kind: Type,
    /// Nothing, `&` or `&mut `.
    pub lending: &'static str,
}

impl Method {
    pub fn of(declared: &Declared<'_>) -> Result<Self> {
        let name = declared.name;
        let is_name = |name: &str| {
            let name = name.trim_start_matches("r#");
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        ensure!(is_name(name), "a function has no name");
        ensure!(!declared.is_unsafe, "`{name}` is not supported: it is unsafe, as one that calls a hidden function of the site's is");
        ensure!(!declared.is_generic, "`{name}` is not supported: it is generic");
        let unknown = |what: &str, written: &str| {
            format!(
                "`{name}` is not supported: {what} has the type `{}`. The types are integers, floats, bool, \
                 char, String, ListNode, TreeNode, and vectors of them",
                text::window(written.as_bytes(), 0, 80)
            )
        };
        let parameter = |(name, written): &(String, String)| {
            let lending =
                ["&mut ", "&"].into_iter().find(|it| written.starts_with(it)).unwrap_or("");
            let kind = match &written[lending.len()..] {
                "str" => Some(Type::String),
                lent => match lent.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                    Some(item) => Type::named(&format!("Vec<{item}>")),
                    None => Type::named(lent),
                },
            };
            let kind = kind
                .filter(|_| is_name(name))
                .with_context(|| unknown(&format!("`{name}`"), written))?;
            Ok(Parameter { name: name.clone(), kind, lending })
        };
        let parameters = declared.parameters.iter().map(parameter).collect::<Result<_>>()?;
        let result = declared.result.as_ref().filter(|_| name != "new");
        let result = result.map(|it| Type::named(it).with_context(|| unknown("its result", it)));
        Ok(Method { name: name.into(), parameters, result: result.transpose()? })
    }

    fn parse(text: &str) -> Result<Self> {
        let code = format!("fn {text} {{}}");
        let outline = code::outline(&code).ok();
        let declared = outline.as_ref().and_then(|outline| outline.functions.first());
        Method::of(declared.with_context(|| format!("`{text}` is not a signature"))?)
    }

    /// The first argument that it may change.
    pub fn changed(&self) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.lending == "&mut ")
    }

    pub fn names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.trim_start_matches("r#")).collect()
    }

    /// The values, if they suit its arguments.
    fn take(&self, split: Split<'_>) -> Result<Vec<Value>, String> {
        let take = |(at, one): (usize, &Parameter)| split.argument(at, &one.name, &one.kind);
        self.parameters.iter().enumerate().map(take).collect()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters =
            self.parameters.iter().map(|it| format!("{}: {}{}", it.name, it.lending, it.kind));
        write!(f, "{}({})", self.name, Vec::from_iter(parameters).join(", "))?;
        self.result.iter().try_for_each(|result| write!(f, " -> {result}"))
    }
}

/// After a signature, where the function returns the length of what it keeps.
const KEPT: &str = ", kept";

impl Signature {
    /// `None` unless the problem is a function.
    pub fn of(settings: &Settings) -> Result<Option<Self>> {
        let Some(whole) = &settings.function else { return Ok(None) };
        let text = whole.trim_end_matches(KEPT);
        let path = text.split_once("::").filter(|(owner, _)| !owner.contains('('));
        let methods =
            settings.methods.as_ref().map(|all| all.iter().map(|it| Method::parse(it)).collect());
        let signature = Signature {
            owner: path.map(|(owner, _)| owner.into()),
            entry: Method::parse(path.map_or(text, |(_, rest)| rest)).context("bad `function`")?,
            methods: Option::<Result<_>>::transpose(methods).context("bad `methods`")?,
            is_kept: whole.ends_with(KEPT),
        };
        if signature.methods.as_ref().is_some_and(Vec::is_empty)
            || signature.is_kept && signature.entry.changed().is_none()
        {
            bail!("bad `function`: a class needs `methods`, and `kept` a `&mut` argument");
        }
        Ok(Some(signature))
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings {
            function: Some(format!(
                "{}{}{}",
                self.prefix(),
                self.entry,
                if self.is_kept { KEPT } else { "" }
            )),
            methods: self.methods.as_ref().map(|all| all.iter().map(Method::to_string).collect()),
            ..Settings::default()
        }
    }

    /// What stands before the name of a function in a call.
    pub(crate) fn prefix(&self) -> String {
        self.owner.as_ref().map_or(String::new(), |owner| format!("{owner}::"))
    }

    /// Whether it has the form of LeetCode's starters.
    pub(crate) fn is_leetcodes(&self) -> bool {
        self.owner.is_some()
    }

    /// The type of the last value that the driver prints.
    pub(crate) fn printed(&self) -> Type {
        let changed = self.entry.changed().map(|parameter| parameter.kind.clone());
        let own = self.entry.result.clone().filter(|_| !self.is_kept).or(changed);
        own.filter(|_| self.methods.is_none()).unwrap_or(Type::Vec(Type::Any.into()))
    }

    /// The type of the answer; or for a class, of each result.
    pub(crate) fn answers(&self) -> Vec<Type> {
        match &self.methods {
            Some(methods) => methods.iter().filter_map(|method| method.result.clone()).collect(),
            None => vec![self.printed()],
        }
    }

    /// Whether the two could be one problem's, whatever they call their arguments or how they take them.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let marks = |it: &Self| (it.prefix(), it.entry.name.clone(), it.entry.parameters.len());
        marks(self) == marks(other)
    }

    /// An input as it is stored: a value a line.
    pub(crate) fn input(&self, text: &str) -> Result<String, String> {
        let mut split = page::split(text);
        let Some(methods) = &self.methods else {
            split.arrange(&self.entry.names())?;
            return Ok(self.entry.take(split)?.iter().map(|value| format!("{value}\n")).collect());
        };
        let (mut names, mut lists) = (Vec::new(), Vec::new());
        for (at, (name, arguments)) in split.calls()?.enumerate() {
            let named = methods.iter().find(|method| folded(&method.name) == folded(&name));
            let method = if at == 0 { Some(&self.entry) } else { named };
            let values = method
                .ok_or("the class has no such method".into())
                .and_then(|method| method.take(Split::of_call(arguments, &method.names())?));
            lists.push(values.map_err(|why| format!("call {}, {name:?}: {why}", at + 1))?);
            names.push(name);
        }
        Ok(format!("{}\n{}\n", Value::from(names), Value::from(lists)))
    }

    /// An answer as it is stored, from the text that it starts.
    pub(crate) fn answer(&self, text: &str) -> Result<String, String> {
        let text = page::as_json(text.trim_start().trim_start_matches("Output:").into());
        let line = text.trim_start().lines().next().unwrap_or_default();
        let prose =
            || format!("its output is not a value: {}", text::window(line.as_bytes(), 0, 60));
        let has_items = self.is_kept && shows_list(&text);
        let (length, text) = match has_items {
            true => kept(&text).ok_or_else(prose)?,
            false => (None, text.to_string()),
        };
        let (mut value, rest) = page::first_value::<Value>(&text).map_err(|_| prose())?;
        let remark = rest
            .lines()
            .next()
            .unwrap_or_default()
            .trim()
            .trim_start_matches(['.', ';', ',', '。']);
        if !remark.is_empty()
            && !["Expl", "解释", "//", "(", "（", "or ", "或"]
                .iter()
                .any(|it| remark.starts_with(it))
        {
            return Err(prose());
        }
        if let Some((length, items)) = length.zip(value.as_array_mut()) {
            items.truncate(length);
        }
        let length = length.or(value.as_array().map(Vec::len)).filter(|_| has_items);
        let length_alone = self.entry.result.clone().filter(|_| self.is_kept && !has_items);
        let kind = length_alone.unwrap_or_else(|| self.printed());
        kind.check(&value).map_err(|why| format!("its output is no `{kind}`: {why}"))?;
        trim_trees(&kind, &mut value);
        Ok(format!("{}{value}\n", length.map_or(String::new(), |length| format!("{length}\n"))))
    }
}

/// Whether an answer gives a list, and not only in its explanation.
pub(super) fn shows_list(answer: &str) -> bool {
    let mut lines = answer.trim_start().lines();
    let first =
        lines.next().unwrap_or_default().split("Expl").flat_map(|it| it.split("解释")).next();
    first.is_some_and(|it| it.contains('['))
        || lines.next().is_some_and(|it| it.trim_start().starts_with('['))
}

/// The length and the list of `2, nums = [1,2,_]`, with `null` for each blank. A pane has only the list.
fn kept(text: &str) -> Option<(Option<usize>, String)> {
    let found = Regex::new(r"(?s)\A[^\d\[]*(\d+)?[^\[]*(\[.*)").ok()?.captures(text)?;
    let pieces = Regex::new(r#""(\\.|[^"\\])*"|_"#).ok()?;
    let list = pieces.replace_all(&found[2], |piece: &regex_lite::Captures<'_>| {
        String::from(if &piece[0] == "_" { "null" } else { &piece[0] })
    });
    Some((found.get(1).and_then(|length| length.as_str().parse().ok()), list.into()))
}

/// A page may end a tree in nulls, where the driver prints none.
fn trim_trees(kind: &Type, value: &mut Value) {
    match (kind, value) {
        (Type::Tree, Value::Array(nodes)) => while nodes.pop_if(|node| node.is_null()).is_some() {},
        (Type::Vec(kind), Value::Array(items)) => {
            items.iter_mut().for_each(|it| trim_trees(kind, it))
        }
        _ => {}
    }
}
