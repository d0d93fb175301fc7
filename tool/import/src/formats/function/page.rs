//! The examples, the title and the address in the text of a problem's page, or of the pane in which
//! the site shows a failed case.

use super::pattern;
use judge_function::page::split;
use regex_lite::{Match, Regex};

const INPUT: &str = "Last [Ee]xecuted [Ii]nput|最后执行的输入|Your [Ii]nput|Input|输入";
const OUTPUT: &str = "Output|输出";
const EXPECTED: &str = "Expected(?: [Aa]nswer| [Oo]utput)?|预期结果|预期输出|预期";
const PRINTED: &str = "Stdout|stdout|标准输出";
/// Stands for all that follows that label.
const WAS_PRINTED: &str = "Output: (printed)\n";
/// Words that only a pane has. Its `Output` is the user's own, and no answer.
const PANE: &str = "(?m)^[ \t]*(Wrong Answer|Runtime Error|(Time|Memory|Output) Limit Exceeded|Last [Ee]xecuted|解答错误|执行出错|超出..限制|最后执行的输入)";

#[derive(Clone)]
pub struct Example {
    pub input: String,
    /// The right answer, which may go on with an explanation. A time-out's pane has none.
    pub output: Option<String>,
}

impl Example {
    /// If `output` is a piece of a pane, only what that expects is taken.
    pub fn new(input: String, output: Option<String>) -> Self {
        let expected =
            |text: String| after_expected(&text).map(|(_, it)| it.into()).unwrap_or(text);
        Example { input, output: output.map(expected) }
    }
}

/// A label has a colon, or starts a line. Markdown may make it bold.
fn label(words: &str) -> Regex {
    pattern(&format!(r"\**({words})\**[ \t]*[:：]\**|{}", line_label(words)))
}

fn line_label(words: &str) -> String {
    format!(r"(?m)^[ \t*>]*({words})\**(?:[ \t]*[:：]\**|[ \t]*$|[ \t]+)")
}

/// Where a pane's label `Expected` starts, and what follows it. A sentence may start so too.
fn after_expected(text: &str) -> Option<(usize, &str)> {
    let value = pattern(r#"\A([-\d\["]|true|false|null|\s*\n|\s*\z)"#);
    let is_label =
        |it: &Match<'_>| it.as_str().contains([':', '：']) || value.is_match(&text[it.end()..]);
    let found = pattern(&line_label(EXPECTED)).find_iter(text).find(is_label)?;
    let is_explained =
        pattern("Explanation|Constraints|解释|说明|提示").is_match(&text[..found.start()]);
    (!is_explained).then(|| (found.start(), &text[found.end()..]))
}

/// Leaves out what a pane says that the solution printed, which may look like anything.
fn without_printed(page: &str) -> String {
    let (start, expected) = (pattern(&line_label(PRINTED)), pattern(&line_label(EXPECTED)));
    let next = pattern(&format!(r"\A\s*({INPUT})[:：]?\s*\z"));
    let mut is_printed = false;
    let line = |line| {
        if start.is_match(line) {
            is_printed = true;
            return WAS_PRINTED;
        }
        is_printed = is_printed && !expected.is_match(line) && !next.is_match(line);
        if is_printed {
            ""
        } else {
            line
        }
    };
    page.split_inclusive('\n').map(line).collect()
}

pub fn examples(page: &str) -> Vec<Example> {
    let page = &*without_printed(page);
    // A button's name may stand between a pane's label and its values.
    let value = pattern(r#"\A\s*([^\n=\[]{1,20}\n\s*)?(\w+\s*=|\[|"|-?\d+\s*\n)"#);
    let is_label = |found: &Match<'_>| {
        found.as_str().contains([':', '：']) || value.is_match(&page[found.end()..])
    };
    let labels: Vec<_> = label(INPUT).find_iter(page).filter(is_label).collect();
    let (output, pane) = (label(OUTPUT), pattern(PANE));
    let plain = |text: &str| text.trim_matches(|c: char| c.is_whitespace() || c == '`').to_string();
    let example = |(at, label): (usize, &Match<'_>)| {
        let start = at.checked_sub(1).map_or(0, |last| labels[last].end());
        let text = &page[label.end()..labels.get(at + 1).map_or(page.len(), Match::start)];
        let (middle, expected) = (output.find(text), after_expected(text));
        let is_pane = expected.is_some()
            || text.contains(WAS_PRINTED)
            || pane.is_match(&page[start..label.end()]);
        if !is_pane {
            let output = Some(plain(&text[middle?.end()..]));
            let input = plain(&text[..middle?.start()]).trim_end_matches(['.', '。']).into();
            return Some(Example { input, output });
        }
        let end = middle.map(|it| it.start()).into_iter().chain(expected.map(|it| it.0)).min();
        let output = expected.map(|(_, answer)| plain(answer)).filter(|it| !it.is_empty());
        Some(Example { input: values(&text[..end.unwrap_or(text.len())]), output })
    };
    let found: Vec<_> = labels.iter().enumerate().filter_map(example).collect();
    if found.is_empty() {
        return page.lines().filter_map(row).collect();
    }
    found
}

/// A pane's input, without the names of the buttons around it.
fn values(text: &str) -> String {
    let value = pattern(r#"\A\s*(\w+\s*=|[-=\[\]"',\d]|true\b|false\b|null\b)"#);
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let lines = lines.skip_while(|line| !value.is_match(line));
    Vec::from_iter(lines.take_while(|line| value.is_match(line))).join("\n")
}

/// A row of a table, as on Programmers: the arguments and then the result, with tabs between.
fn row(line: &str) -> Option<Example> {
    let (input, output) = line.trim().rsplit_once('\t')?;
    split(line)
        .fault
        .is_none()
        .then(|| Example { input: input.into(), output: Some(output.into()) })
}

/// What names the problem, and the whole of a heading: the number of `994. Rotting Oranges`, or the
/// words of a contest's `Q2. Title`.
pub fn title(page: &str) -> Option<(String, String)> {
    let title = pattern(r"\A[# ]*((?:(\d{1,5})|Q\d{1,2})\. ([^.]{1,100}))\z");
    let found = page.trim_start().lines().take(12).find_map(|line| title.captures(line.trim()))?;
    Some((found.get(2).map_or(&found[3], |number| number.as_str()).into(), found[1].into()))
}

pub fn url(page: &str) -> Option<String> {
    let own_line = pattern(r"(?m)^\s*(https://leetcode\.(com|cn)/problems/[\w-]+)\S*\s*$");
    Some(own_line.captures(page)?[1].into())
}
