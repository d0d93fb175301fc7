//! Writing the same tokens with as little white space as possible.

use crate::syntax::tokens::{lex, Tokens, OPERATORS};
use anyhow::Result;
use proc_macro2::{Delimiter, Spacing, TokenTree};

/// Some editors and forms choke on very long lines. A break takes the place of a needed space.
const LINE_BYTES: usize = 200;

pub fn minify(code: &str) -> Result<String> {
    write(code, false)
}

/// The same, but with a line for each statement, so that it can still be searched and read.
pub fn dense(code: &str) -> Result<String> {
    write(code, true)
}

fn write(code: &str, has_lines: bool) -> Result<String> {
    let mut writer = Writer { out: String::new(), last: Last::Other, line_start: 0, has_lines };
    writer.tokens(&lex(code)?, true);
    Ok(writer.out)
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Word,
    Number,
    /// A mark that did not touch the next in the source.
    Mark(char),
    Other,
}

struct Writer {
    out: String,
    last: Last,
    line_start: usize,
    has_lines: bool,
}

impl Writer {
    fn tokens(&mut self, tokens: &Tokens, is_block: bool) {
        let mut at = 0;
        while at < tokens.len() {
            let is_comment = |&bracket: &usize| {
                tokens.inside(bracket).is(0, "doc")
                    && tokens.bytes(at, at) == tokens.bytes(bracket, bracket)
            };
            if let Some(bracket) = tokens.attribute(at).filter(is_comment) {
                at = bracket + 1;
                continue;
            }
            match &tokens.0[at] {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::Bracket => ("[", "]"),
                        _ => ("(", ")"),
                    };
                    self.write(open, Last::Other);
                    self.tokens(&tokens.inside(at), open == "{");
                    self.write(close, Last::Other);
                }
                TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint => {
                    self.write(&mark.to_string(), Last::Other)
                }
                TokenTree::Punct(mark) => self.write(&mark.to_string(), Last::Mark(mark.as_char())),
                word => {
                    let text = word.to_string();
                    // `1. .max(2.)` and `pair.0 .1` need their space, and `0..n` and `pair.0.len()` do not.
                    let may_touch = (tokens.punct(at + 2, '.') || tokens.word(at + 2).is_some())
                        && tokens.punct(at + 1, '.')
                        && !text.ends_with('.');
                    let is_number = text.starts_with(|c: char| c.is_ascii_digit()) && !may_touch;
                    self.write(&text, if is_number { Last::Number } else { Last::Word });
                }
            }
            at += 1;
            let goes_on = tokens.is_any(at, &["else", "as"])
                || tokens.word(at).is_none() && !tokens.punct(at, '#');
            let has_ended = tokens.punct(at - 1, ';') && at < tokens.len()
                || tokens.delimited(at - 1, Delimiter::Brace) && !goes_on;
            if self.has_lines && is_block && has_ended {
                self.out.push('\n');
                (self.last, self.line_start) = (Last::Other, self.out.len());
            }
        }
    }

    fn write(&mut self, text: &str, kind: Last) {
        let first = text.chars().next().unwrap_or(' ');
        let joins_word = !first.is_ascii_punctuation() || "_\"'#".contains(first);
        let apart = match self.last {
            Last::Word => joins_word,
            Last::Number => joins_word || first == '.',
            Last::Mark(mark) => {
                OPERATORS.contains(&&*format!("{mark}{first}")) || mark == '#' && first == '"'
            }
            Last::Other => false,
        };
        if apart && !self.has_lines && self.out.len() - self.line_start > LINE_BYTES {
            self.out.push('\n');
            self.line_start = self.out.len();
        } else if apart {
            self.out.push(' ');
        }
        self.out += text;
        self.last = kind;
    }
}

#[cfg(test)]
mod tests {
    use super::{dense, minify};

    #[test]
    fn a_dense_layout_has_a_line_for_each_statement() {
        let code = "fn f() { let a = [0; 2]; if a { 1 } else { 2 } } fn g() {}";
        assert_eq!(dense(code).unwrap(), "fn f(){let a=[0;2];\nif a{1}else{2}}\nfn g(){}");
    }

    #[test]
    fn tokens_that_would_merge_stay_apart() {
        for (code, short) in [
            ("a & &b && c", "a& &b&&c"),
            ("a / *b // note", "a/ *b"),
            ("x < -1", "x< -1"),
            ("( x , )", "(x,)"),
            ("for i in 0 .. n { t.0 .1 + 1. .max(2.) }", "for i in 0..n{t.0 .1+1. .max(2.)}"),
            (
                "fn f<'a>(x : & 'a mut T) -> ::a::B where T : ::c::D",
                "fn f<'a>(x:&'a mut T)->::a::B where T: ::c::D",
            ),
            ("/// doc\nreturn \"불  꽃\" ; break 'a b\"x\"", "return \"불  꽃\";break 'a b\"x\""),
            ("let s = r#\"a  // \"b\"\"# ;", "let s=r#\"a  // \"b\"\"#;"),
        ] {
            assert_eq!(minify(code).unwrap(), short);
        }
    }
}
