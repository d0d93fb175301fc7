//! Finding a grid of a known size in a solution's input. A search reports only where it went, and
//! the input tells the walls from the cells that it never got to.

/// Each grid of this size, as the text of each cell, row by row.
pub fn find<'a>(input: &'a [u8], (rows, columns): (usize, usize)) -> Vec<Vec<&'a [u8]>> {
    let lines = input.split(|&byte| byte == b'\n' || byte == b'\r');
    let lines = lines.filter(|line| !line.trim_ascii().is_empty());
    // The rows, and above them perhaps a header or two that happen to be as wide.
    let fitting: Vec<_> = lines.map(|line| cells(line, columns)).collect();
    let is_header = |line: &Option<Vec<&[u8]>>| {
        line.iter().flatten().all(|cell| cell.iter().all(u8::is_ascii_digit))
    };
    let blocks = fitting.split(Option::is_none).filter(|block| {
        (rows..=rows + 2).contains(&block.len())
            && block[..block.len() - rows].iter().all(is_header)
    });
    let grids: Vec<_> = blocks
        .map(|block| block[block.len() - rows..].iter().flatten().flatten().copied().collect())
        .collect();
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

/// `text` as `count` cells, which are its words or else its characters.
fn cells(text: &[u8], count: usize) -> Option<Vec<&[u8]>> {
    let is_gap = |byte: &u8| !byte.is_ascii_graphic() || b",;[]{}\"'".contains(byte);
    let words = || text.split(is_gap).filter(|word| !word.is_empty() && word != b"vec!");
    if words().count() == count {
        return Some(words().collect());
    }
    let characters = || words().flat_map(|word| word.chunks(1));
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
}
