//! The recipes of docs/recipes.md and docs/problems.md: each builds from the template, is right, and is drawn truly.

use super::brutes;
use crate::common::{repository, Run, Sandbox};
use crate::show::pictures;
use stress_gen::Random;

/// Makes an input, and what tells a right output for it.
pub type Brute = fn(&mut Random) -> (String, Box<dyn Fn(&str) -> bool>);

/// A sample with its answer, and a brute force.
pub const RECIPES: [(&str, &str, &str, Brute); 16] = [
    ("cses-1192", "2 4\n.#..\n#.#.\n", "3", brutes::rooms),
    ("boj-2206", "2 3\n010\n110\n", "4", brutes::one_wall),
    ("boj-2252", "3 2\n3 1\n2 3\n", "2 3 1", brutes::lining_up),
    ("cses-1193", "2 3\nA#B\n...\n", "YES\n4\nDRRU", brutes::labyrinth),
    ("cses-1667", "4 3\n1 2\n4 2\n1 3\n", "3\n1 2 4", brutes::route),
    ("boj-1261", "3 2\n011\n110\n", "2", brutes::walls),
    ("boj-7562", "2\n4\n0 0\n3 3\n5\n1 1\n1 1\n", "2\n0", brutes::knight),
    ("boj-7569", "2 1 2\n1 -1\n0 0\n", "2", brutes::tomatoes),
    ("boj-1525", "2 1 3\n4 5 6\n7 8 0\n", "-1", brutes::puzzle),
    ("boj-5427", "2\n3 3\n#.#\n#@#\n###\n4 3\n#.*#\n#@##\n####\n", "2\nIMPOSSIBLE", brutes::fire),
    ("many-sums", "2\n2\n3 -4\n0\n", "-1\n0", brutes::lists),
    ("cses-1674", "5\n1 1 2 3\n", "4 1 1 0 0", brutes::subordinates),
    ("boj-4949", "a (b [c]).\n([)].\n .\n.\n", "yes\nno\nyes", brutes::brackets),
    ("boj-10951", "1 2\n30 4", "3\n34", |random| brutes::sums(random, 9, false)),
    ("many-aplusb", "1\n1000000000000000000 1\n", "1000000000000000001", |random| {
        brutes::sums(random, 10u64.pow(18), true)
    }),
    ("boj-4179-queues", "3 3\n#.#\n#JF\n###\n", "2", brutes::one_fire),
];

#[test]
fn every_recipe_is_right() {
    let page = ["docs/recipes.md", "docs/problems.md"]
        .map(|page| std::fs::read_to_string(repository().join(page)).unwrap())
        .concat();
    let sandbox = Sandbox::clone_of_repository();
    let blocks: Vec<_> =
        page.split("```rust\n// ").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(blocks.len(), RECIPES.len());
    for (block, (name, ..)) in blocks.into_iter().zip(RECIPES) {
        let (path, code) = block.split_once('\n').unwrap();
        assert_eq!(path, format!("crates/{name}/src/main.rs"));
        sandbox.contest(&["new", name]).expect(0, "");
        sandbox.write(path, code);
    }
    assert_eq!(sandbox.cargo(&["build", "--quiet"]).expect(0, "").err, "");

    for (name, sample, answer, brute) in RECIPES {
        let solve = |input: &str| {
            let run = Run::of(sandbox.command(sandbox.path("target/debug").join(name), &[]), input)
                .expect(0, "");
            assert_eq!(run.err, "", "{name} on\n{input}");
            run.out.trim_end().to_string()
        };
        assert_eq!(solve(sample), answer, "{name}");
        for seed in 0..100 {
            let (input, is_right) = brute(&mut Random::new(seed));
            let output = solve(&input);
            assert!(is_right(&output), "{name} prints\n{output}\non\n{input}");
        }
    }

    let chain: String = (1..200_000).map(|boss| format!("{boss} ")).collect();
    let deep = sandbox.command(sandbox.path("target/debug/cses-1674"), &[]);
    Run::of(deep, &format!("200000\n{chain}")).expect(0, "199999 199998 ");

    sandbox.cargo(&["build", "--quiet", "--features", "grid-queue/trace"]).expect(0, "");
    for (name, .., brute) in
        RECIPES.into_iter().chain([("boj-4179", "", "", brutes::one_fire as Brute)])
    {
        (0..100).for_each(|seed| pictures::check(&sandbox, name, &brute(&mut Random::new(seed)).0));
    }
}
