//! An output as the pieces that a rule compares.

/// A word, a run of spaces, or the end of a line, which is empty.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a [u8],
    /// From 0, as is the column, which counts bytes.
    pub line: usize,
    pub column: usize,
}

/// Which pieces count.
#[derive(Clone, Copy)]
pub struct Cutting {
    /// Takes off the end of a line what does not count there.
    pub shorten: fn(&[u8]) -> &[u8],
    pub blank_lines: bool,
    pub line_ends: bool,
    pub spaces: bool,
}

pub struct Pieces<'a>(Box<dyn Iterator<Item = Piece<'a>> + 'a>);

impl<'a> Pieces<'a> {
    pub fn of(text: &'a [u8], cutting: Cutting) -> Self {
        let blank = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
        let lines = text.split_inclusive(|&byte| byte == b'\n').map(cutting.shorten).enumerate();
        let lines = lines.filter(move |(_, line)| cutting.blank_lines || !line.iter().all(blank));
        Pieces(Box::new(lines.flat_map(move |(line, whole)| {
            let end = cutting.line_ends.then_some(&b""[..]);
            let pieces = whole.chunk_by(move |a, b| blank(a) == blank(b)).chain(end);
            let placed = pieces.scan(0, move |next, text| {
                Some(Piece { text, line, column: std::mem::replace(next, *next + text.len()) })
            });
            placed.filter(move |piece| cutting.spaces || !piece.text.first().is_some_and(blank))
        })))
    }

    /// The next piece of each that is not plainly the same in both. A NaN never is.
    pub fn next_in_doubt(&mut self, other: &mut Self) -> [Option<Piece<'a>>; 2] {
        loop {
            match [self.0.next(), other.0.next()] {
                [Some(ours), Some(theirs)] if ours.text == theirs.text && !ours.is_nan() => {}
                pair => return pair,
            }
        }
    }
}

impl Piece<'_> {
    pub fn is_nan(&self) -> bool {
        self.text.strip_prefix(b"-").unwrap_or(self.text).eq_ignore_ascii_case(b"nan")
    }
}
