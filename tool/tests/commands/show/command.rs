//! `contest show`, without a browser. tests/browser drives the page.

use crate::common::{load, Run, Sandbox};
use contest_judge::problem::Flags;

/// Shows a problem of the user's own, whose `main` has this body and `grid`, the input as bytes.
fn show_own(sandbox: &Sandbox, body: &str, grid: &str, more: &[&str]) -> Run {
    if !sandbox.path("crates/own").exists() {
        sandbox.contest(&["new", "own"]).expect(0, "");
    }
    let source = format!(
        "#![allow(unused)]\nuse grid_queue::*;\nfn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let grid = &Grid::from_rows(text.lines().map(Vec::from).collect());
            let walk = |cell| grid.neighbours(cell).filter(|&next| grid[next] != b'x');
            {body}\n}}"
    );
    sandbox.write("crates/own/src/main.rs", source);
    Run::of(sandbox.tool(&[&["show", "own"], more].concat()), grid)
}

#[test]
fn the_three_problems_are_plain_text_in_a_pipe() {
    let sandbox = Sandbox::clone_of_repository();
    let show = |name, input| Run::of(sandbox.tool(&["show", name]), input);
    let tie = sandbox.run("show boj-4179 --case enters-as-it-ignites").expect(0, "*=");
    tie.expect(0, "fire and runner both come at step 1, and fire moves first")
        .expect(0, "answer: IMPOSSIBLE");
    show("boj-4179", "2 3\r\n#J#\r\nF.#\r\n")
        .expect(0, "fire\n # . #\n 0 . #\n\nrunner\n #*0 #\n*.*. #\n");
    show("game-map", "[[1,0,1],[1,1,0],[0,1,1]]")
        .expect(0, "search\n 0 # .\n 1 2 #\n # 3*4\n")
        .expect(0, "path: (0, 0) (1, 0) (1, 1) (2, 1) (2, 2)\n");
    show("game-map", "[[1,0],[0,1]]")
        .expect(0, " 0 #\n # .\n")
        .expect(0, "the queue was empty\n1 open cell never pushed: (1, 1)\n");
    let steps = show("bfs-basic", "[[2,1],[],[0,3],[]]").out;
    let steps: Vec<_> =
        steps.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(steps[2..6], ["1 0 0 [2 1]", "2 2 1 [1 3]", "3 1 1 [3]", "4 3 2 []"]);

    show("boj-4179", "").expect(0, "showing samples/boj-4179/official.in");
    show("boj-4179", "1 1\n?").expect(2, "line 2: expected");
    show("game-map", "[[0,1],[1,1]]").expect(0, "input\n 0 1\n 1 1\n\nthe solution made no search");
    let large = format!("2001 2000\nJ{}", &format!("{}\n", ".".repeat(2000)).repeat(2001)[1..]);
    show("boj-4179", &large).expect(2, "the limit is 4 million cells");
    sandbox.contest(&["show", "game-map", "--out", "a.png"]).expect(2, ".html or .svg");
}

#[test]
fn a_users_own_searches_are_shown_however_they_end() {
    let sandbox = Sandbox::clone_of_repository();
    let show = |body, grid| show_own(&sandbox, body, grid, &[]);
    let until = |end: &str| {
        format!("for (_, far) in bfs(grid.size(), [(0, 0)], walk) {{ if far == 1 {{ {end} }} }}")
    };
    let ends =
        [("panic!(\"oops\")", 1), ("std::process::abort()", 1), ("std::process::exit(0)", 0)];
    for (end, status) in ends {
        show_own(&sandbox, &until(end), "..x\nx..", &[]).expect(status, "search\n 0 1 #\n # . .\n");
    }
    // Past the events that are written at once.
    let long = "for (at, _) in bfs(50_000, [0], |at| [at + 1]) { if at == 30_000 { std::process::exit(0) } }";
    // On Windows, `exit` runs no destructor that could write the last of them.
    show(long, ".")
        .expect(0, if cfg!(windows) { "29001    29000" } else { "30001    30000     30000  []" });
    show("bfs(6_000_000, [0], |at| [(at + 1) % 6_000_000]).count();", ".")
        .expect(2, "too large to show");

    let islands = "for cell in grid.positions(b'.') { bfs(grid.size(), [cell], walk).count(); }";
    show(islands, ".x.x.x.x.x.x.")
        .expect(0, "searches\n 0 # 0 # 0")
        .expect(0, "7 searches ran one after another");
    let breaking = "bfs((grid.size(), 2), [((0, 0), 0)], |(cell, broken)| grid.neighbours(cell)
        .map(move |to| (to, broken + usize::from(grid[to] == b'#'))).filter(|to| to.1 < 2)).count();";
    show(breaking, ".#.#.")
        .expect(0, "search, state 0\n 0 # . # .\n\nsearch, state 1\n 2 1 2 # .\n");
    let twice = "for start in [0, 2] { bfs(grid.size(), [(0, start)], walk).count(); }";
    show(twice, "...").expect(0, " 0 1 2\n").expect(0, "--part");
    show_own(&sandbox, twice, "...", &["--part=2"]).expect(0, " 2 1 0\n");
    show_own(&sandbox, twice, "...", &["--part=3"]).expect(2, "2 parts");
    show("bfs((9, 2), [(0, 0)], |(at, odd)| [((at + 1) % 9, 1 - odd)]).count();", ".")
        .expect(0, "[(1, 1)]");

    let name = "</script><b>&@@data@@\\u{1b}";
    let named =
        format!("print!(\"{name}\"); bfs(grid.size(), [(0, 0)], walk).named(\"{name}\").count();");
    for file in ["a.html", "a.svg"] {
        show_own(&sandbox, &named, "..", &["--out", file]).expect(0, file);
        let text = sandbox.read(file);
        assert!(text.contains("&lt;/script&gt;&lt;b&gt;&amp;@@data@@\\u{1b}"), "{text}");
        assert!(!text.contains("<b>") && !text.contains('\x1b'), "{text}");
    }
}

#[test]
fn a_solution_without_the_crate_is_told_so() {
    let sandbox = Sandbox::with_app("fn main() {}");
    Run::of(sandbox.tool(&["show", "app"]), "1").expect(2, "does not depend on grid-queue");
}

/// A solution that never ends is given its least time, ten seconds.
#[test]
fn a_run_that_fails_is_told_as_it_ended() {
    let sandbox = Sandbox::clone_of_repository();
    let fails = |body: &str, grid: &str, words: &str| {
        let run = show_own(&sandbox, body, grid, &[]).expect(1, words);
        assert!(!run.out.contains("path"), "{}", run.out);
        run
    };
    let spin = "let mut queue = BfsQueue::new(grid.size(), [(0, 0)]);
        loop { if let Some((at, _)) = queue.pop() { walk(at).for_each(|to| { queue.push(to); }) } }";
    fails(spin, "..\nx.", "the solution ran out of time and did not end").expect(1, " 0 1\n # 2\n");
    let unbounded = "bfs(hashed(), [0u64], |at| [at + 1]).count();";
    fails(unbounded, ".", "only the beginning is drawn").expect(1, "     2        1");
    let until = |far: u32, end: &str| {
        format!(
            "for (_, far) in bfs(grid.size(), [(0, 0)], walk) {{ if far == {far} {{ {end} }} }}"
        )
    };
    let field = format!("{}\n", ".".repeat(200)).repeat(200);
    fails(
        &until(2, "panic!(\"oops\")"),
        "....",
        "the last node taken was (0, 2) at step 2; the queue was empty\n",
    )
    .expect(1, "oops");
    fails(&until(300, "panic!()"), &field, "the farthest step was 300;");
    // The last events of a long run that is killed are lost, and nothing is said of the cells beyond.
    let cut =
        fails(&until(300, "std::process::abort()"), &field, "search: the recording ends at step");
    assert!(!cut.expect(1, "? not recorded").out.contains("reach"));
    // A search's end is not among them.
    let drained = "let mut search = bfs(grid.size(), [(0, 0)], walk); search.by_ref().count();";
    let whole = fails(&format!("{drained} std::process::abort()"), &field, " 397 398\n");
    assert!(!whole.expect(1, "the farthest step was 398;").out.contains("record"));
    show_own(&sandbox, &until(2, "panic!()"), "....", &["--out=a.svg"]).expect(1, "own panicked");
    assert!(sandbox.read("a.svg").contains("the solution panicked"));
}

/// Each way to write the loop, with what it prints and whether that is the last node's step.
#[test]
fn every_style_of_loop_is_told_by_its_recording_alone() {
    let sandbox = Sandbox::clone_of_repository();
    let source = "let mut queue = BfsQueue::new(grid.size(), grid.positions(b'S'));
        let (style, mut left) = (grid[(1, 0)], grid.positions(b'S').count());
        while style != b'c' || left > 0 {
            let Some((at, far)) = queue.pop() else { break };
            left -= 1;
            if grid[at] == b'G' { return println!(\"{}\", far + usize::from(style == b'n')) }
            for to in walk(at).filter(|to| to.0 == 0) {
                if grid[to] == b'G' && style == b's' { return println!(\"{}\", far + 1) }
                left += usize::from(queue.push(to));
                if grid[to] == b'G' && style == b'p' { return println!(\"{}\", far + 1) }
            }
        }
        println!(\"-1\");";
    let told = |far, last: &str, rest: &str| {
        format!("the farthest step was {far}; the last node taken was {last}; {rest}\n")
    };
    let empty = "the queue was empty";
    let dry = told(1, "(0, 1) at step 1", empty);
    let styles = [
        ("S.xG\nwxxx", dry.clone(), "-1"),
        ("S.xG\ncxxx", dry, "-1"),
        ("S..G\nsxxx", told(2, "(0, 2) at step 2", empty), "3"),
        ("S..G\npxxx", told(3, "(0, 2) at step 2", "1 node still waited: (0, 3)"), "3"),
        ("S..G\nnxxx", told(3, "(0, 3) at step 3", empty), "4"),
    ];
    for (grid, sentence, answer) in styles {
        let run = show_own(&sandbox, source, grid, &[]).expect(0, &sentence);
        assert!(!run.expect(0, &format!("answer: {answer}")).out.contains("path"), "{grid}");
    }
    show_own(&sandbox, source, "S..G\nwxxx", &[])
        .expect(0, "path to the last node taken: (0, 0) (0, 1) (0, 2) (0, 3)\n")
        .expect(0, "answer: 3");
}

#[test]
fn a_node_that_waits_with_a_cost_is_not_called_unreached() {
    let sandbox = Sandbox::clone_of_repository();
    let roads = "let edges = [(1, 2, 100), (1, 3, 1), (1, 4, 2), (3, 5, 1), (3, 6, 0), (5, 2, 50)];
        let roads = Graph::directed(1..=7, edges);
        cheapest(roads.size(), [1], |town| roads.steps(town)).distance_to(4);";
    show_own(&sandbox, roads, ".", &[])
        .expect(0, "2 at cost 100\n")
        .expect(0, "path: 1 4\n")
        .expect(0, "never pushed: 7\n");
    let tolls = "let toll = |at| walk(at).map(|to| (to, grid[to] - b'0'));
        cheapest(grid.size(), [(0, 0)], toll).distance_to((0, 2));";
    show_own(&sandbox, tolls, "011\n9x1", &[])
        .expect(0, " 0 1*2\n ~ # .\n")
        .expect(0, "1 node still waited: (1, 0) at cost 9\n")
        .expect(0, "1 open cell never pushed: (1, 2)\n");
}

#[test]
fn every_shipped_sample_is_drawn() {
    let sandbox = Sandbox::clone_of_repository();
    for (problem, wall) in [("bfs-basic", None), ("boj-4179", Some('#')), ("game-map", Some('0'))] {
        let cases = load(problem, Flags::default()).1.listing.cases;
        assert!(cases.len() >= 5);
        for case in cases {
            let run = sandbox.contest(&["show", problem, "--case", &case.name]).expect(0, "");
            let Some(wall) = wall else {
                run.expect(0, "pop   vertex");
                continue;
            };
            // A map that is no literal follows a line with its size.
            let input = std::fs::read_to_string(&case.input).unwrap();
            let map = input.split_once(if input.contains('[') { '[' } else { '\n' }).unwrap().1;
            let walls = map.chars().filter(|it| "01#.JF".contains(*it)).map(|it| it == wall);
            let (heading, panel) = run.out.split("\n\n").next().unwrap().split_once('\n').unwrap();
            let mark = if heading == "input" { wall } else { '#' };
            let drawn = panel.split([' ', '*', '\n']).filter(|cell| !cell.is_empty());
            assert!(
                drawn.map(|cell| cell.starts_with(mark)).eq(walls),
                "{}\n{}",
                case.name,
                run.out
            );
        }
    }
}

#[test]
fn parts_are_the_cases_of_the_input() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new own").expect(0, "");
    let source = "use grid_queue::*;
        fn main() {
            let mut input = judge_input::stdin();
            while input.has_more() {
                let size = (input.int::<usize>(), input.int::<usize>());
                let grid = input.grid(size, b\".xS!?\");
                assert!(grid.find(b'!').is_none());
                let Some(start) = grid.find(b'S') else { println!(\"none\"); continue };
                let open = |cell| grid.neighbours(cell).filter(|&to| grid[to] != b'x');
                let cells = bfs(size, [start], open).inspect(|&(at, _)| assert!(grid[at] != b'?'));
                println!(\"{}\", cells.count());
            }
        }";
    sandbox.write("crates/own/src/main.rs", source);
    let show = |rows: &[&str], part: &[&str]| {
        let input: String = rows.iter().map(|row| format!("1 4\n{row}\n")).collect();
        Run::of(sandbox.tool(&[&["show", "own"], part].concat()), &input)
    };
    let cases = ["S.x.", "....", ".xS."];
    show(&cases, &["--part=2"]).expect(0, "made no search").expect(0, "> none");
    show(&cases, &["--part=3"]).expect(0, " . # 0 1\n").expect(0, "> 2");
    show(&["S.x.", "xS?.", "S..."], &[])
        .expect(1, "the solution panicked after part 2 began")
        .expect(1, " # 0 1 .\n");
    show(&["S.x.", "!...", "S..."], &[])
        .expect(1, "showing part 2 of 2")
        .expect(1, "made no search");
}

#[test]
fn a_search_with_no_start_is_a_part_with_its_own_grid() {
    let sandbox = Sandbox::clone_of_repository();
    sandbox.run("new own").expect(0, "");
    let source = r#"#[macro_use] extern crate judge_input;
    fn main() {
        input! { tests: usize }
        for _ in 0..tests {
            input! { rows: usize, columns: usize, cells: [String; rows] }
            let mut queue = grid_queue::BfsQueue::new((rows, columns), []);
            if cells[0].starts_with('S') { queue.push((0, 0)); }
            println!("{}", queue.pop().is_some());
        }
    }"#;
    sandbox.write("crates/own/src/main.rs", source);
    let show = |input, part| Run::of(sandbox.tool(&["show", "own", "--part", part]), input);
    let input = "3\n1 2\nS.\n2 2\n#.\n..\n2 2\n..\n.#\n";
    show(input, "2").expect(0, "part 2 of 3").expect(0, " # .\n . .\n").expect(0, "had no start");
    show(input, "3").expect(0, " . .\n . #\n");
    // On one line, no grid is found.
    show("2 3 3 #.. ... ... 3 3 ... ... ..#", "2").expect(0, " . . .\n . . .\n . . .\n");
}

#[test]
fn nothing_is_claimed_that_was_not_recorded() {
    let sandbox = Sandbox::clone_of_repository();
    let show = |body, grid| show_own(&sandbox, body, grid, &[]).expect(0, "");
    let looked_up = "let mut queue = BfsQueue::new(grid.size(), [(0, 0)]);
        while let Some((at, _)) = queue.pop() { walk(at).for_each(|to| { queue.push(to); }) }
        queue.distance((0, 1));";
    let run = show(looked_up, "..x");
    assert!(!run.out.contains("goal") && !run.out.contains("path"), "{}", run.out);
    show("bfs(grid.size(), [(0, 0)], walk).count();", "x.x\nx.x").expect(0, " 0 1 #\n # 2 #\n");
    let asked = "let mut search = bfs(grid.size(), [(0, 1)], walk);
        for goal in grid.positions(b'G') { search.distance_to(goal); }";
    show(asked, "G.G").expect(0, "the farthest (0, 2) at step 1").expect(0, "(0, 1) (0, 2)\n");
    show(asked, "G.xGG").expect(0, "1 of the 3 goals asked for, and not (0, 3) (0, 4)");
}
