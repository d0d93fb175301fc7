//! Keeping a function's driver and its settings in step with `solution.rs`, the one file that the user
//! edits. The settings hold the signature that the driver was written for.

use crate::formats::function::{self, Example, Signature};
use crate::template::function::essence;
use crate::template::{manifest, Package};
use anyhow::Result;
use contest_judge::problem::workspace::Binary;
use contest_judge::problem::{cases, Function};
use contest_judge::{files, text};
use std::path::Path;
use std::sync::Arc;

/// The start of a sample shows its arguments, its calls and the form of its answer.
const SAMPLE_BYTES: u64 = 16 << 10;

/// `examples` are about to become samples. Returns a warning if the driver could not follow.
pub fn follow(binary: &mut Binary, examples: &[Example]) -> Result<Option<String>> {
    let Some(known) = Signature::of(&binary.settings()?)? else { return Ok(None) };
    let (source, path) = (Function::source(binary), binary.target.src_path.clone());
    let (Ok(code), Ok(main)) = (files::read_text(&source), files::read_text(&path)) else {
        return Ok(None);
    };
    let is_ours = known.is_driver(&main);
    let signature = match function::revise(&known, &code, &[examples, &samples(binary)].concat()) {
        Ok(signature) => signature,
        Err(why) => return Ok(is_ours.then(|| format!("{}: {why:#}", files::show(&source)))),
    };
    let driver = signature.as_ref().unwrap_or(&known).driver();
    if is_ours && essence(&driver) != essence(&main) {
        files::replace(&path, driver.as_bytes())?;
    }
    let Some(signature) = signature.filter(|it| *it != known) else { return Ok(None) };
    store(binary, &signature)?;
    let is_behind = !is_ours && !signature.is_driver(&main) && known.driver() != driver;
    Ok(is_behind.then(|| {
        format!(
            "the signature has changed; {} has changes of yours, so it is left alone",
            files::show(&path)
        )
    }))
}

fn samples(binary: &Binary) -> Vec<Example> {
    let start = |path: &Path| {
        let bytes = files::read_start(path, SAMPLE_BYTES).ok()?;
        Some(String::from_utf8_lossy(&text::decode(&bytes)).into_owned())
    };
    let example = |case: cases::Case| {
        Some(Example { input: start(&case.input)?, output: case.answer.as_deref().and_then(start) })
    };
    let cases = cases::list_if_any(&binary.samples).into_iter().flat_map(|listing| listing.cases);
    cases.filter_map(example).collect()
}

/// In the manifest, and in what `binary` has read of it.
fn store(binary: &mut Binary, signature: &Signature) -> Result<()> {
    let (mut package, settings) = (Package::of(binary)?, signature.settings());
    package.set([
        ("function", settings.function.map(Into::into)),
        ("methods", settings.methods.map(Into::into)),
    ])?;
    let path = &binary.package.manifest_path;
    files::replace(
        path,
        manifest::text_like(&files::read_text(path)?, &package.manifest).as_bytes(),
    )?;
    let stored: serde_json::Value = toml_edit::de::from_document(package.manifest)?;
    Arc::make_mut(&mut binary.package).metadata = stored["package"]["metadata"].clone();
    Ok(())
}
