//! The commands in the help, spelled as the user started the tool.

use clap::Command;
use contest_judge::TOOL;

/// Takes the tool's name from the launcher, for `command`'s help and for every later message.
pub fn as_started(command: Command) -> Command {
    if let Ok(name) = std::env::var("CONTEST_STARTED_AS") {
        TOOL.set(&name);
    }
    with_examples(command).bin_name(TOOL.to_string()).mut_subcommands(with_examples)
}

fn with_examples(command: Command) -> Command {
    let Some(examples) = command.get_after_help().map(ToString::to_string) else { return command };
    let spell = |text: String, before: &str| {
        text.replace(&format!("{before}contest "), &format!("{before}{TOOL} "))
    };
    command.after_help(["\n  ", "&& ", "| ", "`"].into_iter().fold(examples, spell))
}
