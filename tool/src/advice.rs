//! Which flag helps with what an engine has reported.

use contest_judge::{Note, Remedy, TOOL};

pub fn note(note: &Note) -> String {
    with(note.text.clone(), note.remedy.as_ref())
}

pub fn error(error: &anyhow::Error) -> String {
    with(format!("{error:#}"), error.downcast_ref::<Note>().and_then(|note| note.remedy.as_ref()))
}

/// The advice follows the text's last sentence, or stands below a text of several lines.
fn with(text: String, remedy: Option<&Remedy>) -> String {
    let Some(remedy) = remedy else { return text };
    let advice = match remedy {
        Remedy::Generator => "give one with --gen".into(),
        Remedy::StressHelpers(name) => format!("`{TOOL} new {name} --stress` adds it, or give one with --gen or --brute"),
        Remedy::Interactor => format!("give --interactor, or add one with `{TOOL} new NAME --interactor`"),
        Remedy::Results => "give --checker to check them, --compare lines to call this WA, or --compare none if they are only a log".into(),
        Remedy::KattisProtocol => "give --protocol kattis".into(),
        Remedy::TimeLimit => "--time-limit sets another".into(),
        Remedy::HiddenTests => format!("`{TOOL} judge --all` runs them"),
        Remedy::InPlace => format!("`{TOOL} judge --cases` runs a folder of any size"),
        Remedy::Addition => "--from, --solution, --stress, --checker and --interactor add to a problem that exists".into(),
        Remedy::Paste(name) => format!("`{TOOL} new {name} --from -` makes it one, from a paste of the page and the starter code"),
        Remedy::Force => "--force writes the file anyway".into(),
        Remedy::ForceOrChecker(name) => format!(
            "--force writes the file anyway. If many answers are right, `{TOOL} new {name} --compare none` stops \
             comparing them, and `{TOOL} new {name} --checker` adds a checker"
        ),
    };
    format!("{text}{}{advice}", if text.contains('\n') { "\n" } else { "; " })
}
