//! Shapes are valid whatever the choices, and reach their extremes.

use std::collections::BTreeSet;
use stress_gen::{Graph, Pattern, Plan, Random, Steer};

/// What `make` gives with every call on this pattern.
fn steered<T>(pattern: Pattern, make: impl Fn(&mut Random) -> T) -> T {
    let (mut plain, mut random) = (Random::new(1), Random::new(1));
    // Under a plan, a graph also chooses its shape.
    plain.follow(Plan { scale: 1.0, steers: Vec::new() });
    make(&mut plain);
    let steers =
        plain.sites().iter().map(|site| (site.id, Steer { pattern, calls: Some(site.calls) }));
    let plan = Plan { scale: 1.0, steers: steers.collect() };
    random.follow(Plan::read(&plan.write()).unwrap());
    make(&mut random)
}

fn every_way<T>(make: impl Fn(&mut Random) -> T) -> Vec<T> {
    let patterns = [
        Pattern::Fixed(0),
        Pattern::Fixed(1),
        Pattern::Fixed(2),
        Pattern::Fixed(3),
        Pattern::Highest,
        Pattern::Rising,
        Pattern::Falling,
        Pattern::Alternating,
    ];
    let seeded = (0..64).map(|seed| make(&mut Random::new(seed)));
    seeded.chain(patterns.map(|pattern| steered(pattern, &make))).collect()
}

#[test]
fn a_graph_is_as_simple_and_as_connected_as_asked() {
    for (kind, is_simple, is_connected) in [
        (Graph::Any, false, false),
        (Graph::Simple, true, false),
        (Graph::Connected, false, true),
        (Graph::SimpleConnected, true, true),
    ] {
        for (last, count) in
            (1..=7).flat_map(|last| kind.edges(last, 21).map(move |count| (last, count)))
        {
            for edges in every_way(|random| random.graph(1..=last, count, kind)) {
                assert!(
                    edges.len() == count
                        && edges.iter().all(|&(a, b)| a.min(b) >= 1 && a.max(b) <= last)
                );
                let pairs: BTreeSet<_> =
                    edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
                assert!(!is_simple || pairs.len() == 2 * count, "{edges:?}");
                let grow = |reached: BTreeSet<usize>, _| {
                    pairs
                        .iter()
                        .filter(|pair| reached.contains(&pair.0))
                        .map(|pair| pair.1)
                        .chain([1])
                        .collect()
                };
                assert!(
                    !is_connected || (0..last).fold([1].into(), grow).len() == last,
                    "{edges:?}"
                );
            }
        }
    }
}

#[test]
fn numbers_keep_their_promises() {
    let sorted = |list: Vec<i32>| BTreeSet::from_iter(list).into_iter().collect::<Vec<_>>();
    let tight = every_way(|random| random.distinct(5, -2..=2));
    assert!(
        tight.iter().all(|list| sorted(list.clone()) == [-2, -1, 0, 1, 2])
            && BTreeSet::from_iter(tight).len() > 30
    );
    assert!(every_way(|random| random.distinct(9, 1..=20))
        .into_iter()
        .map(sorted)
        .all(|list| list.len() == 9 && list[0] >= 1 && list[8] <= 20));
    assert!(every_way(|random| random.split(30, 4, 2)).iter().all(|parts| parts.len() == 4
        && parts.iter().sum::<usize>() == 30
        && parts.iter().all(|&part| part >= 2)));
}

#[test]
fn the_extremes_are_the_known_hard_shapes() {
    assert_eq!(steered(Pattern::Fixed(0), |random| random.tree(1..=4)), [(1, 2), (1, 3), (1, 4)]);
    assert_eq!(steered(Pattern::Highest, |random| random.tree(0..=3)), [(1, 0), (2, 1), (3, 2)]);
    assert_eq!(steered(Pattern::Falling, |random| random.permutation(1..=4)), [4, 3, 2, 1]);
    assert_eq!(steered(Pattern::Rising, |random| random.list(4, 0..=7)), [0, 2, 4, 6]);
    assert_eq!(steered(Pattern::Fixed(0), |random| random.grid((2, 2), ".#")), ["..", ".."]);
    assert_eq!(steered(Pattern::Highest, |random| random.limit(9, 2)), 9);
    assert_eq!(Random::new(1).limit(9, 2), 2);
}

#[test]
fn early_seeds_reach_both_ends_of_a_wide_range() {
    let draws: Vec<_> = (0..32)
        .map(Random::new)
        .map(|mut random| (random.size(1..=200_000), random.int(i64::MIN..=i64::MAX)))
        .collect();
    assert!(
        draws.contains(&(200_000, i64::MAX))
            && draws.iter().any(|draw| draw.1 == i64::MIN)
            && draws.iter().any(|draw| draw.0 == 1)
    );
}
