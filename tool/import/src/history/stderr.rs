//! Up to format 4, an import made stderr count as output for every Kattis package.

use crate::formats::packages::{kattis, tree};
use crate::formats::{yaml, Origin};
use crate::template::{binary_among_others, Package};
use crate::write::layout;
use crate::write::record::{self, Record};
use anyhow::Result;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, Note};

const KEY: &str = "stderr-is-output";

fn record(binary: &Binary) -> Result<Record> {
    record::read(&binary.folder().join(record::file_name(binary_among_others(binary))))
}

/// Whether an import wrote the setting for a package whose format does not say so.
pub fn is_miscounted(binary: &Binary) -> bool {
    let check = || {
        let settings = binary.settings().ok().filter(|it| it.stderr_is_output == Some(true))?;
        let record = record(binary).ok()?;
        record.get(&Origin::Package)?.settings.get(KEY).filter(|wrote| **wrote == true)?;
        let path = binary.folder().join(settings.package?).join("problem.yaml");
        let problem = yaml::parse("problem.yaml", &tree::description(&path, 1 << 20).ok()?).ok()?;
        Some(!kattis::counts_stderr(&problem))
    };
    check() == Some(true)
}

pub fn uncount(workspace: &Workspace, binary: &Binary) -> Result<Note> {
    let (mut package, mut record) = (Package::of(binary)?, record(binary)?);
    package.set([(KEY, None)])?;
    record.values_mut().for_each(|written| drop(written.settings.remove(KEY)));
    let plan = layout::Plan { record: Some(record), ..Default::default() };
    layout::extend(workspace, binary, &package, &plan)?;
    let manifest = files::show(&binary.package.manifest_path);
    Ok(format!("{manifest} no longer has `{KEY}`, which its package's format does not say").into())
}
