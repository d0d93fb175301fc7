//! Lists pasted from a problem's page or from a program: `[[1, 0], [1, 1]]`, `{{1, 0}, {1, 1},};`.

use super::{number, report::quote, Input, Lack, Number};
use grid_queue::Grid;

fn is_punctuation(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | ',' | ';')
}

impl Input {
    /// Whether a list comes next.
    pub fn at_list(&mut self) -> bool {
        if self.skip_spaces(true) == Ok('v') && self.preview(is_punctuation).text == "vec!" {
            self.advance(4);
        }
        matches!(self.peek(), Ok('[' | '{'))
    }

    /// Reads a list, calling `item` to read each item, and returns how many there were. The calls
    /// set the depth, so a literal that nests deeper is refused at the first bracket too many.
    ///
    /// ```
    /// # use judge_input::{number, Input};
    /// let mut input = Input::new("[[1, 2,], {3}, []]; 9".as_bytes());
    /// let mut sum = 0;
    /// let lists = input.list(|input| {
    ///     input.list(|input| sum += input.item(number("a digit", 0..=9)));
    /// });
    /// assert_eq!((lists, sum), (3, 6));
    /// assert_eq!(input.optional(number("a digit", 0..=9)), Some(9));
    /// ```
    pub fn list(&mut self, mut item: impl FnMut(&mut Self)) -> usize {
        if !self.at_list() {
            self.unexpected("[ or { to open a list");
        }
        let close = if self.peek() == Ok('[') { ']' } else { '}' };
        self.advance(1);
        let mut count = 0;
        while !self.take(close, true) {
            if matches!(self.peek(), Err(Lack::End) | Ok(']' | '}' | ';')) {
                self.unexpected(format_args!("{} to close the list", close));
            }
            item(self);
            count += 1;
            self.take(',', true);
        }
        self.take(';', false);
        count
    }

    /// Reads a number inside a [`list`](Self::list).
    pub fn item(&mut self, number: Number<'_>) -> usize {
        if self.skip_spaces(true).is_ok_and(is_punctuation) {
            self.unexpected(number.expected());
        }
        self.number(&number, is_punctuation)
    }

    /// Reads a number after a list, if there is one. At a terminal it must be on the same line,
    /// since waiting for another would hold up the answer.
    pub fn optional(&mut self, number: Number<'_>) -> Option<usize> {
        self.take(',', false);
        self.skip_spaces(!self.is_typed()).ok()?;
        // `start = 2` is not to be taken for text left over.
        let rest = self.preview(|c| matches!(c, '\n' | '/' | '#')).text;
        if rest.starts_with(char::is_alphabetic)
            && rest.contains(['=', ':'])
            && rest.contains(|c: char| c.is_ascii_digit())
        {
            self.fail(format_args!("{} as a bare number", number.what), quote(Ok(rest.trim_end())));
        }
        let digits = rest.trim_start_matches(['-', '+']);
        let value = digits.starts_with(|c: char| c.is_ascii_digit()).then(|| self.item(number));
        self.take(';', false);
        value
    }

    /// Reads a list of equally long lists of digits up to `highest`, as the characters `b'0'` and
    /// so on that [`grid`](Self::grid) would give.
    pub fn grid_literal(&mut self, highest: u8) -> Grid<u8> {
        let (mut cells, mut columns) = (Vec::new(), None);
        let rows = self.list(|input| {
            let found = input.list(|input| {
                cells.push(b'0' + input.item(number("a cell", 0..=highest.min(9).into())) as u8);
                input.limit_cells(cells.len());
            });
            let wanted = *columns.get_or_insert(found);
            if wanted == 0 {
                input.fail("at least one cell", "an empty list");
            } else if found != wanted {
                input.fail(format_args!("a row of {} cells", wanted), found);
            }
        });
        let columns = columns.unwrap_or_else(|| self.fail("at least one row", "an empty list"));
        Grid::from_vec((rows, columns), cells)
    }

    fn peek(&self) -> Result<char, Lack> {
        self.with(|reader| reader.char_at(0))
    }

    /// Takes `mark` if it comes next, looking past line breaks if `lines`.
    fn take(&mut self, mark: char, lines: bool) -> bool {
        let found = self.skip_spaces(lines) == Ok(mark);
        self.advance(usize::from(found));
        found
    }
}
