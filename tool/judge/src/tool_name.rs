//! How the user starts the tool, so that a command which a message offers can be pasted.

use std::fmt;
use std::sync::OnceLock;

/// The first words of a command, as in `format!("{TOOL} new")`. It is `contest` until it is set.
pub static TOOL: ToolName = ToolName(OnceLock::new());

pub struct ToolName(OnceLock<String>);

impl ToolName {
    /// For a program's entry point. Only the first call counts.
    pub fn set(&self, name: &str) {
        self.0.get_or_init(|| name.into());
    }
}

impl fmt::Display for ToolName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.get().map_or("contest", String::as_str))
    }
}
