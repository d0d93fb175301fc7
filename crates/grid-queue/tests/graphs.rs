//! Every kind of search on small random graphs, against distances found by relaxing.

use grid_queue::{bfs, cheapest, hashed, Graph};
use stress_gen::Random;

type Edges = Vec<(usize, usize, usize)>;

fn graphs(costs: &'static [usize]) -> impl Iterator<Item = (usize, Edges)> {
    (0..600).map(move |seed| {
        let mut random = Random::new(seed);
        let vertices = random.int(1..=12);
        let count = random.int(0..=24);
        let mut edge =
            |_| (random.int(0..=vertices - 1), random.int(0..=vertices - 1), random.pick(costs));
        (vertices, (0..count).map(&mut edge).collect())
    })
}

fn relaxed(vertices: usize, edges: &Edges, start: usize) -> Vec<Option<usize>> {
    let mut best = vec![None; vertices];
    best[start] = Some(0);
    for &(from, to, cost) in edges.iter().cycle().take(vertices * edges.len()) {
        best[to] = best[from].map(|so_far| so_far + cost).into_iter().chain(best[to]).min();
    }
    best
}

#[test]
fn costs_give_the_least_sums_however_they_are_asked_for() {
    for (vertices, edges) in
        [&[0, 1][..], &[0, 1, 2], &[1, 7, 1 << 40]].into_iter().flat_map(graphs)
    {
        let (graph, best) =
            (Graph::directed(0..vertices, edges.clone()), relaxed(vertices, &edges, 0));
        let search = || cheapest(vertices, [0], |from| graph.steps(from));
        let visits: Vec<_> = search().collect();
        assert!(visits.windows(2).all(|pair| pair[0].1 <= pair[1].1), "{edges:?}");
        assert!(
            visits.len() == best.iter().flatten().count()
                && visits.iter().all(|&(at, far)| best[at] == Some(far)),
            "{edges:?}"
        );

        let (mut begun, mut folded) = (search(), Vec::new());
        folded.extend(begun.by_ref().take(2));
        begun.for_each(|visit| folded.push(visit));
        folded.sort();
        assert!(folded.iter().copied().eq((0..vertices).filter_map(|at| Some((at, best[at]?)))));

        let (mut kept, mut by_hash) = (search(), cheapest(hashed(), [0], |from| graph.steps(from)));
        for goal in (0..vertices).rev() {
            let cost = |step: &[usize]| {
                edges
                    .iter()
                    .filter(|edge| [edge.0, edge.1] == step)
                    .map(|edge| edge.2)
                    .min()
                    .unwrap()
            };
            let path = kept.path_to(goal).map(|path| path.windows(2).map(cost).sum());
            assert_eq!(
                [path, kept.distance_to(goal), search().steps_to(goal), by_hash.distance_to(goal)],
                [best[goal]; 4],
                "{edges:?}"
            );
        }
    }
}

#[test]
fn hashed_states_are_visited_as_bounded_ones_are() {
    for (vertices, edges) in graphs(&[1]) {
        let (graph, best) =
            (Graph::directed(0..vertices, edges.clone()), relaxed(vertices, &edges, 0));
        let onward = |from| graph.neighbours(from);
        assert!(bfs(hashed(), [0], onward).eq(bfs(vertices, [0], onward)));
        assert!((0..vertices).map(|goal| bfs(vertices, [0], onward).steps_to(goal)).eq(best));
    }
}

#[test]
fn components_ask_for_each_vertex_once() {
    for (vertices, edges) in graphs(&[1]) {
        let both: Edges =
            edges.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]).collect();
        let size = |start| {
            let reached = relaxed(vertices, &both, start);
            usize::from(reached[..start].iter().all(Option::is_none))
                * reached.iter().flatten().count()
        };
        let (graph, mut asked) = (Graph::undirected(0..vertices, edges), 0);
        let mut search = bfs(vertices, [], |from| {
            asked += 1;
            graph.neighbours(from)
        });
        assert!((0..vertices).map(|start| search.explore(start)).eq((0..vertices).map(size)));
        assert_eq!(asked, vertices);
    }
}

#[test]
#[should_panic(expected = "outside the vertices")]
fn vertices_counted_from_the_wrong_end_are_refused() {
    Graph::undirected(1..=2, [(0, 1)]);
}

#[test]
#[should_panic(expected = "cannot cost less than 0")]
fn a_negative_cost_is_refused() {
    cheapest(2, [0], |_| [(1, -1)]).count();
}
