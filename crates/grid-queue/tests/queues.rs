//! Both queues against a model that keeps plain tables and looks through all of them at each pop.

use grid_queue::{bfs, cheapest, hashed, BfsQueue, BitGrid, CostQueue, Frontier, Graph, Grid};
use std::panic::{self, catch_unwind};
use std::sync::Mutex;
use stress_gen::Random;

const NODES: usize = 70;

#[derive(Default)]
struct Model {
    /// The cheapest way known to each node that was pushed, oldest first: its cost, and its path.
    ways: Vec<(usize, Vec<usize>)>,
    /// Whether a start is at the cost that it was pushed with.
    starts_cost: bool,
    done: Vec<usize>,
    popped: Option<(usize, Vec<usize>)>,
}

impl Model {
    fn way(&self, node: usize) -> Option<(usize, Vec<usize>)> {
        self.ways.iter().find(|way| way.1.last() == Some(&node)).cloned()
    }

    fn push(&mut self, node: usize, cost: usize) -> bool {
        let start = (if self.starts_cost { cost } else { 0 }, vec![]);
        let (far, mut path) = self.popped.clone().map_or(start, |way| (way.0 + cost, way.1));
        if self.done.contains(&node) || self.way(node).is_some_and(|known| known.0 <= far) {
            return false;
        }
        path.push(node);
        self.ways.retain(|way| way.1.last() != Some(&node));
        self.ways.push((far, path));
        true
    }

    /// The oldest of the nearest nodes that wait.
    fn nearest(&self) -> Option<(usize, usize)> {
        let ends = self.ways.iter().map(|(far, path)| (path[path.len() - 1], *far));
        ends.filter(|(node, _)| !self.done.contains(node)).min_by_key(|&(_, far)| far)
    }

    fn take(&mut self, popped: Option<(usize, usize)>) {
        self.popped = popped.and_then(|(node, _)| self.way(node));
        self.done.extend(popped.map(|(node, _)| node));
    }
}

/// Pushes and pops at random, so that the queue runs dry and starts again many times.
macro_rules! agrees_with_the_model {
    ($new:expr, $costs:expr, $push:expr, in_order: $in_order:expr) => {
        for seed in 0..200 {
            let (mut random, mut queue) = (Random::new(seed), $new);
            let mut model = Model { starts_cost: $costs.len() > 1, ..Model::default() };
            let pops = random.pick(&[20, 45]);
            for _ in 0..300 {
                let (node, cost) = (random.int(0..=NODES - 1), random.pick(&$costs));
                if random.chance(pops) {
                    let (popped, nearest) = (queue.pop(), model.nearest());
                    assert_eq!(popped.map(|got| got.1), nearest.map(|got| got.1), "seed {seed}");
                    assert!(!$in_order || popped == nearest, "seed {seed}");
                    assert!(popped.map_or(true, |(node, _)| !model.done.contains(&node)));
                    model.take(popped);
                    assert_eq!(popped.map(|got| got.1), model.popped.as_ref().map(|way| way.0));
                } else {
                    assert_eq!(
                        $push(&mut queue, node, cost),
                        model.push(node, cost),
                        "seed {seed}"
                    );
                }
                let asked = random.int(0..=NODES - 1);
                assert_eq!(queue.distance(asked), model.way(asked).map(|way| way.0), "seed {seed}");
                assert_eq!(queue.path(asked), model.way(asked).map(|way| way.1), "seed {seed}");
            }
        }
    };
}

#[test]
fn a_bfs_queue_agrees_with_the_model() {
    agrees_with_the_model!(BfsQueue::new(NODES, []), [1], |q, node, _| BfsQueue::push(q, node), in_order: true);
    agrees_with_the_model!(BfsQueue::new(hashed(), []), [1], |q, node, _| BfsQueue::push(q, node), in_order: true);
}

#[test]
fn a_cost_queue_agrees_with_the_model() {
    agrees_with_the_model!(CostQueue::new(NODES, []), [0, 1, 1, 2, 3, 40], CostQueue::push, in_order: false);
    agrees_with_the_model!(CostQueue::new(hashed(), []), [0, 1], CostQueue::push, in_order: false);
}

#[test]
fn a_start_is_at_the_cost_that_it_was_pushed_with() {
    let mut queue = CostQueue::new(4, []);
    for (node, cost) in [(0, 7), (1, 1), (0, 5)] {
        assert!(queue.push(node, cost));
    }
    assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some((1, 1)), Some((0, 5)), None]);
    assert!(queue.push(2, 3) && !queue.push(0, 0));
    assert_eq!((queue.pop(), queue.path(2)), (Some((2, 3)), Some(vec![2])));
}

#[test]
fn every_iterator_can_be_cloned() {
    fn twice<I: Iterator + Clone>(items: I) -> [usize; 2] {
        [items.clone().count(), items.count()]
    }
    #[derive(PartialEq)]
    struct Plain(u8);
    let grid = Grid::from_vec((1, 3), vec![Plain(0), Plain(1), Plain(1)]);
    let graph = Graph::directed(0..3, [(0, 1, 5), (0, 2, 1)]);
    let flood = Frontier::new(&mut BitGrid::new((1, 3)), [(0, 0), (0, 2)]);
    assert_eq!([twice(grid.positions(Plain(1))), twice(grid.neighbours((0, 1)))], [[2, 2]; 2]);
    assert_eq!(
        [twice(graph.neighbours(0)), twice(graph.steps(0)), twice(flood.cells())],
        [[2, 2]; 3]
    );
    assert_eq!(twice(bfs(3, [0], |from| graph.neighbours(from))), [3, 3]);
    assert_eq!(twice(cheapest(hashed(), [0], |from| graph.steps(from))), [3, 3]);
}

#[test]
fn a_distance_may_be_the_greatest_number_and_no_more() {
    let edges = [vec![(1, u64::MAX)], vec![(2, 1)], vec![]];
    assert_eq!(cheapest(3, [0], |from| &edges[from]).steps_to(1), Some(usize::MAX));
    let panic = catch_unwind(|| cheapest(3, [0], |from| &edges[from]).steps_to(2)).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "the distance is too great");
}

#[test]
fn a_node_outside_the_bounds_is_named_at_the_users_line() {
    static FILES: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        match panic.to_string().contains("(5, 1) is outside the bounds (2, 3)") {
            true => FILES.lock().unwrap().push(panic.location().unwrap().file().into()),
            false => usual(panic),
        }
    }));
    let mistakes: [fn(); 6] = [
        || drop(bfs((2, 3), [(5, 1)], |cell| [cell])),
        || drop(bfs((2, 3), [(0, 0)], |_| [(5, 1)]).path_to((1, 1))),
        || drop(cheapest((2, 3), [(0, 0)], |cell| [(cell, 1)]).path_to((5, 1))),
        || assert!(BfsQueue::new((2, 3), []).push((5, 1))),
        || assert!(CostQueue::new((2, 3), []).push((5, 1), 0)),
        || drop(BfsQueue::new((2, 3), []).path((5, 1))),
    ];
    assert!(mistakes.iter().all(|mistake| catch_unwind(mistake).is_err()));
    let files = FILES.lock().unwrap().clone();
    assert_eq!(files, [file!(); 6]);
}
