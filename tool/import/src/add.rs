//! Adding a problem to a workspace, or adding to one that is there.

use crate::formats::function::Signature;
use crate::formats::packages::{self, tree};
use crate::formats::{archive, cargo_compete, companion, function, Import, Origin};
use crate::load;
use crate::template::{sample_test, Package, Template};
use crate::write::layout::{self, Plan};
use crate::write::record::{self, Record, Written};
use crate::write::{binary, copy, names, package, samples};
use anyhow::{bail, ensure, Context, Result};
use contest_judge::problem::judges::{sites, Judge};
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::{is_in_a_workspace, is_path, Binary, Role, Workspace};
use contest_judge::problem::Function;
use contest_judge::process::Scratch;
use contest_judge::{files, process, text, Note, Remedy};
use std::path::{Path, PathBuf};

const NEEDS_A_PACKAGE: &str =
    "a function needs a package of its own; give it a new name, and no file";

/// What the user asks for, beyond what is imported.
#[derive(Default)]
pub struct Request {
    pub name: Option<String>,
    /// These outrank what is imported, and what the problem has.
    pub settings: Settings,
    pub helpers: Vec<Role>,
}

/// What was done.
pub struct Added {
    pub name: String,
    pub source: PathBuf,
    pub is_new: bool,
    /// How many samples were added. `None` if nothing was imported.
    pub samples: Option<usize>,
    /// The helpers' files that the user is to fill in.
    pub helpers: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

pub fn read(path: &Path) -> Result<Import> {
    let import = match packages::read(path)? {
        Some(pack) => package::check_size(&pack).and_then(|()| package::import(pack)),
        _ if path.is_dir() => archive::folder(path),
        _ if tree::is_zip(path)? => archive::zip(path),
        _ => parse(&files::read_start(path, companion::MAX_BYTES as u64 + 1)?),
    };
    import.with_context(|| format!("cannot import {}", files::show(path)))
}

/// Competitive Companion's JSON, or a paste of a page and its code.
pub fn parse(bytes: &[u8]) -> Result<Import> {
    match text::decode(bytes).trim_ascii_start() {
        [b'{', ..] => companion::parse(bytes),
        _ => function::read(bytes),
    }
}

/// Makes the problem in the workspace around `folder`, or adds to it if it is there.
pub fn add(folder: &Path, import: Option<Import>, request: &Request) -> Result<Added> {
    let Settings { float, compare, many_answers, .. } = request.settings;
    let has_rule = float.is_some() || compare.is_some() || many_answers.is_some();
    let is_imported = import.as_ref().is_some_and(|import| !import.is_address);
    let adds_something = is_imported || !request.helpers.is_empty() || has_rule;
    let mut import = import.unwrap_or_default();
    request.settings.check()?;

    // Where every folder is a member, Cargo cannot read the workspace until these are gone.
    folder.ancestors().filter(|up| up.join("Cargo.toml").is_file()).for_each(Scratch::sweep);
    let elsewhere = || {
        Remedy::Addition.of("this is a cargo-compete repository: make problems with `cargo compete new` or `cargo compete add`")
    };
    let has_config = cargo_compete::config_above(folder).is_some();
    let found = Workspace::meant(folder, request.name.as_slice());
    // Such a repository often has no manifest at its root.
    ensure!(found.is_ok() || !has_config || is_in_a_workspace(folder), elsewhere());
    let (found, mut notes) = load::up_to_date(found?)?;
    notes.append(&mut import.notes);
    import.notes = notes;
    let is_competes = has_config || found.problems().any(|problem| problem.alias().is_some());
    let is_known = || request.name.as_ref().is_some_and(|name| found.problem(Some(name)).is_ok());
    ensure!(!is_competes || is_known(), elsewhere());
    let (workspace, _turn) = layout::take_turn(&found)?;
    Judge::choose(request.settings.judge.as_deref(), None, &workspace.home.settings)?;
    let file = request.name.as_ref().filter(|name| name.ends_with(".rs")).map(|it| folder.join(it));
    if let Some(file) = file.filter(|file| !file.exists()) {
        return process::uninterrupted(|| create_file(&workspace, &file, import, request));
    }
    let name = match &request.name {
        Some(name) if is_competes || is_path(name) && folder.join(name).is_file() => {
            workspace.problem(Some(name))?.name
        }
        // Inside a contest's package, `a` is that contest's.
        Some(name) => {
            let own = workspace.problem(Some(name)).ok().filter(|it| it.names().contains(name));
            own.map_or(name.clone(), |problem| problem.name)
        }
        None => names::choose(&workspace, &import)?,
    };
    let existing = workspace.all_solutions().find(|solution| solution.name == name);
    let Some(mut problem) = existing.map(|solution| solution.problem().clone()) else {
        return process::uninterrupted(|| create(&workspace, &name, &import, request));
    };
    if import.is_address {
        // It corrects nothing that a page has said.
        import.origin = None;
        let (own, given) = (problem.settings()?.url, &mut import.settings.url);
        given.take_if(|given| own.is_some_and(|own| sites::are_the_same(&own, given)));
    }
    let adds_something = adds_something || import.settings.url.is_some();
    ensure!(adds_something, Remedy::Addition.of(format!("`{name}` exists already")));
    process::uninterrupted(|| {
        import.notes.extend(load::follow(&mut problem, &[])?.map(Note::from));
        extend(&workspace, &problem, &import, request)
    })
}

/// A problem in `src/bin`. Only what is imported or asked for changes its package's manifest.
fn create_file(
    workspace: &Workspace,
    file: &Path,
    import: Import,
    request: &Request,
) -> Result<Added> {
    ensure!(import.code.is_none(), NEEDS_A_PACKAGE);
    let settings = request.settings.clone().or(import.settings.clone());
    let name = binary::create(workspace, file, &settings)?;
    let workspace = workspace.again()?;
    let problem = workspace.problem(Some(&name))?;
    if import.origin.is_none()
        && import.samples.is_empty()
        && settings == Settings::default()
        && request.helpers.is_empty()
    {
        let (source, notes) = (problem.target.src_path.clone(), import.notes);
        return Ok(Added { name, source, is_new: true, samples: None, helpers: Vec::new(), notes });
    }
    let added = extend(&workspace, &problem, &import, request);
    let added = added.with_context(|| format!("only {} was made", files::show(file)))?;
    Ok(Added { is_new: true, ..added })
}

fn create(workspace: &Workspace, name: &str, import: &Import, request: &Request) -> Result<Added> {
    names::check(workspace, name)?;
    let mut settings = request.settings.clone().or(import.settings.clone());
    let signature = Signature::of(&settings)?;
    if settings.url.is_none() && settings.judge.is_none() {
        settings.judge = sites::judge_by_name(name).map(String::from);
    }
    if signature.is_some_and(|signature| signature.is_leetcodes()) {
        settings.judge.get_or_insert(Function::SITE.into());
    }
    let template = Template::of(workspace, name, &settings)?;
    let mut package = template.problem()?;
    let mut notes = import.notes.clone();
    match &import.code {
        Some(code) => template.make_function(&mut package, code)?,
        None if settings.judge.as_deref() == Some(Function::SITE) => notes.push(
            Remedy::Paste(name.into()).of("LeetCode calls a function, and this is a program"),
        ),
        None => {}
    }
    let (mut plan, imported) =
        plan(import, &workspace.samples(name), None, &package, &Record::new())?;
    let none = Settings::default();
    let update =
        record::update([&none, &none, &request.settings], &imported, import.origin, &Record::new());
    plan.record = recorded(import, &plan, Record::new(), update.written, &request.settings);
    let settings = settings.or(imported);
    package.set(settings.entries().into_iter().map(|(key, value)| (key, Some(value))))?;
    package.mark_starter()?;
    if let Some(home) = sample_test::home(workspace) {
        let folder = layout::parent_folder(workspace)?.join(name);
        sample_test::add(&mut package.manifest, name, &folder, home)?;
    }
    template.add_helpers(&mut package, &request.helpers)?;
    let folder = layout::create(workspace, name, &package, &plan)?;
    Ok(Added {
        name: name.into(),
        source: folder
            .join("src")
            .join(import.code.as_ref().map_or("main.rs", |_| Function::SOURCE)),
        is_new: true,
        samples: Some(plan.samples.added),
        helpers: helper_files(&folder, &package, &request.helpers),
        notes: [notes, named_files(&settings), plan.samples.notes].concat(),
    })
}

/// Adds what an existing problem lacks, and updates what an earlier import wrote. What the user has
/// changed stays.
fn extend(
    workspace: &Workspace,
    problem: &Binary,
    import: &Import,
    request: &Request,
) -> Result<Added> {
    let (name, own) = (&problem.name, problem.settings()?);
    if let (Some(theirs), Some(ours)) = (&import.settings.url, &own.url) {
        if sites::are_different_problems(theirs, ours) {
            bail!("`{name}` is another problem, {ours}; give this one a name of its own");
        }
    }
    let (had, lacking): (Vec<Role>, Vec<Role>) =
        request.helpers.iter().partition(|&&role| match role {
            Role::Checker => own.checker.is_some(),
            Role::Interactor => own.interactor.is_some(),
            _ => problem.helper(role).is_some(),
        });
    let record = record::read(&record::path(problem))?;
    let called = if own.function.is_some() { &own } else { &import.settings }.clone();
    let settings = Settings { function: called.function, methods: called.methods, ..own.clone() };
    let (template, mut package) =
        (Template::of(workspace, name, &settings)?, Package::of(problem)?);
    let (mut plan, mut imported) =
        plan(import, &problem.samples, Some(problem), &package, &record)?;
    let mut notes = [&import.notes[..], &plan.samples.notes, &plan.copy.notes].concat();
    if let Some(code) = import.code.as_ref().filter(|_| own.function.is_none()) {
        ensure!(problem.target.src_path == problem.folder().join("src/main.rs"), NEEDS_A_PACKAGE);
        let comments = template.added_to_main(&files::read_text(&problem.target.src_path)?)?;
        let comments =
            comments.filter(|_| !Function::source(problem).exists()).with_context(|| {
                format!("`{name}` is a program of yours; give the function a name of its own")
            })?;
        template.make_function(&mut package, &(comments + code))?;
        package.replaces_main = true;
        package.mark_starter()?;
    } else if let Some((ours, theirs)) = Signature::of(&own)?.zip(Signature::of(&imported)?) {
        ensure!(
            ours.is_like(&theirs),
            "`{name}` is another function, `{}`; give this one a name of its own, or change the signature in {}",
            own.function.unwrap_or_default(),
            files::show(&Function::source(problem))
        );
        (imported.function, imported.methods) = (None, None);
    }
    let standing = [&own, &template.untouched()?, &request.settings];
    let update = record::update(standing, &imported, import.origin, &record);
    notes.extend(update.notes(&own, &problem.package.manifest_path));
    notes.extend(
        named_files(&imported).into_iter().filter(|note| !named_files(&own).contains(note)),
    );
    package.set(update.changes)?;
    plan.record = recorded(import, &plan, record, update.written, &request.settings);
    package.set(request.settings.entries().into_iter().map(|(key, value)| (key, Some(value))))?;
    template.add_helpers(&mut package, &lacking)?;
    layout::extend(workspace, problem, &package, &plan)?;

    let asked = request.settings.entries().into_iter();
    notes.extend(asked.map(|(key, value)| format!("{name} now has `{key} = {value}`").into()));
    if let Some(url) =
        import.settings.url.as_ref().filter(|_| import.is_address && own.url.is_none())
    {
        notes.push(format!("{name} now has the address {url}").into());
    }
    if !had.is_empty() {
        let had: Vec<_> = had.into_iter().map(Role::noun).collect();
        notes.push(format!("{name} has {} already", had.join(" and ")).into());
    }
    Ok(Added {
        name: name.clone(),
        source: settings
            .function
            .map_or(problem.target.src_path.clone(), |_| Function::source(problem)),
        is_new: package.replaces_main,
        samples: (import.origin.is_some() || import.code.is_some() || !import.samples.is_empty())
            .then_some(plan.samples.added),
        helpers: helper_files(problem.folder(), &package, &lacking),
        notes,
    })
}

/// What the import brings to a new problem or to `problem`, and all of its settings.
fn plan<'a>(
    import: &'a Import,
    samples: &Path,
    problem: Option<&Binary>,
    package: &Package,
    record: &Record,
) -> Result<(Plan<'a>, Settings)> {
    let mut plan = Plan { samples: samples::plan(samples, import, record)?, ..Plan::default() };
    let Some(pack) = &import.pack else { return Ok((plan, import.settings.clone())) };
    let folder = problem.map(|problem| problem.folder().join(&package.pack_folder));
    if let Some((problem, folder)) = problem.zip(folder.as_ref()) {
        let is_copy = problem.settings()?.package.as_ref() == Some(&package.pack_folder)
            || packages::read(folder).is_ok_and(|pack| pack.is_some());
        let is_empty = !folder.exists() || folder.read_dir().is_ok_and(|it| it.count() == 0);
        ensure!(is_copy || is_empty, "{} is in the way; move or delete it", files::show(folder));
    }
    let earlier = record.get(&Origin::Package).and_then(|written| written.files.as_ref());
    plan.copy = copy::plan(folder.as_deref(), package::copies(pack), earlier)?;
    let cases = plan.samples.own_rules();
    Ok((plan, Settings { cases, ..pack.settings(&package.pack_folder)? }))
}

/// The `record` with what this import writes, and with the keys that the user has `asked` for as theirs.
fn recorded(
    import: &Import,
    plan: &Plan<'_>,
    mut record: Record,
    settings: serde_json::Map<String, serde_json::Value>,
    asked: &Settings,
) -> Option<Record> {
    let files = import.pack.as_ref().map(|_| plan.copy.written.clone());
    let written = Written { settings, samples: plan.samples.written.clone(), files };
    record.extend(import.origin.map(|origin| (origin, written)));
    let asked = asked.entries().into_iter().map(|(key, _)| (key.into(), serde_json::Value::Null));
    record.values_mut().for_each(|written| written.settings.extend(asked.clone()));
    let is_changed = import.origin.is_some() || asked.len() > 0;
    Some(record).filter(|record| is_changed && !record.is_empty())
}

fn named_files(Settings { input_file, output_file, .. }: &Settings) -> Vec<Note> {
    let named = [("read its input from", input_file), ("write its answer to", output_file)];
    let note = |(what, file): (_, &Option<String>)| {
        Some(
            format!("as on the judge, the solution must {what} the file `{}`", file.as_ref()?)
                .into(),
        )
    };
    named.into_iter().filter_map(note).collect()
}

fn helper_files(folder: &Path, package: &Package, roles: &[Role]) -> Vec<PathBuf> {
    roles
        .iter()
        .map(|role| folder.join(&package.stress_folder).join(format!("{}.rs", role.word())))
        .collect()
}
