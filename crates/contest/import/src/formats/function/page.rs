//! What the text of a problem's page says: its examples, its title, and which answers it allows.

use super::pattern;
use judge_function::page::split;

pub struct Example {
    pub input: String,
    /// It may go on with an explanation.
    pub output: String,
}

pub fn examples(page: &str) -> Vec<Example> {
    // A label has a colon, or starts a line and has a value next. Markdown may make it bold.
    let label = |words: &str| {
        let bare = format!(r#"(?m)^[ \t*>]*({words})\**(?:[ \t]*$|[ \t]+)"#);
        pattern(&format!(r"\**({words})\**[ \t]*[:：]\**|{bare}"))
    };
    let (input, output, value) =
        (label("Input|输入"), label("Output|输出"), pattern(r"\A\s*(\w+\s*=|\[)"));
    let plain = |text: &str| text.trim_matches(|c: char| c.is_whitespace() || c == '`').to_string();
    let is_label = |found: &regex_lite::Match<'_>| {
        found.as_str().contains([':', '：']) || value.is_match(&page[found.end()..])
    };
    let labels: Vec<_> = input.find_iter(page).filter(is_label).collect();
    let ends = labels.iter().skip(1).map(|next| next.start()).chain([page.len()]);
    let example = |(label, end): (&regex_lite::Match<'_>, usize)| {
        let text = &page[label.end()..end];
        let middle = output.find(text)?;
        Some(Example {
            input: plain(&text[..middle.start()]),
            output: plain(&text[middle.end()..]),
        })
    };
    let found: Vec<_> = labels.iter().zip(ends).filter_map(example).collect();
    if found.is_empty() {
        return page.lines().filter_map(row).collect();
    }
    found
}

/// A row of a table, as on Programmers: the arguments and then the result, with tabs between.
fn row(line: &str) -> Option<Example> {
    let (input, output) = line.trim().rsplit_once('\t')?;
    split(line).fault.is_none().then(|| Example { input: input.into(), output: output.into() })
}

/// The number and the whole of a first line such as `994. Rotting Oranges`.
pub fn title(page: &str) -> Option<(String, String)> {
    let (title, lines) =
        (pattern(r"\A[# ]*((\d{1,5})\. [^.]{1,100})\z"), page.trim_start().lines());
    let found = lines.take(12).find_map(|line| title.captures(line.trim()))?;
    Some((found[2].into(), found[1].into()))
}

pub fn url(page: &str) -> Option<String> {
    let own_line = pattern(r"(?m)^\s*(https://leetcode\.(com|cn)/problems/[\w-]+)\S*\s*$");
    Some(own_line.captures(page)?[1].into())
}

/// Whether a sentence frees the order of the answer, and not that of some steps, and with no condition.
pub fn allows_any_order(page: &str) -> bool {
    let free =
        pattern(r"(?i)\b(return|answer|output|result)(.*?)\bin (any|arbitrary) order\b(.{0,12})");
    let of_steps = pattern(r"(?i)\b(can|may|allowed to) (be )?(\w+)");
    let is_of_answer = |between: &str| {
        let verbs = ["return", "be", "in", "answer", "output", "list", "print", "give", "put"];
        let last = of_steps.captures_iter(between).last();
        last.is_none_or(|found| verbs.iter().any(|verb| found[3].starts_with(verb)))
    };
    let has_condition = pattern(r"\A,? (that|which|as long|so long|such that|provided|but|satisf)");
    let is_moot = pattern(
        r"(?i)order (of|in which) (the |your |you )?(output|answer|result|return).*(not|n't) (matter|important)",
    );
    page.split(['.', '\n']).any(|sentence| {
        let is_free = |found: regex_lite::Captures<'_>| {
            is_of_answer(&found[2]) && !has_condition.is_match(&found[4])
        };
        free.captures(sentence).is_some_and(is_free) || is_moot.is_match(sentence)
    })
}

/// It only adds a line to a WA, so it errs towards yes.
pub fn allows_many_answers(page: &str) -> bool {
    let signs = [
        r"return \W*any\b",
        r"\bany (one |valid |possible |such )?(of them|answer|solution|one of)",
        r"any order,? (that|which|as long|such that)",
        r"(multiples?|several|many|more than one|other|another) (\w+ ){0,2}(answer|solution)",
        r"(also|too|all|both) (be |is |are )?(an? )?(considered )?(accept|valid answer|correct)",
        r"(would|will) (also )?be accepted",
        r"(not|n't) (necessarily )?unique\W+return",
        r"\brandom(ly)?\b",
    ];
    pattern(&format!("(?i){}", signs.join("|"))).is_match(page)
}
