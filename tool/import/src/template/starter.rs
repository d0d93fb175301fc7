//! Telling whether a solution is still the one that it started as.

use super::BUILT_IN_MAIN;
use contest_judge::files;
use contest_judge::problem::settings::Settings;
use contest_judge::problem::workspace::{Binary, Workspace};
use contest_judge::problem::Function;
use std::fs;

/// The setting `starter`. It leaves out white space, which git and formatters change.
pub fn mark(source: &str) -> String {
    let dense = dense(source, usize::MAX);
    format!("{}-{:08x}", dense.len(), crc32fast::hash(dense.as_bytes()))
}

/// It stops once it is longer than `most`.
fn dense(source: &str, most: usize) -> String {
    let (mut dense, mut words) = (String::new(), source.split_ascii_whitespace());
    while let Some(word) = words.next().filter(|_| dense.len() <= most) {
        dense += word;
    }
    dense
}

/// The workspace's templates, for the problems from before `starter` was kept.
pub struct Starters(Vec<String>);

impl Starters {
    pub fn of(workspace: &Workspace) -> Self {
        let usual = workspace.root().join("templates");
        let judges = fs::read_dir(&usual).into_iter().flatten().flatten().map(|entry| entry.path());
        let own =
            judges.chain([usual]).flat_map(|folder| files::read_text(&folder.join("main.rs")));
        Starters(own.chain([BUILT_IN_MAIN.into()]).collect())
    }

    /// The solution's text, if it is untouched. `settings` are the binary's.
    pub fn untouched(&self, binary: &Binary, settings: &Settings) -> Option<String> {
        let is_function = settings.function.is_some();
        let path = if is_function { &Function::source(binary) } else { &binary.target.src_path };
        let source = fs::read_to_string(path).ok()?;
        let bare = source.trim_start_matches('\u{feff}');
        let is_untouched = match &settings.starter {
            Some(starter) => {
                let length = starter.split('-').next()?.parse().ok()?;
                mark(&dense(bare, length)) == *starter
            }
            None if is_function => is_unfilled(bare),
            None => {
                self.0.iter().any(|it| code(&it.replace("{{name}}", &binary.name)).eq(code(bare)))
            }
        };
        is_untouched.then_some(source)
    }
}

/// Whether no function of it has any code yet.
pub fn is_unfilled(source: &str) -> bool {
    let code = String::from_iter(code(source));
    let mut bodies = code.split("fn").skip(1).filter_map(|rest| rest.split_once('{'));
    bodies.all(|(_, body)| body.starts_with("todo!()}") || body.starts_with('}'))
}

/// Its words, without line comments.
fn code(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.lines().filter_map(|line| line.split("//").next());
    lines.flat_map(str::split_ascii_whitespace)
}
