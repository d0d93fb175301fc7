//! Small inputs for the recipes, with answers that are found with no queue and no shared crate.

use stress_gen::{edge_lines, spaced, Graph, Random};

type Trial = (String, Box<dyn Fn(&str) -> bool>);

fn exactly(input: String, answers: impl IntoIterator<Item = impl ToString>) -> Trial {
    let answer =
        answers.into_iter().map(|answer| answer.to_string()).collect::<Vec<_>>().join("\n");
    (input, Box::new(move |output| output == answer))
}

/// Relaxes every pair of nodes until nothing changes.
pub fn distances(
    nodes: usize,
    is_start: impl Fn(usize) -> bool,
    cost: impl Fn(usize, usize) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut best: Vec<_> = (0..nodes).map(|node| is_start(node).then_some(0)).collect();
    loop {
        let least = |to: usize| {
            (0..nodes).filter_map(|from| Some(best[from]? + cost(from, to)?)).chain(best[to]).min()
        };
        let next: Vec<_> = (0..nodes).map(least).collect();
        if next == std::mem::replace(&mut best, next.clone()) {
            return best;
        }
    }
}

fn or_minus_one(answer: Option<usize>) -> i64 {
    answer.map_or(-1, |answer| answer as i64)
}

struct Map {
    rows: usize,
    columns: usize,
    cells: Vec<u8>,
}

impl Map {
    fn new(random: &mut Random, symbols: &str) -> Self {
        let (rows, columns) = (random.int(1..=6), random.int(2..=10));
        Map { rows, columns, cells: random.string(rows * columns, symbols).into() }
    }

    fn text(&self) -> String {
        self.cells.chunks(self.columns).map(|row| String::from_utf8_lossy(row) + "\n").collect()
    }

    fn apart(&self, a: usize, b: usize) -> [usize; 2] {
        [
            (a / self.columns).abs_diff(b / self.columns),
            (a % self.columns).abs_diff(b % self.columns),
        ]
    }

    fn walk(
        &self,
        is_start: impl Fn(usize) -> bool,
        cost: impl Fn(u8) -> Option<usize>,
    ) -> Vec<Option<usize>> {
        distances(self.cells.len(), is_start, |a, b| {
            cost(self.cells[b]).filter(|_| self.apart(a, b).iter().sum::<usize>() == 1)
        })
    }
}

fn unless_wall(cell: u8) -> Option<usize> {
    (cell != b'#').then_some(1)
}

pub fn rooms(random: &mut Random) -> Trial {
    let map = Map::new(random, ".#");
    let is_first = |&cell: &usize| {
        map.walk(|start| start == cell, unless_wall)[..cell].iter().all(Option::is_none)
    };
    let rooms =
        (0..map.cells.len()).filter(|&cell| map.cells[cell] == b'.').filter(is_first).count();
    exactly(format!("{} {}\n{}", map.rows, map.columns, map.text()), [rooms])
}

pub fn labyrinth(random: &mut Random) -> Trial {
    let mut map = Map::new(random, "..#");
    let ends = random.distinct(2, 0..=map.cells.len() - 1);
    (map.cells[ends[0]], map.cells[ends[1]]) = (b'A', b'B');
    let input = format!("{} {}\n{}", map.rows, map.columns, map.text());
    let Some(length) = map.walk(|cell| cell == ends[0], unless_wall)[ends[1]] else {
        return exactly(input, ["NO"]);
    };
    let is_right = move |output: &str| {
        let moves =
            output.strip_prefix(&format!("YES\n{length}\n")).filter(|moves| moves.len() == length);
        let step = |cell: usize, letter| {
            let columns = map.columns as isize;
            let next = cell.checked_add_signed([-columns, columns, -1, 1]["UDLR".find(letter)?])?;
            unless_wall(*map.cells.get(next)?)
                .filter(|_| map.apart(cell, next).iter().sum::<usize>() == 1)
                .map(|_| next)
        };
        moves.and_then(|moves| moves.chars().try_fold(ends[0], step)) == Some(ends[1])
    };
    (input, Box::new(is_right))
}

pub fn route(random: &mut Random) -> Trial {
    let last = random.int(2..=9);
    let count = random.int(Graph::Simple.edges(last, 10));
    let links = random.graph(1..=last, count, Graph::Simple);
    let input = format!("{last} {count}\n{}", edge_lines(&links));
    let is_joined = move |a, b| links.contains(&(a, b)) || links.contains(&(b, a));
    let steps = distances(last + 1, |start| start == 1, |a, b| is_joined(a, b).then_some(1))[last];
    let Some(steps) = steps else { return exactly(input, ["IMPOSSIBLE"]) };
    let is_right = move |output: &str| {
        let told: Vec<usize> = output.split_whitespace().flat_map(str::parse).collect();
        let is_whole =
            told.len() == steps + 2 && told[..2] == [steps + 1, 1] && told[steps + 1] == last;
        is_whole && told[1..].windows(2).all(|pair| is_joined(pair[0], pair[1]))
    };
    (input, Box::new(is_right))
}

pub fn walls(random: &mut Random) -> Trial {
    let mut map = Map::new(random, "011");
    let last = map.cells.len() - 1;
    (map.cells[0], map.cells[last]) = (b'0', b'0');
    let broken = map.walk(|cell| cell == 0, |cell| Some(usize::from(cell == b'1')))[last];
    exactly(format!("{} {}\n{}", map.columns, map.rows, map.text()), broken)
}

pub fn knight(random: &mut Random) -> Trial {
    let side = random.int(4..=8);
    let (board, ends) =
        (Map { rows: side, columns: side, cells: Vec::new() }, random.list(2, 0..=side * side - 1));
    let jump = |a, b| (board.apart(a, b).iter().product::<usize>() == 2).then_some(1);
    let input = format!(
        "1\n{side}\n{}",
        edge_lines(&[ends[0], ends[1]].map(|cell| (cell / side, cell % side)))
    );
    exactly(input, distances(side * side, |cell| cell == ends[0], jump)[ends[1]])
}

pub fn tomatoes(random: &mut Random) -> Trial {
    let [columns, rows, layers] = [0; 3].map(|_| random.int(1..=4));
    let cells: Vec<i8> =
        (0..columns * rows * layers).map(|_| random.pick(&[0, 0, 0, 0, 1, -1])).collect();
    let place = |cell: usize| [cell % columns, cell / columns % rows, cell / columns / rows];
    let apart = |a, b| place(a).iter().zip(place(b)).map(|(a, b)| a.abs_diff(b)).sum::<usize>();
    let days = distances(
        cells.len(),
        |cell| cells[cell] == 1,
        |a, b| (apart(a, b) == 1 && cells[b] == 0).then_some(1),
    );
    let last = (0..cells.len())
        .filter(|&cell| cells[cell] == 0)
        .try_fold(0, |most, cell| Some(days[cell]?.max(most)));
    let lines: Vec<_> = cells.chunks(columns).map(spaced).collect();
    exactly(format!("{columns} {rows} {layers}\n{}\n", lines.join("\n")), [or_minus_one(last)])
}

pub fn puzzle(random: &mut Random) -> Trial {
    const SOLVED: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    fn slides(tiles: [u8; 9]) -> Vec<[u8; 9]> {
        let gap = tiles.iter().position(|&tile| tile == 0).unwrap();
        let beside =
            (0..9usize).filter(|at| (at / 3).abs_diff(gap / 3) + (at % 3).abs_diff(gap % 3) == 1);
        beside
            .map(|at| {
                tiles.map(|tile| {
                    if tile == 0 {
                        tiles[at]
                    } else if tile == tiles[at] {
                        0
                    } else {
                        tile
                    }
                })
            })
            .collect()
    }
    fn is_within(tiles: [u8; 9], most: usize) -> bool {
        tiles == SOLVED
            || most > 0 && slides(tiles).into_iter().any(|next| is_within(next, most - 1))
    }
    let tiles = (0..random.int(0..=9)).fold(SOLVED, |tiles, _| random.pick(&slides(tiles)));
    exactly(spaced(tiles), (0..).find(|&most| is_within(tiles, most)))
}

/// A burning maze with these symbols for the fire and the runner, and its answer.
fn escape(random: &mut Random, fire: u8, runner: u8) -> (Map, String) {
    let mut map = Map::new(random, &format!("......###{}", char::from(fire)));
    let start = random.int(0..=map.cells.len() - 1);
    map.cells[start] = runner;
    let burns = map.walk(|cell| map.cells[cell] == fire, unless_wall);
    let arrives = map.walk(|cell| cell == start, unless_wall);
    let is_edge = |&cell: &usize| {
        [0, map.rows - 1].contains(&(cell / map.columns))
            || [0, map.columns - 1].contains(&(cell % map.columns))
    };
    // Fire that caught the runner on the way would be at the exit no later.
    let exits = (0..map.cells.len())
        .filter(is_edge)
        .filter_map(|cell| arrives[cell].filter(|&at| burns[cell].is_none_or(|fire| at < fire)));
    let answer = exits.min().map_or("IMPOSSIBLE".into(), |seconds| (seconds + 1).to_string());
    (map, answer)
}

pub fn one_fire(random: &mut Random) -> Trial {
    let (map, answer) = escape(random, b'F', b'J');
    exactly(format!("{} {}\n{}", map.rows, map.columns, map.text()), [answer])
}

pub fn fire(random: &mut Random) -> Trial {
    let (mut input, mut answers) = ("3\n".to_string(), Vec::new());
    for _ in 0..3 {
        let (map, answer) = escape(random, b'*', b'@');
        input += &format!("{} {}\n{}", map.columns, map.rows, map.text());
        answers.push(answer);
    }
    exactly(input, answers)
}

pub fn one_wall(random: &mut Random) -> Trial {
    let mut map = Map::new(random, "001");
    let last = map.cells.len() - 1;
    (map.cells[0], map.cells[last]) = (b'0', b'0');
    let open = |cell| (cell == b'0').then_some(1);
    let (there, back) = (map.walk(|cell| cell == 0, open), map.walk(|cell| cell == last, open));
    let beside = |cell: usize, steps: &[Option<usize>]| {
        let sides = (0..=last).filter(|&side| map.apart(cell, side).iter().sum::<usize>() == 1);
        sides.filter_map(|side| steps[side]).min()
    };
    let through =
        (0..=last).filter_map(|cell| Some(beside(cell, &there)? + 2 + beside(cell, &back)?));
    let cells = through.chain(there[last]).min().map(|steps| steps + 1);
    exactly(format!("{} {}\n{}", map.rows, map.columns, map.text()), [or_minus_one(cells)])
}

pub fn lining_up(random: &mut Random) -> Trial {
    let students = random.int(2..=8);
    let heights = random.distinct(students, 1..=students);
    let pair = |_| {
        let two = random.distinct(2, 0..=students - 1);
        (heights[two[0].min(two[1])], heights[two[0].max(two[1])])
    };
    let pairs: Vec<_> = (0..students).map(pair).collect();
    let input = format!("{students} {students}\n{}", edge_lines(&pairs));
    let is_right = move |output: &str| {
        let line: Vec<usize> = output.split_whitespace().flat_map(str::parse).collect();
        let place = |student| line.iter().position(|&one| one == student);
        line.len() == students
            && (1..=students).all(|student| place(student).is_some())
            && pairs.iter().all(|&(first, later)| place(first) < place(later))
    };
    (input, Box::new(is_right))
}

pub fn brackets(random: &mut Random) -> Trial {
    let lines: Vec<_> = (1..9).map(|length| random.string(length, "(())[] a")).collect();
    let is_balanced = |line: &String| {
        (0..9)
            .fold(line.replace([' ', 'a'], ""), |left, _| left.replace("()", "").replace("[]", ""))
            .is_empty()
    };
    exactly(
        lines.join(".\n") + ".\n.\n",
        lines.iter().map(|line| if is_balanced(line) { "yes" } else { "no" }),
    )
}

pub fn sums(random: &mut Random, most: u64, is_counted: bool) -> Trial {
    let pairs: Vec<_> =
        (0..random.int(1..=30)).map(|digits| random.list(2, 0..=most >> (2 * digits))).collect();
    let lines =
        is_counted.then(|| pairs.len().to_string()).into_iter().chain(pairs.iter().map(spaced));
    exactly(lines.collect::<Vec<_>>().join("\n"), pairs.iter().map(|pair| pair[0] + pair[1]))
}

pub fn lists(random: &mut Random) -> Trial {
    let lists: Vec<_> =
        (0..random.int(1..=9)).map(|count| random.list(count, -99..=99i64)).collect();
    let cases: String =
        lists.iter().map(|list| format!("{}\n{}\n", list.len(), spaced(list))).collect();
    exactly(format!("{}\n{cases}", lists.len()), lists.iter().map(|list| list.iter().sum::<i64>()))
}

pub fn subordinates(random: &mut Random) -> Trial {
    let count = random.int(1..=20);
    let bosses: Vec<usize> = (2..=count).map(|employee| random.int(1..=employee - 1)).collect();
    let mut below = vec![0; count + 1];
    for mut employee in 2..=count {
        while employee > 1 {
            employee = bosses[employee - 2];
            below[employee] += 1;
        }
    }
    exactly(format!("{count}\n{}\n", spaced(&bosses)), [spaced(&below[1..])])
}
