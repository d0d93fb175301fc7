use grid_queue::{bfs, BitGrid, Cell, Frontier, Grid};
use stress_gen::Random;

const SIDES: [usize; 12] = [1, 2, 7, 8, 9, 15, 16, 17, 63, 64, 65, 129];

/// A maze in both forms, and a few cells in it.
fn maze(size: Cell, random: &mut Random) -> (Grid<u8>, BitGrid, Vec<Cell>) {
    let walls = random.pick(&[0, 20, 38]);
    let mut row = |_| (0..size.1).map(|_| b".#"[usize::from(random.chance(walls))]).collect();
    let rows: Vec<Vec<u8>> = (0..size.0).map(&mut row).collect();
    let mut free = BitGrid::new(size);
    rows.iter().enumerate().for_each(|(at, row)| free.insert_row(at, row, b'.'));
    let cells = (0..3).map(|_| (random.int(0..=size.0 - 1), random.int(0..=size.1 - 1))).collect();
    (Grid::from_rows(rows), free, cells)
}

fn mazes() -> impl Iterator<Item = (Grid<u8>, BitGrid, Vec<Cell>)> {
    let mut random = Random::new(1);
    let sizes = SIDES.into_iter().flat_map(|rows| SIDES.map(|columns| (rows, columns)));
    sizes.map(move |size| maze(size, &mut random))
}

#[test]
fn each_step_of_a_flood_is_one_layer_of_the_plain_search() {
    for (grid, mut free, starts) in mazes() {
        let moves = |cell| grid.neighbours(cell).filter(|&next| grid[next] == b'.');
        let mut expected: Vec<_> =
            bfs(grid.size(), starts.clone(), moves).map(|(c, d)| (d, c)).collect();
        let (mut flood, mut found) = (Frontier::new(&mut free, starts), Vec::new());
        for step in 0.. {
            if flood.is_empty() {
                break;
            }
            found.extend(flood.cells().map(|cell| (step, cell)));
            flood.advance(&mut free);
        }
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{:?}", grid.size());
        assert!(found.iter().all(|&(_, cell)| !free.contains(cell)));
    }
}

#[test]
fn distances_agree_and_a_path_is_that_long_and_walkable() {
    for (grid, mut free, cells) in mazes() {
        let (start, goal) = (cells[0], cells[1]);
        let moves = |cell| grid.neighbours(cell).filter(|&next| grid[next] == b'.');
        let path = bfs(grid.size(), [start], moves).path_to(goal);
        let mut goals = BitGrid::new(grid.size());
        goals.insert(goal);
        let steps = Frontier::new(&mut free, [start]).steps_to(&goals, &mut free);
        assert_eq!(steps, path.as_ref().map(|path| path.len() - 1));
        if let Some(path) = path {
            assert_eq!((path[0], path[path.len() - 1]), (start, goal));
            assert!(path.windows(2).all(|step| moves(step[0]).any(|next| next == step[1])));
        }
    }
}

#[test]
fn a_search_asks_for_no_neighbours_that_it_does_not_need() {
    let mut asked = Vec::new();
    let mut search = bfs(1000, [0], |node| {
        asked.push(node);
        [node + 1]
    });
    assert_eq!(
        (search.next(), search.distance_to(3), search.distance_to(1)),
        (Some((0, 0)), Some(3), Some(1))
    );
    drop(search);
    assert_eq!(asked, [0, 1, 2]);
}

#[test]
fn triples_are_nodes() {
    let onward = |(a, b, c)| [(1, b, c), (a, 2, c), (a, b, 3)];
    let path = bfs((2, 3, 4), [(0, 0, 0)], onward).path_to((1, 2, 3));
    assert_eq!(path, Some(vec![(0, 0, 0), (1, 0, 0), (1, 2, 0), (1, 2, 3)]));
}

#[test]
fn every_byte_value_is_told_from_every_other() {
    let bytes: Vec<u8> = (0..=255).collect();
    for symbol in 0..=255 {
        let mut set = BitGrid::new((1, 256));
        set.insert_row(0, &bytes, symbol);
        assert!((0..256).filter(|&column| set.contains((0, column))).eq([usize::from(symbol)]));
    }
}

#[test]
#[should_panic(expected = "(0, 3) is outside the grid")]
fn a_column_never_runs_into_the_next_row() {
    let _ = Grid::new((2, 3), 0)[(0, 3)];
}

#[test]
#[should_panic(expected = "ragged rows: row 1 has length 1, and row 0 has 2")]
fn ragged_rows_are_refused() {
    Grid::from_rows(vec![vec![1, 2], vec![3], vec![4, 5, 6]]);
}

fn corridor(columns: usize) -> BitGrid {
    let mut free = BitGrid::new((1, columns));
    (0..columns).for_each(|column| free.insert((0, column)));
    free
}

#[test]
fn a_goal_or_a_free_set_of_another_size_is_refused() {
    for (goal, free) in [(30, 21), (21, 30), (21, 22)] {
        let steps = || {
            Frontier::new(&mut corridor(21), [(0, 0)])
                .steps_to(&corridor(goal), &mut corridor(free))
        };
        assert!(std::panic::catch_unwind(steps).is_err(), "{goal} {free}");
    }
}

#[test]
fn a_cell_that_is_opened_late_is_entered_in_any_column() {
    for door in 1..20 {
        let (mut free, mut goal) = (BitGrid::new((1, 21)), BitGrid::new((1, 21)));
        (0..21).filter(|&column| column != door).for_each(|column| free.insert((0, column)));
        goal.insert((0, 20));
        let mut flood = Frontier::new(&mut free, [(0, 0)]);
        free.insert((0, door));
        assert_eq!(flood.steps_to(&goal, &mut free), Some(20), "{door}");
    }
}
