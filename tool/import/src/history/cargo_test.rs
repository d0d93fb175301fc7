//! Up to format 4, `cargo test -p NAME` ran nothing, and passed.

use crate::template::manifest::{read_toml, target_named};
use crate::template::sample_test;
use crate::write::change;
use anyhow::{Context, Result};
use contest_judge::problem::metadata::Kind;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::{files, text, Note};

/// One problem of each package that is still so.
pub fn behind(workspace: &Workspace) -> Vec<&Binary> {
    let mut behind: Vec<_> = match sample_test::home(workspace) {
        Some(_) => workspace.problems().filter(|it| !sample_test::is_in(&it.package)).collect(),
        // With no sample test to run a solution's own tests, the built-in template's `test = false` hid them.
        None => {
            let is_ours = |it: &&Binary| it.package.metadata["contest"].is_object();
            workspace.problems().filter(is_ours).filter(|it| it.has_skipped_tests()).collect()
        }
    };
    behind.dedup_by_key(|problem| &problem.package.id);
    behind
}

pub fn bring_up(workspace: &Workspace) -> Result<Option<Note>> {
    let (behind, home) = (behind(workspace), sample_test::home(workspace));
    if behind.is_empty() {
        return Ok(None);
    }
    let rewrite = |problem: &Binary| {
        let mut manifest = read_toml(&problem.package.manifest_path)?;
        match home {
            Some(home) => {
                sample_test::add(&mut manifest, &problem.package.name, problem.folder(), home)?
            }
            None => {
                let own = target_named(&mut manifest, Kind::Binary, &problem.target.name)?;
                own.map(|own| own.remove("test"));
            }
        }
        anyhow::Ok(manifest)
    };
    change::alter(&workspace.home, |change| {
        behind.iter().try_for_each(|problem| {
            let path = &problem.package.manifest_path;
            change.write_toml(path, &rewrite(problem).with_context(|| files::show(path))?)
        })
    })?;
    let count = text::count(behind.len(), "manifest");
    Ok(Some(format!("updated {count}, so that `cargo test -p NAME` tests that problem").into()))
}
