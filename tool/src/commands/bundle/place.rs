//! Where a bundle is written, so that no file of the user's is lost.

use super::Args;
use crate::commands::shared;
use crate::terminal;
use anyhow::{ensure, Context, Result};
use contest_judge::files;
use contest_judge::problem::workspace::{Binary, Home};
use std::io::Write;
use std::path::{Path, PathBuf};

const FOLDER: &str = "bundles";

pub struct Place<'a> {
    /// `-` is stdout.
    pub file: PathBuf,
    usual: PathBuf,
    force: bool,
    home: &'a Home,
}

impl<'a> Place<'a> {
    pub fn of(Binary { home, name, .. }: &'a Binary, args: &Args) -> Self {
        let usual = home.root.join(FOLDER).join(format!("{name}.rs"));
        Place { file: args.out.clone().unwrap_or(usual.clone()), usual, force: args.force, home }
    }

    pub fn require_spare(&self) -> Result<()> {
        ensure!(
            self.force || self.is_stdout() || self.is_spent() || self.is_usual(),
            "{} is no earlier bundle, and would be lost; --force replaces it",
            files::show(&self.file)
        );
        Ok(())
    }

    pub fn put(&self, text: &str) -> Result<()> {
        if self.is_stdout() {
            return std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle");
        }
        self.require_spare()?;
        if self.is_usual() && !self.is_spent() {
            keep_aside(&self.file)?;
        }
        if self.file.starts_with(self.home.root.join(FOLDER)) {
            shared::reserve_folders(self.home);
        }
        files::replace(&self.file, text.as_bytes())?;
        terminal::print(files::show(&self.file));
        Ok(())
    }

    fn is_stdout(&self) -> bool {
        self.file == Path::new("-")
    }

    fn is_usual(&self) -> bool {
        !self.usual.is_symlink()
            && files::canonical(&self.file).ok() == files::canonical(&self.usual).ok()
    }

    /// Whether nothing is lost if the file is written.
    fn is_spent(&self) -> bool {
        let is_ours = |text: String| text.trim().is_empty() || contest_bundle::is_bundle(&text);
        !self.file.is_file() || files::read_text(&self.file).is_ok_and(is_ours)
    }
}

/// A bundle's usual place is the tool's own, so an edit there must not hold up the next one.
fn keep_aside(edited: &Path) -> Result<()> {
    let mut places = (1..).map(|number| edited.with_extension(format!("edited-{number}.rs")));
    let place =
        places.find(|it| it.symlink_metadata().is_err()).expect("the numbers never run out");
    files::create(&place, &files::read(edited)?)?;
    terminal::note(format_args!(
        "{} was edited, and is kept as {}",
        files::show(edited),
        files::show(&place)
    ));
    Ok(())
}
