//! Adding a problem to the workspace, for `contest new` and `contest listen`.

mod archive;
pub mod companion;
mod layout;
mod manifest;
mod names;
mod package;
mod samples;
mod slug;
mod template;

use crate::packages::{self, cargo_compete, tree};
use crate::terminal;
use anyhow::{bail, ensure, Context, Result};
use contest_judge::judges::{sites, Judge};
use contest_judge::settings::Overrides;
use contest_judge::workspace::{Problem, Role, Workspace};
use contest_judge::{files, process, text};
pub use samples::Import;
use std::path::Path;
use template::{Package, Template};

/// What the user asks for, beyond what is imported.
#[derive(Default)]
pub struct Request {
    pub name: Option<String>,
    pub judge: Option<String>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub helpers: Vec<Role>,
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

/// Makes the problem in the workspace around the current folder, or adds to it if it is there.
pub fn add(import: Option<Import>, request: &Request) -> Result<()> {
    let adds_something = import.is_some() || !request.helpers.is_empty();
    let mut import = import.unwrap_or_default();
    let settings = &mut import.settings;
    settings.time_limit = request.time_limit.or(settings.time_limit);
    settings.memory_limit = request.memory_limit.or(settings.memory_limit);
    settings.judge = request.judge.clone().or(settings.judge.take());
    settings.limits(&Overrides::default())?;

    let found = Workspace::here();
    let is_competes =
        found.iter().flat_map(Workspace::problems).any(|problem| problem.cargo_compete().is_some())
            || cargo_compete::config_above(&std::env::current_dir()?).is_some();
    let known = found
        .as_ref()
        .ok()
        .zip(request.name.as_ref())
        .and_then(|(all, name)| all.problem(Some(name)).ok());
    ensure!(
        !is_competes || known.is_some(),
        "this is a cargo-compete repository, whose problems `cargo compete new` and `cargo compete add` make. \
         `contest new NAME` here only adds to one that exists, as with --stress"
    );
    let (workspace, _turn) = layout::take_turn(&found?)?;
    Judge::choose(request.judge.as_deref(), None, &workspace.home.settings)?;
    let name = match &request.name {
        Some(name) => known.filter(|_| is_competes).map_or(name.clone(), |problem| problem.name),
        None => names::choose(&workspace, &import)?,
    };
    let exists = workspace.names().contains(&name);
    ensure!(
        !exists || adds_something,
        "`{name}` exists already; --from, --stress, --checker and --interactor add to it"
    );
    process::uninterrupted(|| match exists {
        true => extend(&workspace, &workspace.problem(Some(&name))?, &mut import, &request.helpers),
        false => create(&workspace, &name, &mut import, &request.helpers),
    })?;
    import.notes.iter().for_each(terminal::note);
    Ok(())
}

fn create(workspace: &Workspace, name: &str, import: &mut Import, helpers: &[Role]) -> Result<()> {
    names::check(workspace, name)?;
    if import.settings.url.is_none() && import.settings.judge.is_none() {
        import.settings.judge = sites::judge_by_name(name).map(String::from);
    }
    let template = Template::of(workspace, name, import.settings.judge.as_deref())?;
    let mut package = template.problem(&import.settings)?;
    import.pack.as_ref().map(|pack| package.take_in(pack, &import.settings)).transpose()?;
    template.add_helpers(&mut package, helpers)?;
    let additions = samples::additions(&workspace.samples(name), import)?;
    let folder = layout::create(workspace, name, &package, &additions.files)?;
    let source = files::show(&folder.join("src/main.rs"));
    terminal::print(format_args!("{name}: {source}, {}", text::count(additions.cases, "sample")));
    point_at_helpers(&folder, &package, helpers);
    import.notes.extend(additions.notes);
    Ok(())
}

/// Adds what an existing problem lacks, and changes nothing that it has.
fn extend(
    workspace: &Workspace,
    problem: &Problem,
    import: &mut Import,
    helpers: &[Role],
) -> Result<()> {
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
    let pack = import.pack.as_ref().filter(|_| own.package.is_none());
    if !lacking.is_empty() || pack.is_some() {
        let template = Template::of(workspace, name, own.judge.as_deref())?;
        let package = package.insert(template.existing(problem)?);
        template.add_helpers(package, &lacking)?;
        pack.map(|pack| package.take_in(pack, &own)).transpose()?;
    }
    if let Some((_, folder)) = import.pack.as_ref().zip(own.package.as_ref()) {
        import.notes = vec![format!("its package is kept as it is; to take this one, delete `{folder}` and the `package` key first")];
    }
    let additions = samples::additions(&problem.samples, import)?;
    layout::extend(workspace, problem, package.as_ref(), &additions.files)?;

    if !had.is_empty() {
        let had: Vec<_> = had.into_iter().map(Role::noun).collect();
        terminal::note(format_args!("{name} has {} already", had.join(" and ")));
    }
    package.inspect(|package| point_at_helpers(problem.folder(), package, &lacking));
    if helpers.is_empty() || !import.samples.is_empty() {
        let (source, added) =
            (files::show(&problem.target.src_path), text::count(additions.cases, "sample"));
        terminal::print(format_args!("{name}: {source} is kept as it is, {added} added"));
    }
    import.notes.extend(additions.notes);
    // What a package has just filled in needs no note.
    let own = if pack.is_some() { own.or(import.settings.clone()) } else { own };
    let (manifest, own) = (files::show(&problem.package.manifest_path), own.entries());
    for entry in import.settings.entries().into_iter().filter(|entry| !own.contains(entry)) {
        if let (key @ ("time-limit" | "memory-limit" | "judge"), given) = entry {
            let given = given.as_f64().map_or(given.to_string(), |number| number.to_string());
            let what = if key == "judge" { "judge" } else { "limit" };
            import
                .notes
                .push(format!("to take the new {what}, put `{key} = {given}` in {manifest}"));
        }
    }
    Ok(())
}

fn point_at_helpers(folder: &Path, package: &Package, helpers: &[Role]) {
    let files: Vec<_> = helpers.iter().map(|role| format!("{}.rs", role.word())).collect();
    if !files.is_empty() {
        let folder = files::show(&folder.join(&package.stress_folder));
        terminal::tell(format_args!("fill in {} in {folder}", files.join(" and ")));
    }
}
