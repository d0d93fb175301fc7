//! Finding a compiler of the judge's version, and the warnings for when there is none.

use crate::compiler::diagnostics::Diagnostic;
use crate::compiler::rustc::Rustc;
use crate::graph::crates::{self, Crate, Role};
use crate::graph::judge::Judge;
use anyhow::{ensure, Context, Result};
use contest_judge::build::Builder;
use contest_judge::problem::judges::minor_version as minor;
use contest_judge::problem::Problem;
use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// In place of [`unchecked`], where the judge's compiler is here already and cannot do the work.
pub const UNUSABLE: &str =
    "not checked that it compiles on the judge's compiler, which cannot build the judge's crates here";

/// `1.95.0`.
pub fn version(rustc: &Path) -> Result<String> {
    let said = Command::new(rustc).arg("--version").output();
    let said = said.with_context(|| format!("cannot run {}", rustc.display()))?.stdout;
    let said = String::from_utf8_lossy(&said);
    let version = said.strip_prefix("rustc ").and_then(|rest| rest.split_whitespace().next());
    Ok(version.with_context(|| format!("{} is not a Rust compiler", rustc.display()))?.into())
}

/// The compiler that the profile names by its path, or that rustup has of its version.
pub fn of_judge(judge: &Judge, root: &Path, usual: &str) -> Result<Option<PathBuf>> {
    let Some(wanted) = &judge.rustc else { return Ok(None) };
    let Some(release) = minor(wanted) else {
        let path = if Path::new(wanted).components().count() > 1 {
            root.join(wanted)
        } else {
            wanted.into()
        };
        ensure!(
            version(&path).is_ok(),
            "the judge `{}` names the compiler {wanted}, which cannot be run",
            judge.name
        );
        return Ok(Some(path));
    };
    if minor(usual) == Some(release) {
        return Ok(None);
    }
    // Asking for a toolchain by its name would make rustup download it.
    let Ok(listed) = Command::new("rustup").args(["toolchain", "list", "--verbose"]).output()
    else {
        return Ok(None);
    };
    let folder = |line: &str| {
        let (name, rest) = line.split_once(char::is_whitespace)?;
        let path = rest
            .trim_start()
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .map_or(rest, |(_, path)| path);
        minor(name).is_none_or(|other| other == release).then(|| PathBuf::from(path.trim()))
    };
    let listed = String::from_utf8_lossy(&listed.stdout);
    let mut compilers = listed
        .lines()
        .filter_map(folder)
        .map(|folder| folder.join("bin/rustc").with_extension(EXE_EXTENSION));
    // A nightly of that number takes what the release does not.
    Ok(compilers.find(|path| {
        version(path).is_ok_and(|found| minor(&found) == Some(release) && !found.contains('-'))
    }))
}

/// The arguments that give rustc the crates that the judge has.
pub fn externs(crates: &[Crate]) -> Vec<OsString> {
    let (mut args, mut folders) = (Vec::new(), BTreeSet::new());
    for (krate, file) in
        crates[1..].iter().flat_map(|krate| krate.compiled.iter().map(move |file| (krate, file)))
    {
        // With a `--target`, procedural macros are built in another folder than the rest.
        folders.extend(
            file.parent().into_iter().flat_map(|folder| [folder.into(), folder.join("deps")]),
        );
        if krate.role == Role::Provided {
            args.extend([
                "--extern".into(),
                OsString::from_iter([format!("{}=", krate.name).into(), OsString::from(file)]),
            ]);
        }
    }
    for folder in folders.into_iter().filter(|_| !args.is_empty()).collect::<Vec<PathBuf>>() {
        args.extend([
            "-L".into(),
            OsString::from_iter([OsString::from("dependency="), folder.into()]),
        ]);
    }
    // Cargo builds for a target in a folder of its name, and otherwise in the builder's own.
    let target =
        crates[0].compiled.iter().filter_map(|file| file.ancestors().nth(2)?.file_name()?.to_str());
    let target = target
        .filter(|name| name.contains('-') && !args.is_empty())
        .map(|name| format!("--target={name}").into());
    args.extend(target.collect::<Vec<_>>());
    args
}

/// A compiler reads only its own libraries, so the judge's crates are built again.
pub fn other(
    path: &Path,
    usual: &Rustc,
    problem: &Problem,
    judge: &Judge,
    builder: Builder,
) -> Result<Rustc> {
    let path = if path.components().count() > 1 { std::path::absolute(path)? } else { path.into() };
    let rustc = Rustc { version: version(&path)?, path: path.clone(), ..usual.clone() };
    if usual.externs.is_empty() {
        return Ok(rustc);
    }
    // A newer Cargo may pass flags that this compiler does not know.
    let cargo = Some(path.with_file_name("cargo").with_extension(EXE_EXTENSION))
        .filter(|cargo| cargo.is_file());
    let mut build = builder
        .prepare(problem, &problem.binary()?.target, &path.to_string_lossy())?
        .with_cargo(cargo.as_deref());
    build.command.env("RUSTC", &path);
    Ok(Rustc { externs: externs(&crates::from_build(&build.run()?.1, judge)?), ..rustc })
}

/// The judge's version, if it is older than `rustc`.
fn older<'a>(judge: &'a Judge, rustc: &Rustc) -> Option<&'a str> {
    let is_older = |theirs: &&str| minor(theirs).is_some_and(|it| Some(it) < minor(&rustc.version));
    judge.rustc.as_deref().filter(is_older)
}

/// What a build with `rustc` does not show, if the judge's is older.
pub fn unchecked(judge: &Judge, rustc: &Rustc) -> Option<String> {
    let theirs = older(judge, rustc)?;
    Some(format!(
        "not checked that it compiles on the judge's {theirs}: \
         run `rustup toolchain install {theirs}` and bundle again"
    ))
}

/// A warning for each call that the judge's standard library lacks, where `rustc` is newer.
/// `place` says where a byte of `text` came from.
pub fn too_new(
    text: &str,
    judge: &Judge,
    rustc: &Rustc,
    place: impl Fn(usize) -> String,
) -> Vec<String> {
    let Some(theirs) = older(judge, rustc) else { return Vec::new() };
    let Ok(report) = rustc.clippy_for(theirs, text, judge.edition) else {
        return vec![format!(
            "clippy is missing, so no call was checked against the judge's Rust {theirs}"
        )];
    };
    let found =
        report.diagnostics.iter().filter(|found| found.code() == "clippy::incompatible_msrv");
    let warning = |found: &Diagnostic| {
        let bytes = found.place()?;
        let call = text.get(bytes.clone())?.split('(').next()?;
        let since = found.message.rsplit('`').nth(1)?;
        Some(format!(
            "`{call}` needs Rust {since}, and the judge has {theirs}: {}",
            place(bytes.start)
        ))
    };
    let mut warnings: Vec<_> = found.filter_map(warning).collect();
    warnings.dedup();
    warnings
}
