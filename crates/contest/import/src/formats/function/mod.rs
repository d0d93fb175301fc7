//! A problem that is a function, from a paste of its page and its starter code.
//!
//! [`paste`] tells the two apart, [`code`] outlines the Rust, [`choice`] finds the [`Signature`] that the
//! site calls, and [`page`] the examples.

mod choice;
mod code;
mod page;
mod paste;
pub(crate) mod signature;

pub use signature::Signature;

use super::{Import, Sample};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::rules::Rule;
use contest_judge::problem::settings::Settings;
use contest_judge::problem::Function;
use contest_judge::text;

/// A page and a long solution are a tenth of this.
pub const MAX_BYTES: usize = 256 << 10;

pub(crate) fn read(paste: &[u8]) -> Result<Import> {
    ensure!(paste.len() <= MAX_BYTES, "a paste may have {} KB", MAX_BYTES >> 10);
    let paste = String::from_utf8(text::decode(paste).into()).context("it is not text")?;
    let paste = paste.replace("\r\n", "\n").replace('\u{a0}', " ").replace('\u{200b}', "");
    let (code, page) = paste::separate(&paste)?;
    ensure!(
        code::tokens(&code).any(|token| token.text == "fn"),
        "it is not Competitive Companion's JSON, and has no Rust function. A paste needs the starter \
         code as well as the page; `contest sample` takes examples alone"
    );
    let outline = code::outline(&code)?;
    let examples = page::examples(&page);
    let signature = choice::signature(&outline, &examples, &page)?;

    let (mut import, mut misfits) = (Import::default(), Vec::new());
    for (number, example) in (1..).zip(&examples) {
        let input = signature.input(&example.input).inspect_err(|why| misfits.push(why.clone()));
        match input.and_then(|input| Ok((input, signature.answer(&example.output)?))) {
            Ok((input, answer)) => import.samples.push(Sample {
                name: format!("example-{number}"),
                input: input.into(),
                answer: Some(answer.into()),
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
        import.notes.push("the paste has no example; `contest sample` adds one".into());
    }
    let (number, title) = page::title(&page).unzip();
    let is_unordered = signature.gives_list() && page::allows_any_order(&page);
    import.settings = Settings {
        title,
        url: page::url(&page),
        compare: is_unordered.then_some(Rule::AnyOrder),
        many_answers: page::allows_many_answers(&page).then_some(true),
        ..signature.settings()
    };
    import.label = number.map(|number| format!("lc-{number}"));
    let code = outline.with_bodies();
    import.code = Some(Function::without_last_doc(&code).unwrap_or(code));
    Ok(import)
}

/// An input and an answer as a function's samples are stored, from either that form or the page's.
pub fn sample(signature: &Signature, input: &str, answer: &str) -> Result<(String, String)> {
    let input = signature.input(input).map_err(anyhow::Error::msg)?;
    Ok((input, signature.answer(answer).map_err(anyhow::Error::msg)?))
}

/// The input and the output of each example in a piece of a page.
pub fn examples(text: &str) -> Vec<(String, String)> {
    let examples = page::examples(&text.replace('\u{a0}', " "));
    examples.into_iter().map(|example| (example.input, example.output)).collect()
}

fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}

#[cfg(test)]
mod tests;
