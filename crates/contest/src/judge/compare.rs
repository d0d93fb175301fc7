//! Whether an output is the expected one.

use crate::text;

/// The first difference between two outputs, in words; `None` if they agree.
///
/// Forgiven: a byte-order mark, CRLF, spaces and tabs at a line's end, and blank lines at the very
/// end. With a `tolerance`, numbers may also differ by that much, absolutely or relatively.
pub fn difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<String> {
    let expected = text::decode(expected);
    let actual = actual.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(actual);
    let (mut wanted, mut got) = (lines(&expected), lines(actual));
    for number in 1.. {
        let (wanted, got) = (wanted.next(), got.next());
        let at = match (wanted, got) {
            (None, None) => break,
            (Some(wanted), Some(got)) => mismatch(wanted, got, tolerance),
            _ => Some((0, 0)),
        };
        if let Some((left, right)) = at {
            let show = |line: Option<&[u8]>, at| match line {
                None => "(the output ends)".into(),
                Some([]) => "(a blank line)".into(),
                Some(line) => format!("\"{}\"", text::window(line, at, 72)),
            };
            let (wanted, got) = (show(wanted, left), show(got, right));
            return Some(format!(
                "line {number}, column {}\nexpected {wanted}\n     got {got}",
                right + 1
            ));
        }
    }
    None
}

fn trim<'a>(text: &'a [u8], blanks: &[u8]) -> &'a [u8] {
    &text[..text.iter().rposition(|byte| !blanks.contains(byte)).map_or(0, |last| last + 1)]
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = trim(text, b" \t\r\n").split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| trim(line, b" \t\r\n"))
}

/// Where in each line the first difference lies.
fn mismatch(wanted: &[u8], got: &[u8], tolerance: Option<f64>) -> Option<(usize, usize)> {
    let Some(tolerance) = tolerance else {
        let same = || wanted.iter().zip(got).take_while(|(a, b)| a == b).count();
        return (wanted != got).then(|| (same(), same()));
    };
    let blank = |byte: &u8| *byte == b' ' || *byte == b'\t';
    let mut words = [wanted, got].map(|line| line.chunk_by(|a, b| blank(a) == blank(b)));
    let mut at = (0, 0);
    loop {
        match (words[0].next(), words[1].next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if is_close(a, b, tolerance) => {
                at = (at.0 + a.len(), at.1 + b.len())
            }
            _ => return Some(at),
        }
    }
}

fn is_close(wanted: &[u8], got: &[u8], tolerance: f64) -> bool {
    let number = |word| std::str::from_utf8(word).ok()?.parse::<f64>().ok();
    match (number(wanted), number(got)) {
        (Some(a), Some(b)) if a.is_finite() && b.is_finite() => {
            // The slack is for rounding: 0.1 against 0.1001 is within 0.0001.
            (a - b).abs() <= tolerance * a.abs().max(1.0) * (1.0 + 1e-9)
        }
        (_, Some(b)) if b.is_nan() => false,
        _ => wanted == got,
    }
}

#[cfg(test)]
mod tests {
    use super::difference;

    fn agree(expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
        difference(expected.as_bytes(), actual.as_bytes(), tolerance).is_none()
    }

    #[test]
    fn only_what_judges_forgive_is_forgiven() {
        for actual in ["1 2\n3", "\u{feff}1 2\r\n3\r\n", "1 2 \t\n3\n\n \n"] {
            assert!(
                agree("1 2\n3\n", actual, None) && agree(actual, "1 2\n3\n", None),
                "{actual:?}"
            );
        }
        for actual in [
            "1\n2\n3",
            "\n1 2\n3",
            " 1 2\n3",
            "1  2\n3",
            "1\t2\n3",
            "1 2\n\n3",
            "1 2",
            "",
            "1 2\n3\n4",
        ] {
            assert!(
                !agree("1 2\n3\n", actual, None) && !agree("1 2\n3\n", actual, Some(0.1)),
                "{actual:?}"
            );
        }
        assert!(agree("", "\n", None));
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        let close = |expected, actual| agree(expected, actual, Some(1e-4));
        assert!(close("x 0.1", "x 0.1001") && close("1e9", "1000050000") && close("0", "-0.00001"));
        assert!(!close("0.1", "0.1002") && !close("x 1", "y 1") && !close("1", "1 1"));
        assert!(
            !close("1", "NaN") && !close("nan", "nan") && !close("inf", "1") && !close("1", "inf")
        );
    }

    #[test]
    fn a_difference_names_its_line_on_both_sides() {
        let shown = difference(b"a\nb c\n", "a\nb\u{a0}c\n".as_bytes(), None).unwrap();
        assert_eq!(shown, "line 2, column 2\nexpected \"b c\"\n     got \"b\\u{a0}c\"");
        assert_eq!(difference(b"\xFF\xFE3\0\r\0\n\0", b"3\n", None), None);
    }
}
