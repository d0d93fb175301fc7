//! The record of a generator's choices, which `contest stress` replays to shrink a failing input.

/// The environment variable that names a file to write the choices to.
pub const RECORD: &str = "STRESS_RECORD";
/// The environment variable that names a file to take the choices from.
pub const REPLAY: &str = "STRESS_REPLAY";

/// One recorded choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Which call in the generator made it. Each call replays its own choices in order, so
    /// dropping some of one call's does not shift those of another.
    pub site: u64,
    /// What was chosen.
    pub value: i128,
    /// The least that it could have been.
    pub low: i128,
    /// The most that it could have been.
    pub high: i128,
}

impl Choice {
    /// The value in range that is nearest to zero.
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    /// A line for each choice.
    pub fn write_all(choices: &[Choice]) -> String {
        choices.iter().map(|c| format!("{} {} {} {}\n", c.site, c.value, c.low, c.high)).collect()
    }

    /// Reads what `write_all` wrote.
    pub fn read_all(text: &str) -> Option<Vec<Choice>> {
        let read = |line: &str| {
            let mut numbers = line.split(' ').map(|word| word.parse::<i128>().ok());
            let mut next = || numbers.next().flatten();
            Some(Choice { site: next()? as u64, value: next()?, low: next()?, high: next()? })
        };
        text.lines().map(read).collect()
    }
}
