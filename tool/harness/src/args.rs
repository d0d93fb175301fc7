//! The arguments of a Rust test program, shared out between this harness and solutions' own tests.

#[derive(Default)]
pub struct Args {
    /// The flags that the harness's library takes.
    pub for_harness: Vec<String>,
    /// The flags that matter to a solution's own tests.
    pub for_own_tests: Vec<String>,
    pub filters: Vec<String>,
    pub is_exact: bool,
    /// Only a solution's own tests can be marked `#[ignore]`. An ignored case has no verdict to give.
    pub wants_only_ignored: bool,
    pub shows_output: bool,
}

impl Args {
    pub fn parse(mut words: impl Iterator<Item = String>) -> Self {
        let mut args = Args::default();
        while let Some(mut word) = words.next() {
            if ["--skip", "--format", "--color", "--test-threads", "-Z"].contains(&&*word) {
                word.extend(words.next().map(|value| format!("={value}")));
            }
            let name = word.split('=').next().unwrap_or_default();
            args.is_exact |= name == "--exact";
            args.wants_only_ignored |= name == "--ignored";
            match name {
                "--ignored" | "--include-ignored" => args.for_own_tests.push(word),
                // The library refuses these, though it captures nothing.
                "--nocapture" | "--no-capture" | "--show-output" => {
                    args.shows_output = true;
                    args.for_own_tests.push(word);
                }
                "--skip" => {
                    args.for_own_tests.push(word.clone());
                    args.for_harness.push(word);
                }
                "--format" => args.for_harness.extend(["-Zunstable-options".into(), word]),
                _ if name.starts_with('-') => args.for_harness.push(word),
                _ => args.filters.push(word),
            }
        }
        args
    }

    /// Whether the filters choose the test of this name.
    pub fn chooses(&self, name: &str) -> bool {
        let fits = |it: &String| if self.is_exact { name == it } else { name.contains(it) };
        self.filters.is_empty() || self.filters.iter().any(fits)
    }
}
