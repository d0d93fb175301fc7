//! Adding a problem to a workspace, or adding to one that is there.

use crate::packages::{self, tree};
use crate::samples::{self, Import};
use crate::template::{Package, Template};
use crate::{archive, cargo_compete, companion, layout, load, names, package};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::judges::{sites, Judge};
use contest_judge::settings::{Overrides, Settings};
use contest_judge::workspace::{Problem, Role, Workspace};
use contest_judge::{files, process, Note, Remedy};
use std::path::{Path, PathBuf};

/// What the user asks for, beyond what is imported.
#[derive(Default)]
pub struct Request {
    pub name: Option<String>,
    pub judge: Option<String>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub helpers: Vec<Role>,
}

/// What was done.
pub struct Added {
    pub name: String,
    pub source: PathBuf,
    pub is_new: bool,
    /// How many samples were added. `None` if only helpers were asked for.
    pub samples: Option<usize>,
    /// The helpers' files that the user is to fill in.
    pub helpers: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

pub fn read(path: &Path) -> Result<Import> {
    let import = match packages::read(path)? {
        Some(pack) => package::import(pack),
        _ if path.is_dir() => archive::folder(path),
        _ if tree::is_zip(path)? => archive::zip(path),
        _ => companion::parse(&files::read_start(path, companion::MAX_BYTES as u64 + 1)?),
    };
    import.with_context(|| format!("cannot import {}", files::show(path)))
}

/// Makes the problem in the workspace around `folder`, or adds to it if it is there.
pub fn add(folder: &Path, import: Option<Import>, request: &Request) -> Result<Added> {
    let adds_something = import.is_some() || !request.helpers.is_empty();
    let mut import = import.unwrap_or_default();
    let settings = &mut import.settings;
    settings.time_limit = request.time_limit.or(settings.time_limit);
    settings.memory_limit = request.memory_limit.or(settings.memory_limit);
    settings.judge = request.judge.clone().or(settings.judge.take());
    settings.limits(&Overrides::default())?;

    let found = load::workspace(folder);
    let is_competes =
        found.iter().flat_map(Workspace::problems).any(|problem| problem.outside.alias.is_some())
            || cargo_compete::config_above(folder).is_some();
    let known = found
        .as_ref()
        .ok()
        .zip(request.name.as_ref())
        .and_then(|(all, name)| all.problem(Some(name)).ok());
    ensure!(
        !is_competes || known.is_some(),
        Remedy::Addition.of("this is a cargo-compete repository: make problems with `cargo compete new` or `cargo compete add`")
    );
    let (workspace, _turn) = layout::take_turn(&found?, folder)?;
    Judge::choose(request.judge.as_deref(), None, &workspace.home.settings)?;
    let name = match &request.name {
        Some(name) => known.filter(|_| is_competes).map_or(name.clone(), |problem| problem.name),
        None => names::choose(&workspace, &import)?,
    };
    let exists = workspace.names().contains(&name);
    ensure!(!exists || adds_something, Remedy::Addition.of(format!("`{name}` exists already")));
    process::uninterrupted(|| match exists {
        true => extend(&workspace, &workspace.problem(Some(&name))?, &mut import, &request.helpers),
        false => create(&workspace, &name, &mut import, &request.helpers),
    })
}

fn create(
    workspace: &Workspace,
    name: &str,
    import: &mut Import,
    helpers: &[Role],
) -> Result<Added> {
    names::check(workspace, name)?;
    if import.settings.url.is_none() && import.settings.judge.is_none() {
        import.settings.judge = sites::judge_by_name(name).map(String::from);
    }
    let template = Template::of(workspace, name, &import.settings)?;
    let mut package = template.problem()?;
    import.pack.as_ref().map(|pack| package.take_in(pack, &import.settings)).transpose()?;
    template.add_helpers(&mut package, helpers)?;
    let additions = samples::additions(&workspace.samples(name), import)?;
    let Settings { input_file, output_file, .. } = &import.settings;
    let named = [("read its input from", input_file), ("write its answer to", output_file)];
    let named = named.into_iter().filter_map(|(what, file)| {
        Some(
            format!("as on the judge, the solution must {what} the file `{}`", file.as_ref()?)
                .into(),
        )
    });
    let folder = layout::create(workspace, name, &package, &additions.files)?;
    Ok(Added {
        name: name.into(),
        source: folder.join("src/main.rs"),
        is_new: true,
        samples: Some(additions.cases),
        helpers: helper_files(&folder, &package, helpers),
        notes: [import.notes.clone(), named.collect(), additions.notes].concat(),
    })
}

/// Adds what an existing problem lacks, and changes nothing that it has.
fn extend(
    workspace: &Workspace,
    problem: &Problem,
    import: &mut Import,
    helpers: &[Role],
) -> Result<Added> {
    let (name, own) = (&problem.name, problem.settings()?);
    if let (Some(theirs), Some(ours)) = (&import.settings.url, &own.url) {
        if sites::are_different_problems(theirs, ours) {
            bail!("`{name}` is another problem, {ours}; give this one a name of its own");
        }
    }
    let (had, lacking): (Vec<Role>, Vec<Role>) = helpers.iter().partition(|&&role| match role {
        Role::Checker => own.checker.is_some(),
        Role::Interactor => own.interactor.is_some(),
        _ => problem.helper(role).is_some(),
    });
    let mut package = None;
    let has_files = |folder: &&String| {
        problem.folder().join(folder).read_dir().is_ok_and(|mut files| files.next().is_some())
    };
    let kept_package = own.package.as_ref().filter(has_files);
    let pack = import.pack.as_ref().filter(|_| kept_package.is_none());
    if !lacking.is_empty() || pack.is_some() {
        let template = Template::of(workspace, name, &own)?;
        let package = package.insert(template.existing(problem)?);
        template.add_helpers(package, &lacking)?;
        pack.map(|pack| package.take_in(pack, &own)).transpose()?;
    }
    if let Some((_, folder)) = import.pack.as_ref().zip(kept_package) {
        import.notes = vec![format!(
            "its package is kept as it is; to import this one, delete the folder `{folder}` first"
        )
        .into()];
    }
    let additions = samples::additions(&problem.samples, import)?;
    layout::extend(workspace, problem, package.as_ref(), &additions.files)?;

    let mut notes = [import.notes.clone(), additions.notes].concat();
    if !had.is_empty() {
        let had: Vec<_> = had.into_iter().map(Role::noun).collect();
        notes.push(format!("{name} has {} already", had.join(" and ")).into());
    }
    let to_fill_in =
        package.map_or(Vec::new(), |package| helper_files(problem.folder(), &package, &lacking));
    let samples = (helpers.is_empty() || !import.samples.is_empty()).then_some(additions.cases);
    // What a package has just filled in needs no note.
    let own = if pack.is_some() { own.or(import.settings.clone()) } else { own };
    let (manifest, own) = (files::show(&problem.package.manifest_path), own.entries());
    for entry in import.settings.entries().into_iter().filter(|entry| !own.contains(entry)) {
        if let (key @ ("time-limit" | "memory-limit" | "judge"), given) = entry {
            let given = given.as_f64().map_or(given.to_string(), |number| number.to_string());
            let what = if key == "judge" { "judge" } else { "limit" };
            notes
                .push(format!("to use the new {what}, put `{key} = {given}` in {manifest}").into());
        }
    }
    Ok(Added {
        name: name.clone(),
        source: problem.target.src_path.clone(),
        is_new: false,
        samples,
        helpers: to_fill_in,
        notes,
    })
}

fn helper_files(folder: &Path, package: &Package, roles: &[Role]) -> Vec<PathBuf> {
    roles
        .iter()
        .map(|role| folder.join(&package.stress_folder).join(format!("{}.rs", role.word())))
        .collect()
}
