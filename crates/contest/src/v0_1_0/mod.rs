//! The library of version 0.1.0, as thin wrappers over the engines. Its types are frozen here, so
//! that the engines' own are free to grow. The tool itself uses none of this.

pub mod cargo;
pub mod judge;
pub mod settings;
pub mod stress;
pub mod workspace;

pub mod process {
    pub use crate::commands::clean_up_on_interrupt;
    pub use contest_judge::process::{
        run, start, uninterrupted, End, Limits, Outcome, Program, Running, Scratch,
    };
}

pub mod bundle {
    use super::workspace::{Problem, Workspace};
    use contest_bundle::Options;
    use contest_judge::builder::Mode;
    use std::path::PathBuf;

    pub use contest_bundle::Bundle;

    #[derive(clap::Args, Default)]
    pub struct Args {
        pub problem: Option<String>,
        #[arg(long)]
        pub judge: Option<String>,
        #[arg(long)]
        pub out: Option<PathBuf>,
        #[arg(long)]
        pub minify: bool,
        #[arg(long)]
        pub copy: bool,
        #[arg(long)]
        pub rustc: Option<PathBuf>,
    }

    pub fn make(workspace: &Workspace, problem: &Problem, args: &Args) -> anyhow::Result<Bundle> {
        let options = Options {
            judge: args.judge.clone(),
            minify: args.minify,
            rustc: args.rustc.clone(),
            force: false,
        };
        contest_bundle::make(
            &workspace.engine,
            &problem.engine()?,
            &options,
            crate::commands::builder(Mode::Judge),
            &|_| (),
        )
    }
}
