//! The searches as the docs teach them.

use crate::{commands, slides, SOLVED, WALL};
use grid_queue::{hashed, BfsQueue, CostQueue, Graph, Grid};

pub fn grid(map: &Grid<u8>) -> usize {
    let (mut queue, mut sum) = (BfsQueue::new(map.size(), [(0, 0)]), 0);
    while let Some((cell, steps)) = queue.pop() {
        sum += steps;
        for next in map.neighbours(cell) {
            if map[next] != WALL {
                queue.push(next);
            }
        }
    }
    sum
}

pub fn state(map: &Grid<u8>) -> usize {
    let (mut queue, mut sum) = (BfsQueue::new((map.size(), 2), [((0, 0), 0)]), 0);
    while let Some(((cell, broken), steps)) = queue.pop() {
        sum += steps;
        for next in map.neighbours(cell) {
            let broken = broken + usize::from(map[next] == WALL);
            if broken <= 1 {
                queue.push((next, broken));
            }
        }
    }
    sum
}

pub fn rooms(map: &Grid<u8>) -> usize {
    let (mut queue, mut rooms) = (BfsQueue::new(map.size(), []), 0);
    for start in map.positions(b'.') {
        if queue.push(start) {
            rooms += 1;
            while let Some((cell, _)) = queue.pop() {
                for next in map.neighbours(cell) {
                    if map[next] != WALL {
                        queue.push(next);
                    }
                }
            }
        }
    }
    rooms
}

pub fn zero_one(map: &Grid<u8>) -> usize {
    let (mut queue, mut sum) = (CostQueue::new(map.size(), [(0, 0)]), 0);
    while let Some((cell, broken)) = queue.pop() {
        sum += broken;
        for next in map.neighbours(cell) {
            queue.push(next, map[next] == WALL);
        }
    }
    sum
}

pub fn dijkstra(roads: &Graph<usize>) -> usize {
    let (mut queue, mut sum) = (CostQueue::new(roads.size(), [0]), 0);
    while let Some((town, distance)) = queue.pop() {
        sum += distance;
        for (next, length) in roads.steps(town) {
            queue.push(next, length);
        }
    }
    sum
}

pub fn puzzle(start: &[u8; 9]) -> usize {
    let (mut queue, mut sum) = (BfsQueue::new(hashed(), [*start]), 0);
    while let Some((tiles, steps)) = queue.pop() {
        if tiles == SOLVED {
            break;
        }
        sum += steps;
        for next in slides(tiles) {
            queue.push(next);
        }
    }
    sum
}

pub fn registers(pairs: &[[usize; 2]]) -> usize {
    let mut sum = 0;
    for &[start, goal] in pairs {
        let mut queue = BfsQueue::new(10_000, [start]);
        while let Some((value, _)) = queue.pop() {
            if value == goal {
                break;
            }
            for next in commands(value) {
                queue.push(next);
            }
        }
        sum += queue.path(goal).into_iter().flatten().sum::<usize>();
    }
    sum
}
