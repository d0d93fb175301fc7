//! Input in which a space means something.

use judge_input::Input;

#[test]
fn a_grid_keeps_spaces_that_are_among_its_symbols() {
    for ending in ["\n", "\r\n"] {
        for rows in [["# #", "  #"], ["   ", " # "], [" ##", "   "]] {
            for head in ["", "2 3"] {
                let lines = [head, rows[0], rows[1], ""];
                let mut input = Input::new(std::io::Cursor::new(
                    lines[usize::from(head.is_empty())..].join(ending),
                ));
                let size = if head.is_empty() { (2, 3) } else { (input.int(), input.int()) };
                assert_eq!(
                    input.grid(size, b"# "),
                    grid_queue::Grid::from_rows(rows.map(Vec::from).into())
                );
            }
        }
    }
}

#[test]
fn lines_keep_their_indentation_and_blank_ones_count() {
    let mut input = Input::new(&b"\xEF\xBB\xBF a\r\n\r\n.\n\x1a"[..]);
    assert_eq!(std::iter::from_fn(|| input.next_line()).collect::<Vec<_>>(), [" a", "", "."]);
    let mut input = Input::new(&b"\n\na"[..]);
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| input.next_line()).take(9)), ["", "", "a"]);
}

/// Looking through the rest of the blank lines again at each of them would take hours.
#[test]
fn a_run_of_blank_lines_is_looked_through_once() {
    let mut input = Input::new(std::io::Cursor::new("\n".repeat(1_000_000) + "end\n"));
    let mut lines = 0;
    while input.has_more() {
        lines += usize::from(input.next_line().is_some());
    }
    assert_eq!(lines, 1_000_001);
}
