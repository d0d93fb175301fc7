//! A problem that is a function, from a paste of its page and its starter code.
//!
//! [`paste`] tells the two apart, [`code`] outlines the Rust, [`choice`] finds the [`Signature`] that the
//! site calls, [`page`] the examples, and [`statement`] which answers are allowed.

mod choice;
mod code;
mod page;
mod paste;
pub(crate) mod signature;
mod statement;
mod types;

pub use page::Example;
pub use signature::Signature;

use super::{Import, Sample};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::settings::Settings;
use contest_judge::problem::Function;
use contest_judge::text;
use contest_judge::TOOL;

/// A page and a long solution are a tenth of this.
pub const MAX_BYTES: usize = 256 << 10;

pub(crate) fn read(paste: &[u8]) -> Result<Import> {
    ensure!(paste.len() <= MAX_BYTES, "a paste may have {} KB", MAX_BYTES >> 10);
    let paste = String::from_utf8(text::decode(paste).into()).context("it is not text")?;
    let paste = tidy(&paste);
    let (code, page) = paste::separate(&paste)?;
    ensure!(
        code::tokens(&code).any(|token| token.text == "fn"),
        "it is not Competitive Companion's JSON, and has no Rust function. A paste needs the starter \
         code as well as the page; `{TOOL} sample` takes examples alone"
    );
    let outline = code::outline(&code)?;
    let examples = page::examples(&page);
    let signature = choice::signature(&outline, &examples, &page, None)?;

    let (mut import, mut misfits) = (Import::default(), Vec::new());
    for (number, example) in (1..).zip(&examples) {
        let input = signature.input(&example.input).inspect_err(|why| misfits.push(why.clone()));
        let answer = example.output.as_ref().map(|it| signature.answer(it)).transpose();
        match input.and_then(|input| Ok((input, answer?))) {
            Ok((input, answer)) => import.samples.push(Sample {
                name: format!("example-{number}"),
                input: input.into(),
                answer: answer.map(Vec::from),
                own: None,
            }),
            Err(why) => import.notes.push(format!("example {number} is left out: {why}").into()),
        }
    }
    if let Some(why) = misfits.first().filter(|_| misfits.len() == examples.len()) {
        bail!(
            "`{}` is not supported: no example gives its arguments, so the site must make them in a way \
             of its own. In the first, {why}",
            signature.entry.name
        );
    }
    if examples.is_empty() {
        import.notes.push(format!("the paste has no example; `{TOOL} sample` adds one").into());
    }
    let own = Function::NODES.into_iter().filter(|name| outline.types.contains(name));
    import.notes.extend(own.map(|name| Function::hides(name).into()));
    let (id, title) = page::title(&page).unzip();
    let called = Settings { title, url: page::url(&page), ..signature.settings() };
    import.settings = called.or(statement::settings(&page, &signature));
    import.label = id.map(|id| format!("lc-{id}"));
    let code = outline.with_bodies();
    import.code = Some(Function::without_last_doc(&code).unwrap_or(code));
    Ok(import)
}

/// What the site calls in `code`, which had the signature `known`. `None` if the code does not show it,
/// which is left to the compiler.
pub(crate) fn revise(
    known: &Signature,
    code: &str,
    examples: &[Example],
) -> Result<Option<Signature>> {
    let Ok(outline) = code::outline(code) else { return Ok(None) };
    let may_be_called = |it: &code::Declared<'_>| {
        it.owner.is_some() || known.owner.is_none() || it.name == "solution"
    };
    if !outline.functions.iter().any(may_be_called) {
        return Ok(None);
    }
    let methods = known
        .methods
        .iter()
        .flatten()
        .map(|it| format!("\"{}\"", it.name.trim_start_matches("r#")));
    let calls = examples.iter().filter(|_| known.methods.is_some()).map(|it| it.input.clone());
    choice::signature(&outline, examples, &String::from_iter(methods.chain(calls)), Some(known))
        .map(Some)
}

/// An input and an answer as a function's samples are stored, from either that form or the page's.
pub fn sample(signature: &Signature, example: &Example) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let input = signature.input(&example.input).map_err(anyhow::Error::msg)?;
    let answer = example.output.as_ref().map(|it| signature.answer(it)).transpose();
    Ok((input.into(), answer.map_err(anyhow::Error::msg)?.map(Vec::from)))
}

/// The examples in a piece of a page, or in the pane of a failed case.
pub fn examples(text: &str) -> Vec<Example> {
    page::examples(&tidy(text))
}

/// Without what a browser or a system adds to copied text.
fn tidy(paste: &str) -> String {
    paste.replace("\r\n", "\n").replace('\u{a0}', " ").replace('\u{200b}', "")
}

fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}

#[cfg(test)]
mod tests;
