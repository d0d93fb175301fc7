//! Holds each number, mark and sentence of `contest show` to a plain simulation of the problem.

use crate::common::{Run, Sandbox};
use crate::docs::brutes::distances;
use contest_show::{console, page, svg, Show};
use std::collections::BTreeMap;

/// What one search would find if it ran alone, and to its end.
#[derive(Default)]
struct Truth {
    /// For each node that can be reached, as the solution knows it.
    far: BTreeMap<String, usize>,
    walls: Vec<String>,
    goals: Vec<String>,
    /// How many searches there are, one after another.
    rounds: usize,
    /// Another search may block it.
    has_rival: bool,
}

type Node = Vec<usize>;

fn label(node: &[usize]) -> String {
    let text = stress_gen::spaced(node).replace(' ', ", ");
    if node.len() == 1 {
        text
    } else {
        format!("({text})")
    }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}

fn nodes(sides: &[usize]) -> Vec<Node> {
    sides.iter().fold(vec![vec![]], |all, &side| {
        all.iter().flat_map(|node| (0..side).map(move |at| [&node[..], &[at]].concat())).collect()
    })
}

fn apart(a: &[usize], b: &[usize]) -> Vec<usize> {
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).collect()
}

fn is_beside(a: &[usize], b: &[usize]) -> bool {
    apart(a, b).iter().sum::<usize>() == 1
}

fn simulate(
    sides: &[usize],
    is_start: impl Fn(&Node) -> bool,
    cost: impl Fn(&Node, &Node) -> Option<usize>,
) -> Truth {
    let all = nodes(sides);
    let costs: Vec<Vec<_>> = all.iter().map(|a| all.iter().map(|b| cost(a, b)).collect()).collect();
    let far = distances(all.len(), |at| is_start(&all[at]), |a, b| costs[a][b]);
    Truth {
        far: all.iter().zip(far).filter_map(|(node, far)| Some((label(node), far?))).collect(),
        ..Truth::default()
    }
}

/// A grid's symbols, and its sides.
struct Map(Vec<String>, Vec<usize>);

impl Map {
    fn of(rows: &[&str]) -> Self {
        Map(rows.concat().chars().map(String::from).collect(), vec![rows.len(), rows[0].len()])
    }

    fn at(&self, node: &[usize]) -> &str {
        &self.0[self.1.iter().zip(node).fold(0, |at, (side, place)| at * side + place)]
    }

    fn all(&self, symbol: &str) -> Vec<String> {
        nodes(&self.1)
            .iter()
            .filter(|node| self.at(node) == symbol)
            .map(|node| label(node))
            .collect()
    }

    fn walk(&self, is_start: impl Fn(&Node) -> bool, wall: &str) -> Truth {
        Truth {
            walls: self.all(wall),
            ..simulate(&self.1, is_start, |a, b| {
                (is_beside(a, b) && self.at(b) != wall).then_some(1)
            })
        }
    }

    fn fire(&self, symbols: [&str; 2]) -> Vec<Truth> {
        symbols
            .map(|symbol| Truth {
                has_rival: true,
                ..self.walk(|node| self.at(node) == symbol, "#")
            })
            .into()
    }
}

/// For each part, the truth of each layer.
fn truths(name: &str, input: &str) -> Vec<Vec<Truth>> {
    let (lines, all): (Vec<_>, _) = (input.lines().collect(), numbers(input));
    let map = || Map::of(&lines[1..]);
    let is_edge = |a: &Node, b: &Node| all[2..].chunks(2).any(|edge| edge == [a[0], b[0]]);
    let truth = match name {
        "cses-1192" => {
            let map = map();
            let room = |node: &Node| map.walk(|start| start == node, "#").far;
            let is_first = |node: &Node| {
                map.at(node) == "." && room(node).keys().all(|other| numbers(other) >= *node)
            };
            let firsts: Vec<_> = nodes(&map.1).into_iter().filter(is_first).collect();
            Truth { rounds: firsts.len(), ..map.walk(|node| firsts.contains(node), "#") }
        }
        "cses-1193" => {
            Truth { goals: map().all("B"), ..map().walk(|node| map().at(node) == "A", "#") }
        }
        "boj-1261" | "boj-2206" => {
            let (map, is_start) = (map(), |node: &Node| node.iter().all(|&at| at == 0));
            let price = |a: &Node, b: &Node| {
                is_beside(&a[..2], &b[..2]).then(|| usize::from(map.at(b) == "1"))
            };
            match name {
                "boj-1261" => simulate(&map.1, is_start, price),
                _ => simulate(&[map.1[0], map.1[1], 2], is_start, |a, b| {
                    (a[2] + price(a, b)? == b[2]).then_some(1)
                }),
            }
        }
        "boj-7569" => {
            let map = Map(
                input.split_whitespace().skip(3).map(String::from).collect(),
                vec![all[2], all[1], all[0]],
            );
            Truth { goals: map.all("0"), ..map.walk(|node| map.at(node) == "1", "-1") }
        }
        "boj-7562" => Truth {
            goals: vec![label(&all[4..])],
            ..simulate(
                &[all[1]; 2],
                |node| *node == all[2..4],
                |a, b| (apart(a, b).iter().product::<usize>() == 2).then_some(1),
            )
        },
        "cses-1667" => Truth {
            goals: vec![label(&all[..1])],
            ..simulate(
                &[all[0] + 1],
                |node| node[0] == 1,
                |a, b| (is_edge(a, b) || is_edge(b, a)).then_some(1),
            )
        },
        "boj-2252" => {
            // A student comes one step after the last of those who must stand before.
            let depth = |depths: &Vec<usize>, one| {
                all[2..]
                    .chunks(2)
                    .filter(|pair| pair[1] == one)
                    .map(|pair| depths[pair[0]] + 1)
                    .max()
                    .unwrap_or(0)
            };
            let depths = (0..all[0]).fold(vec![0; all[0] + 1], |depths, _| {
                (0..=all[0]).map(|one| depth(&depths, one)).collect()
            });
            Truth {
                far: (1..=all[0]).map(|one| (one.to_string(), depths[one])).collect(),
                ..Truth::default()
            }
        }
        "boj-1525" => {
            let (mut far, mut ring) = (BTreeMap::new(), vec![all.clone()]);
            for slides in 0..=11 {
                ring.retain(|tiles| *far.entry(format!("{tiles:?}")).or_insert(slides) == slides);
                let swaps = nodes(&[9, 9])
                    .into_iter()
                    .filter(|two| is_beside(&[two[0] / 3, two[0] % 3], &[two[1] / 3, two[1] % 3]));
                let slid = |two: Node| {
                    ring.iter()
                        .filter(|tiles| tiles[two[0]] == 0)
                        .cloned()
                        .map(|mut tiles| {
                            tiles.swap(two[0], two[1]);
                            tiles
                        })
                        .collect::<Vec<_>>()
                };
                ring = swaps.flat_map(slid).collect();
            }
            Truth { far, ..Truth::default() }
        }
        "boj-4179" | "boj-4179-queues" => return vec![map().fire(["F", "J"])],
        "boj-5427" => {
            return lines[1..]
                .split(|line| line.contains(' '))
                .skip(1)
                .map(|rows| Map::of(rows).fire(["*", "@"]))
                .collect()
        }
        _ => return Vec::new(),
    };
    vec![vec![truth]]
}

pub fn check(sandbox: &Sandbox, name: &str, input: &str) {
    let mut program = sandbox.command(sandbox.path("target/debug").join(name), &[]);
    sandbox.write("trace", "");
    program.env("GRID_QUEUE_TRACE", sandbox.path("trace"));
    let (answer, truths) = (Run::of(program, input).out, truths(name, input));
    for (layers, part) in truths.iter().zip(1..) {
        let trace = sandbox.read("trace");
        let show =
            Show::new(name, [&trace, input, &answer].map(str::as_bytes), None, Some(part)).unwrap();
        assert_eq!(show.parts.len(), truths.len(), "{input}");
        let text =
            anstream::adapter::strip_str(&console::draw(&show, None).unwrap().0.text).to_string();
        // Only a failing test shows this.
        println!("{name} on\n{input}\n{text}");
        let picture = show.picture(part - 1).unwrap();
        let (page, drawing) = (page::draw(&show).unwrap().text, svg::draw(&show).unwrap().text);
        check_unreached(layers, &text);
        let drawn_words: Vec<_> = drawing
            .split('<')
            .filter_map(|tag| Some(tag.split_once('>')?.1))
            .flat_map(str::split_whitespace)
            .collect();
        for sentence in &picture.story {
            assert!(
                text.contains(sentence)
                    && page.contains(sentence)
                    && drawn_words.join(" ").contains(sentence),
                "{sentence}"
            );
        }
        let mut story = picture.story.iter().peekable();
        for truth in layers {
            let ending = story.next().unwrap();
            let is_of_goals = |it: &&String| it.contains(" reached ") || it.contains(" not reach ");
            check_ending(truth, ending);
            check_goals(truth, story.next_if(is_of_goals).map_or("", String::as_str));
        }
        story.for_each(|sentence| check_remark(layers, sentence, last_taken(&text)));
        for (layer, (truth, own)) in layers.iter().zip(&picture.part.names).enumerate() {
            let mut shown = check_panels(truth, own, name, &text);
            let start = format!(r#"<text data-layer="{layer}""#);
            let texts = drawing
                .split(&start)
                .skip(1)
                .filter(|tag| !tag.split('>').next().unwrap().contains("refused"));
            let mut drawn: Vec<usize> =
                texts.map(|tag| tag.split(['>', '<']).nth(1).unwrap().parse().unwrap()).collect();
            shown.sort_unstable();
            drawn.sort_unstable();
            assert_eq!(shown, drawn);
        }
    }
}

/// The step of the last node taken. Every node that is nearer has been pushed.
fn last_taken(text: &str) -> usize {
    let told = text.split_once("node taken was ").and_then(|told| told.1.split_once(" at "));
    told.map_or(0, |told| numbers(told.1)[0])
}

/// The terminal's grids and tables. Returns the numbers in the grids.
fn check_panels(truth: &Truth, layer: &str, problem: &str, text: &str) -> Vec<usize> {
    let (mut shown, taken) = (Vec::new(), last_taken(text));
    for (heading, rows) in text.split("\n\n").filter_map(|panel| panel.split_once('\n')) {
        let Some(sheet) =
            heading.strip_prefix(layer).filter(|rest| rest.is_empty() || rest.starts_with(','))
        else {
            continue;
        };
        if rows.contains("pop   vertex") {
            for row in rows.lines().skip(1).map(|row| row.trim().split_once(' ').unwrap().1.trim())
            {
                let (vertex, rest) = row.split_at(
                    row.find([')', ']'])
                        .filter(|_| row.starts_with(['(', '[']))
                        .map_or(row.find(' ').unwrap(), |end| end + 1),
                );
                assert_eq!(truth.far[vertex], numbers(rest)[0]);
            }
            continue;
        }
        for (line, row) in rows.lines().zip(0..) {
            for (mark, column) in line.replace('*', " ").split_whitespace().zip(0..) {
                let node = label(&match (problem, numbers(sheet).first().copied().unwrap_or(0)) {
                    ("boj-7569", layer) => vec![layer, row, column],
                    ("boj-2206", state) => vec![row, column, state],
                    _ => vec![row, column],
                });
                let (far, is_wall) = (truth.far.get(&node), truth.walls.contains(&node));
                match mark {
                    "#" => assert!(is_wall, "{node}"),
                    "-" => assert!(!is_wall && far.is_none(), "{node}"),
                    "~" => assert!(far.is_some(), "{node}"),
                    "x" | "=" => assert!(truth.has_rival && far.is_some(), "{node}"),
                    "." => {
                        assert!(truth.has_rival || far.is_none_or(|&far| far >= taken), "{node}")
                    }
                    number => assert_eq!(far, Some(&number.parse().unwrap()), "{node}"),
                }
                shown.extend(mark.parse::<usize>());
            }
        }
    }
    shown
}

fn check_ending(truth: &Truth, sentence: &str) {
    let after = |words: &str| sentence.split_once(words).map(|split| split.1);
    assert_eq!(sentence.contains("had no start"), truth.far.is_empty());
    assert_eq!(
        sentence.contains(&format!("{} searches ran one after another", truth.rounds)),
        truth.rounds > 1
    );
    let Some(farthest) = truth.far.values().max().copied() else { return };
    let told = numbers(after("step was ").or(after("cost was ")).unwrap())[0];
    assert!(told <= farthest);
    if let Some((node, far)) = after("node taken was ").and_then(|rest| rest.split_once(" at ")) {
        assert_eq!(truth.far[node], numbers(far)[0]);
        assert!(truth.rounds > 1 || (told - numbers(far)[0]) <= 1);
    }
    if let Some((before, _)) = sentence.split_once(" starts;") {
        let starts = truth.far.values().filter(|&&far| far == 0).count();
        assert_eq!(numbers(before), [starts]);
    }
}

fn check_goals(truth: &Truth, sentence: &str) {
    let reachable = truth.goals.iter().filter(|goal| truth.far.contains_key(*goal)).count();
    let after = |words: &str| sentence.split_once(words)?.1.split_once(" at ");
    for (node, far) in ["reached its goal ", "the farthest "].into_iter().filter_map(after) {
        assert_eq!(truth.far[node], numbers(far)[0]);
    }
    let missed: Vec<_> = truth.goals.iter().filter(|goal| !truth.far.contains_key(*goal)).collect();
    let told = match (reachable, missed.first()) {
        (0, None) => {
            return assert!(
                truth.has_rival && !sentence.starts_with("fire reached")
                    || !sentence.contains("goal")
            )
        }
        (0, Some(goal)) if missed.len() == 1 => format!("did not reach its goal {goal}"),
        (_, Some(goal)) => {
            format!(
                "reached {reachable} of the {} goals asked for, and not {goal}",
                truth.goals.len()
            )
        }
        (1, None) => format!("reached its goal {}", truth.goals[0]),
        (_, None) => format!("reached all {reachable} goals"),
    };
    assert!(sentence.contains(&told), "{told}");
}

/// The count of a grid's cells that were never pushed, against its one panel.
fn check_unreached(layers: &[Truth], text: &str) {
    if layers.len() == 1 && !text.contains(", state ") && text.contains("0 start") {
        let (grid, below) = text.split_once("0 start").unwrap();
        let panels = grid.split("\n\n").filter(|panel| !panel.starts_with("input"));
        let marks = panels.flat_map(|panel| panel.split([' ', '*', '\n']));
        let marked = marks.filter(|&mark| mark == ".").count();
        let told = below.lines().find(|line| line.contains("never pushed: "));
        assert_eq!(told.map_or(0, |line| numbers(line)[0]), marked);
    }
}

/// A sentence on where two searches met, or on the vertices that none reached.
fn check_remark(layers: &[Truth], sentence: &str, taken: usize) {
    match (sentence.split_once(": ").unwrap_or_default(), sentence.find('(')) {
        ((why, nodes), _) if why.ends_with("out of reach") => {
            let is_reached = |cell: &str| layers[0].far.contains_key(cell.trim());
            assert!(!nodes.split_inclusive(')').any(is_reached))
        }
        (("never pushed", nodes), _) => {
            let is_due = |node: &str| layers[0].far.get(node).is_some_and(|&far| far < taken);
            assert!(!nodes.split(' ').any(is_due))
        }
        // `check_unreached` holds these to the grid.
        ((why, _), _) if why.ends_with("never pushed") => {}
        (_, None) => assert!(sentence.starts_with("they meet at")),
        (_, Some(start)) => {
            let told = numbers(&sentence[start..]);
            let [fire, runner] = [0, 1].map(|layer| layers[layer].far[&label(&told[..2])]);
            assert_eq!((told[2], told[told.len() - 1]), (fire.min(runner), fire.max(runner)));
            assert_eq!(sentence.contains("runner wins"), runner < fire);
        }
    }
}
