//! Finding a grid of a known size in a solution's input. A search reports only where it went, and
//! the input tells the walls from the cells that it never got to.

/// Each grid of this size, as the text of each cell, row by row. If one of them cannot be told from
/// the lines around it there are none, since the rest would be given to the wrong test cases.
pub fn find<'a>(input: &'a [u8], (rows, columns): (usize, usize)) -> Vec<Vec<&'a [u8]>> {
    let Some(grids) = in_rows(input, (rows, columns)) else { return Vec::new() };
    let literal = |text: &'a [u8]| {
        let start = text.iter().position(|byte| b"[{".contains(byte))?;
        let inner = text.get(start + 1..text.iter().rposition(|byte| b"]}".contains(byte))?)?;
        let has_rows = rows > 1 || inner.iter().any(|byte| b"[{\"'".contains(byte));
        cells(inner, rows.checked_mul(columns)?).filter(|_| has_rows)
    };
    if !grids.is_empty() {
        return grids;
    }
    // A literal stands between one `=` and the next, on any number of lines; or on a line of its own.
    let between =
        |ends: &[u8]| Vec::from_iter(input.split(|byte| ends.contains(byte)).filter_map(literal));
    Some(between(b"=")).filter(|grids| !grids.is_empty()).unwrap_or_else(|| between(b"\n="))
}

/// A line of the input that is not blank.
struct Line<'a> {
    text: &'a [u8],
    /// Its cells, if it is as wide as the grid.
    cells: Option<Vec<&'a [u8]>>,
    /// How many words it has, if so. The rows of a grid agree in that, and a header often does not.
    style: Option<usize>,
    above: &'a [u8],
}

/// The grids that have a line for each row, unless one is in doubt.
fn in_rows(input: &[u8], (rows, columns): (usize, usize)) -> Option<Vec<Vec<&[u8]>>> {
    let texts = input.split(|&byte| byte == b'\n' || byte == b'\r');
    let texts = texts.filter(|text| !text.trim_ascii().is_empty());
    let lines = Vec::from_iter(texts.scan(&input[..0], |above, text| {
        let cells = cells(text, columns);
        let style = cells.as_ref().map(|_| words(text).count());
        Some(Line { text, cells, style, above: std::mem::replace(above, text) })
    }));
    let is_header = |line: &Line<'_>| numbers(line.text).is_some();
    let follows_size = |line: &Line<'_>| {
        numbers(line.above).is_some_and(|numbers| {
            numbers.windows(2).any(|pair| pair == [rows, columns] || pair == [columns, rows])
                || rows == columns && numbers.first() == Some(&rows)
        })
    };
    let blocks = Vec::from_iter(lines.chunk_by(|one, next| one.style == next.style));
    let may_hold_grid = |block: &[Line<'_>]| block[0].style.is_some() && block.len() >= rows;
    let usual = blocks.iter().find(|block| may_hold_grid(block) && follows_size(&block[0]));
    let is_size_given = lines.iter().any(|line| line.cells.is_some() && follows_size(line));

    let mut grids = Vec::new();
    for (at, block) in blocks.iter().enumerate().filter(|(_, block)| may_hold_grid(block)) {
        let heads_next = || {
            let next = blocks.get(at + 1).filter(|next| may_hold_grid(next));
            next.is_some() && block.len() <= 2 && block.iter().all(is_header)
        };
        if usual.map_or_else(heads_next, |usual| usual[0].style != block[0].style) {
            continue;
        }
        // The rows, and above them perhaps a header or two that happen to look the same.
        let (headers, grid) = block.split_at(block.len() - rows);
        let is_spaced = |line: &Line<'_>| line.style > Some(1) || columns == 1;
        let is_grid = headers.len() <= 2 && headers.iter().all(|it| is_header(it) && is_spaced(it));
        let has_size = grid.first().is_some_and(follows_size);
        let may_start_earlier =
            headers.iter().any(follows_size) && !(has_size && headers.len() == 1);
        // If one grid follows its size, what does not may be a header or a part of another grid.
        if may_start_earlier || is_size_given && is_grid != has_size {
            return None;
        }
        let cells = grid.iter().flat_map(|line| &line.cells).flatten().copied();
        grids.extend(is_grid.then(|| cells.collect()));
    }
    Some(grids)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| !byte.is_ascii_graphic() || b",;[]{}\"'".contains(byte);
    text.split(is_gap).filter(|word| !word.is_empty() && word != b"vec!")
}

/// The words of `text`, if all are numbers.
fn numbers(text: &[u8]) -> Option<Vec<usize>> {
    words(text).map(|word| str::from_utf8(word).ok()?.parse().ok()).collect()
}

/// `text` as `count` cells, which are its words or else its characters.
fn cells(text: &[u8], count: usize) -> Option<Vec<&[u8]>> {
    if words(text).count() == count {
        return Some(words(text).collect());
    }
    let characters = || words(text).flat_map(|word| word.chunks(1));
    (characters().count() == count).then(|| characters().collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_grid_is_found_however_it_is_written() {
        let found = |text: &str, size| {
            super::find(text.as_bytes(), size).pop().map(|cells| cells.join(&b' '))
        };
        for text in [
            "2 2\r\n10\r\n\r\n01\r\n",
            "2 2\n1 0\n0,1\nmore text here",
            "map = [[1,0],[0,1]];",
            "int map[2][2] = {\n  {1, 0},\n  {0, 1},\n};",
            "int[][] map = new int[][]{{1, 0},\n{0, 1}};",
            "let map = vec![vec![1, 0], vec![0, 1]];",
            "from = [0,0], map = [\n[1,0],\n[0,1]\n], to = [1,1]",
        ] {
            assert_eq!(found(text, (2, 2)).unwrap(), b"1 0 0 1", "{text}");
        }
        assert_eq!(found("3 1\n-1 0 10", (1, 3)).unwrap(), b"-1 0 10");
        assert_eq!(found("[[1,0],[0,1]]\n7", (2, 2)).unwrap(), b"1 0 0 1");
        assert_eq!(found("grid = [[0,2]], from = [0,1], k = 1", (1, 2)).unwrap(), b"0 2");
        assert_eq!(found("8\n0 0\n7 0", (8, 8)), None);
    }

    /// Every three tests of these sizes, in each way to write a row.
    #[test]
    fn the_grids_of_several_tests_are_all_found_or_none_is() {
        let sizes = [(1, 2), (2, 1), (2, 2), (3, 2), (2, 3), (3, 3), (5, 2), (10, 3)];
        for (symbols, gap) in [(["#", "."], ""), (["0", "1"], ""), (["0", "1"], " ")] {
            for pick in 0..sizes.len().pow(3) {
                let tests = [pick % 8, pick / 8 % 8, pick / 64].map(|at| sizes[at]);
                let grid = |test: usize| {
                    let cells = 0..tests[test].0 * tests[test].1;
                    Vec::from_iter(cells.map(|cell| symbols[usize::from(cell % 3 == test)]))
                };
                let mut input = String::from("3\n");
                for (test, (rows, columns)) in tests.into_iter().enumerate() {
                    input += &format!("{rows} {columns}\n");
                    grid(test).chunks(columns).for_each(|row| input += &(row.join(gap) + "\n"));
                }
                for size in tests {
                    let own = (0..3).filter(|&test| tests[test] == size);
                    let own = Vec::from_iter(own.map(|test| grid(test).concat().into_bytes()));
                    let found = super::find(input.as_bytes(), size);
                    let found = Vec::from_iter(found.iter().map(|cells| cells.concat()));
                    let may_be_unsure =
                        !gap.is_empty() || size.1 == 1 || size.0 == 1 && symbols[0] == "0";
                    assert!(
                        found == own || found.is_empty() && may_be_unsure,
                        "{size:?} in\n{input}"
                    );
                }
            }
        }
    }
}
