//! What an engine tells the user. The engine says what happened. The command adds which of its
//! flags would help.

use std::fmt;

/// A remark, or an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub text: String,
    pub remedy: Option<Remedy>,
}

/// What the user could do about a [`Note`].
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Name a generator.
    Generator,
    /// Add a generator and a brute force to this problem.
    StressHelpers(String),
    Interactor,
    /// Say what an interactor's results are.
    Results,
    KattisProtocol,
    TimeLimit,
    /// Judge a package's hidden tests too.
    HiddenTests,
    /// Judge a folder where it is, and do not import it.
    InPlace,
    /// Add something to a problem that exists.
    Addition,
    /// Make this problem a function, from its page.
    Paste(String),
    /// Write a bundle that was refused.
    Force,
    /// The same, or give this problem a checker.
    ForceOrChecker(String),
}

impl Remedy {
    pub fn of(self, text: impl Into<String>) -> Note {
        Note { text: text.into(), remedy: Some(self) }
    }
}

impl<T: Into<String>> From<T> for Note {
    fn from(text: T) -> Self {
        Note { text: text.into(), remedy: None }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Note {}

/// An error that is the solution's fault and not the tool's, so the exit status is 1 and not 2.
#[derive(Debug)]
pub struct Fault(pub String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}
