//! A problem that is a function or a design class, whose binary is a driver around the solution.

use super::settings::Settings;
use super::workspace::Binary;
use crate::{files, text};
use anyhow::Result;
use judge_function::page;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Function {
    /// The names of the input's values.
    pub arguments: Vec<String>,
    pub is_class: bool,
    /// The statement allows more than one answer.
    pub has_many_answers: bool,
}

impl Function {
    /// The driver's package.
    pub const DRIVER: &str = "judge-function";
    /// The file beside the binary's own that holds what is submitted.
    pub const SOURCE: &str = "solution.rs";

    pub(super) fn of(settings: &Settings) -> Option<Self> {
        let (_, list) = settings.function.as_ref()?.split_once('(')?;
        let names = list.split(',').filter_map(|one| Some(one.split_once(':')?.0.trim().into()));
        let is_class = settings.methods.is_some();
        Some(Function {
            arguments: if is_class {
                vec!["methods".into(), "arguments".into()]
            } else {
                names.collect()
            },
            has_many_answers: settings.many_answers == Some(true),
            is_class,
        })
    }

    pub fn source(binary: &Binary) -> PathBuf {
        binary.target.src_path.with_file_name(Self::SOURCE)
    }

    /// An input with each argument on a line, after its name. A broken one stays as it is.
    pub fn named(&self, input: &[u8]) -> Vec<u8> {
        let mut split = page::split(&String::from_utf8_lossy(&text::decode(input)));
        let names: Vec<_> = self.arguments.iter().map(String::as_str).collect();
        if split.arrange(&names).is_err() || split.values.len() < names.len() {
            return input.into();
        }
        let line = |(name, (_, value))| format!("{name} = {value}\n").into_bytes();
        names.iter().zip(split.values).flat_map(line).collect()
    }

    /// For a class, the call at this place of an input, as in `call 4, get(1)`.
    pub(crate) fn call(&self, input: &[u8], at: usize) -> Option<String> {
        let calls = page::split(&String::from_utf8_lossy(input)).calls().ok();
        let (method, arguments) = calls.filter(|_| self.is_class)?.into_iter().nth(at)?;
        let arguments = arguments.as_array().into_iter().flatten().map(|one| one.to_string());
        let call = format!("{method}({})", Vec::from_iter(arguments).join(", "));
        Some(format!("call {}, {}", at + 1, text::window(call.as_bytes(), 0, 72)))
    }

    /// A class's starter ends in a `/**` comment, which on the site documents the driver that follows.
    /// No file may end so, and `include!` has no way around that. This makes it a plain comment.
    pub fn without_last_doc(code: &str) -> Option<String> {
        let start = code.trim_end().strip_suffix("*/")?.rfind("/*")?;
        let is_doc = code[start..].starts_with("/**") && !code[start..].starts_with("/**/");
        is_doc.then(|| format!("{}/*{}", &code[..start], &code[start + 3..]))
    }

    /// Makes code that was pasted over the solution's file fit to be included.
    pub(crate) fn mend(binary: &Binary) -> Result<()> {
        let path = Self::source(binary);
        let mended = files::read_text(&path).ok().and_then(|code| Self::without_last_doc(&code));
        mended.map_or(Ok(()), |code| files::replace(&path, code.as_bytes()))
    }
}
