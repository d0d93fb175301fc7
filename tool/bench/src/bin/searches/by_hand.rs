//! The same searches as a contestant writes them: flat tables that hold only what the problem needs.

use crate::{commands, slides, SOLVED, WALL};
use grid_queue::{Cell, Graph, Grid};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

fn around((row, column): Cell) -> [Cell; 4] {
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [(up, column), (row + 1, column), (row, left), (row, column + 1)]
}

pub fn grid(map: &Grid<u8>) -> usize {
    let ((rows, columns), mut sum) = (map.size(), 0);
    let (mut steps, mut queue) = (vec![u32::MAX; rows * columns], VecDeque::from([(0, 0)]));
    steps[0] = 0;
    while let Some((r, c)) = queue.pop_front() {
        let here = steps[r * columns + c];
        sum += here as usize;
        for (r, c) in around((r, c)) {
            if r < rows && c < columns && map[(r, c)] != WALL && steps[r * columns + c] == u32::MAX
            {
                steps[r * columns + c] = here + 1;
                queue.push_back((r, c));
            }
        }
    }
    sum
}

pub fn state(map: &Grid<u8>) -> usize {
    let ((rows, columns), mut sum) = (map.size(), 0);
    let (mut steps, mut queue) = (vec![[u32::MAX; 2]; rows * columns], VecDeque::from([(0, 0, 0)]));
    steps[0][0] = 0;
    while let Some((r, c, broken)) = queue.pop_front() {
        let here = steps[r * columns + c][broken];
        sum += here as usize;
        for (r, c) in around((r, c)) {
            if r < rows && c < columns {
                let broken = broken + usize::from(map[(r, c)] == WALL);
                if broken <= 1 && steps[r * columns + c][broken] == u32::MAX {
                    steps[r * columns + c][broken] = here + 1;
                    queue.push_back((r, c, broken));
                }
            }
        }
    }
    sum
}

pub fn rooms(map: &Grid<u8>) -> usize {
    let ((rows, columns), mut rooms) = (map.size(), 0);
    let (mut seen, mut queue) = (vec![false; rows * columns], VecDeque::new());
    for row in 0..rows {
        for column in 0..columns {
            if map[(row, column)] == WALL || seen[row * columns + column] {
                continue;
            }
            rooms += 1;
            seen[row * columns + column] = true;
            queue.push_back((row, column));
            while let Some(cell) = queue.pop_front() {
                for (r, c) in around(cell) {
                    if r < rows && c < columns && map[(r, c)] != WALL && !seen[r * columns + c] {
                        seen[r * columns + c] = true;
                        queue.push_back((r, c));
                    }
                }
            }
        }
    }
    rooms
}

pub fn zero_one(map: &Grid<u8>) -> usize {
    let (rows, columns) = map.size();
    let (mut broken, mut queue) = (vec![u32::MAX; rows * columns], VecDeque::from([(0, 0)]));
    broken[0] = 0;
    while let Some((r, c)) = queue.pop_front() {
        let here = broken[r * columns + c];
        for (r, c) in around((r, c)) {
            if r < rows && c < columns {
                let cost = u32::from(map[(r, c)] == WALL);
                if here + cost < broken[r * columns + c] {
                    broken[r * columns + c] = here + cost;
                    match cost {
                        0 => queue.push_front((r, c)),
                        _ => queue.push_back((r, c)),
                    }
                }
            }
        }
    }
    broken.iter().map(|&walls| walls as usize).sum()
}

pub fn dijkstra(roads: &Graph<usize>) -> usize {
    let (mut best, mut sum) = (vec![usize::MAX; roads.size()], 0);
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    best[0] = 0;
    while let Some(Reverse((distance, town))) = heap.pop() {
        if distance > best[town] {
            continue;
        }
        sum += distance;
        for (next, length) in roads.steps(town) {
            if distance + length < best[next] {
                best[next] = distance + length;
                heap.push(Reverse((distance + length, next)));
            }
        }
    }
    sum
}

pub fn puzzle(start: &[u8; 9]) -> usize {
    let (mut seen, mut queue, mut sum) =
        (HashSet::from([*start]), VecDeque::from([(*start, 0)]), 0);
    while let Some((tiles, steps)) = queue.pop_front() {
        if tiles == SOLVED {
            break;
        }
        sum += steps;
        for next in slides(tiles) {
            if seen.insert(next) {
                queue.push_back((next, steps + 1));
            }
        }
    }
    sum
}

pub fn registers(pairs: &[[usize; 2]]) -> usize {
    let mut sum = 0;
    for &[start, goal] in pairs {
        let (mut parent, mut queue) = (vec![u32::MAX; 10_000], VecDeque::from([start]));
        parent[start] = start as u32;
        while let Some(value) = queue.pop_front() {
            if value == goal {
                break;
            }
            for next in commands(value) {
                if parent[next] == u32::MAX {
                    parent[next] = value as u32;
                    queue.push_back(next);
                }
            }
        }
        let back = |&value: &usize| (value != start).then(|| parent[value] as usize);
        sum += std::iter::successors(Some(goal), back).sum::<usize>();
    }
    sum
}
