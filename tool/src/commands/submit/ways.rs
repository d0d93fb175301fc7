//! The three ways to hand a bundle over.

use super::address::Address;
use super::extension::{self, Extension};
use crate::commands::bundle::Written;
use crate::terminal::{self, DIM, GREEN};
use crate::{clipboard, launch};
use anyhow::{ensure, Context, Result};
use contest_judge::problem::workspace::Binary;
use contest_judge::{files, text};
use serde_json::json;

#[derive(PartialEq)]
pub enum Way {
    Command,
    Extension,
    /// The user has yet to paste it.
    Clipboard,
}

/// Takes the first way that applies. `extension` is called only if that could take this bundle.
pub fn hand_over(
    binary: &Binary,
    bundle: &Written,
    extension: impl FnOnce() -> Extension,
) -> Result<Way> {
    let settings = binary.settings()?;
    let title = settings.title.unwrap_or_default();
    let address = settings.url.as_deref().and_then(|url| Address::read(url, &title));
    let (way, how) = if let Some(line) = &bundle.judge.submit {
        (Way::Command, by_command(line, binary, bundle, address.as_ref())?)
    } else if address.as_ref().map_or(Ok(false), |it| by_extension(it, bundle, extension))? {
        (Way::Extension, "to CPH Submit; the verdict is on the judge's page".into())
    } else {
        (Way::Clipboard, by_clipboard(bundle, address.as_ref())?)
    };
    terminal::print(format_args!(
        "{GREEN}handed over{GREEN:#} {} {}",
        binary.name,
        text::safe(&how)
    ));
    Ok(way)
}

fn by_command(
    line: &str,
    binary: &Binary,
    bundle: &Written,
    address: Option<&Address>,
) -> Result<String> {
    let setting = format!("`submit` of the judge `{}`", bundle.judge.name);
    ensure!(
        address.is_some() || !line.contains("{url}") && !line.contains("{id}"),
        "{setting} needs the problem's address, and {} has no `url` that starts with http:// or https://",
        files::show(&binary.package.manifest_path)
    );
    let (url, id) = address.map(|it| (it.url(), it.id())).unwrap_or_default();
    let values = [("{file}", &*bundle.file.to_string_lossy()), ("{url}", url), ("{id}", id)];
    let mut command = launch::command(line, &values, &binary.home.root)
        .with_context(|| format!("bad {setting}"))?;
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| launch::cannot_run(&command))?;
    // It may have submitted all the same, so no other way is tried.
    ensure!(
        status.success(),
        "`{program}` failed ({status}); look at the judge's page before you submit again"
    );
    Ok(format!("to `{program}`"))
}

fn by_extension(
    address: &Address,
    bundle: &Written,
    extension: impl FnOnce() -> Extension,
) -> Result<bool> {
    let Some((url, language)) = address.for_extension().zip(extension::language(bundle.edition))
    else {
        return Ok(false);
    };
    let extension = extension();
    let Some(due) = extension.due() else { return Ok(false) };
    terminal::tell(format_args!("{DIM}waiting for CPH Submit to ask for it{DIM:#}"));
    let reply = json!({
        "empty": false, "problemName": address.short_name(), "url": url,
        "sourceCode": bundle.text, "languageId": language,
    });
    extension.offer(&reply, due)
}

fn by_clipboard(bundle: &Written, address: Option<&Address>) -> Result<String> {
    let page = address.map(Address::submit_page);
    let place = page.as_deref().unwrap_or("the judge's site");
    let version = bundle.judge.rustc.as_ref().filter(|rustc| rustc.starts_with("1."));
    let version = version.map_or(String::new(), |version| format!(" (rustc {version})"));
    let language = format!("choose Rust {}{version}", bundle.edition);
    // With the page open, the user would paste whatever the clipboard held before.
    let copied = clipboard::copy(&bundle.text).with_context(|| {
        format!("submit {} yourself at {place}, and {language}", files::show(&bundle.file))
    })?;
    match page.as_deref().map(launch::browse) {
        Some(Ok(())) => {}
        Some(Err(error)) => terminal::warn(format_args!("{error:#}; BROWSER names your browser")),
        None => terminal::note("the problem has no http or https address, so no page is opened"),
    }
    Ok(format!(
        "to you, and it is NOT submitted yet\npaste it at {place}, and {language}; it was {copied}"
    ))
}
