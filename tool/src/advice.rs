//! Which flag helps with what an engine has reported.

use contest_judge::{Note, Remedy};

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
        Remedy::StressHelpers(name) => format!("`contest new {name} --stress` adds it, or give one with --gen or --brute"),
        Remedy::Interactor => "give --interactor, or add one with `contest new NAME --interactor`".into(),
        Remedy::Results => "give --checker to check them, --compare lines to call this WA, or --compare none if they are only a log".into(),
        Remedy::KattisProtocol => "give --protocol kattis".into(),
        Remedy::TimeLimit => "--time-limit sets another".into(),
        Remedy::HiddenTests => "`contest judge --all` runs them".into(),
        Remedy::InPlace => "`contest judge --cases` runs a folder of any size".into(),
        Remedy::Addition => "--from, --solution, --stress, --checker and --interactor add to a problem that exists".into(),
        Remedy::Paste(name) => format!("`contest new {name} --from -` makes it one, from a paste of the page and the starter code"),
        Remedy::Force => "--force writes the file anyway".into(),
        Remedy::ForceOrChecker(name) => format!(
            "--force writes the file anyway. If many answers are right, `contest new {name} --compare none` stops \
             comparing them, and `contest new {name} --checker` adds a checker"
        ),
    };
    format!("{text}{}{advice}", if text.contains('\n') { "\n" } else { "; " })
}
