//! How the time grows with the input's size, for one recipe.

use super::recipe::Recipe;
use super::steering::Steering;
use super::{Finding, Input, Subject};
use anyhow::Result;
use contest_judge::ruling::Verdict;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

const MOST_POINTS: usize = 5;
const MOST_ROUNDS: usize = 300;
/// In seconds: work that tells in one run, and the least that the largest input must take.
const PLAIN: f64 = 0.01;
const LEAST: f64 = 0.000_05;

pub struct Growth {
    /// Smallest first. The last may have passed a limit.
    pub points: Vec<Point>,
    /// Time is about the input's bytes to this power.
    pub exponent: f64,
}

pub struct Point {
    pub bytes: usize,
    /// Beyond what the smallest input takes, which is mostly the program's start.
    pub work: Duration,
    pub verdict: Verdict,
}

struct Rung {
    scale: f64,
    input: Arc<Input>,
    seconds: Vec<f64>,
}

impl Rung {
    /// The recipe's input at this scale, if it has so many `bytes`.
    fn make(
        steering: &mut Steering<'_>,
        recipe: &Recipe,
        scale: f64,
        bytes: Range<usize>,
    ) -> Result<Option<Self>> {
        let made = steering.make(recipe, scale).filter(|made| bytes.contains(&made.input.len()));
        made.map(|made| Ok(Rung { scale, input: Input::keep(made.input)?, seconds: Vec::new() }))
            .transpose()
    }
}

/// `None` where the times are too small to tell. Runs are repeated for about `time`.
pub fn measure(
    subject: &Subject,
    steering: &mut Steering<'_>,
    recipe: &Recipe,
    top: &Finding,
    time: Duration,
) -> Result<Option<Growth>> {
    let (mut rungs, mut failed) = (Vec::<Rung>::new(), None);
    let (mut ladder, mut halvings) = (ladder(steering, recipe, top)?, 0..3);
    while let Some(mut rung) = ladder.pop() {
        let ruling = if rung.input.bytes == top.input.bytes {
            top.ruling.clone()
        } else {
            subject.run(&rung.input)?
        };
        rung.seconds.push(ruling.cpu.as_secs_f64());
        if ruling.verdict.is_failure() {
            failed = Some((
                rung.scale,
                Point { bytes: rung.input.bytes, work: ruling.cpu, verdict: ruling.verdict },
            ));
            ladder.clear();
        } else {
            rungs.push(rung);
        }
        // Time that grows very fast goes from nothing to too much in one step, so the step is split.
        let is_steep = rungs.iter().filter(|rung| rung.seconds[0] > PLAIN / 5.0).count() < 3;
        if let (Some(last), Some((scale, point)), true) = (rungs.last(), &failed, is_steep) {
            if halvings.next().is_some() {
                let between = last.input.bytes + 1..point.bytes;
                ladder.extend(Rung::make(steering, recipe, (last.scale + scale) / 2.0, between)?);
            }
        }
    }
    if rungs.len() < 3 {
        return Ok(None);
    }
    rungs.drain(1..rungs.len().saturating_sub(MOST_POINTS).max(1));
    let (started, round) = (Instant::now(), rungs.iter().map(|rung| rung.seconds[0]).sum::<f64>());
    while rungs[0].seconds.len() < MOST_ROUNDS
        && started.elapsed().as_secs_f64() + round < time.as_secs_f64()
    {
        for rung in &mut rungs {
            // A run that was stopped at a limit tells nothing of how long it would have taken.
            let ruling = subject.run(&rung.input)?;
            rung.seconds.extend((!ruling.verdict.is_failure()).then_some(ruling.cpu.as_secs_f64()));
        }
    }

    let point = |rung: &Rung| {
        let work = Duration::from_secs_f64(work(&rung.seconds, &rungs[0].seconds)?);
        Some(Point { bytes: rung.input.bytes, work, verdict: Verdict::Unchecked })
    };
    let mut points: Vec<_> = rungs[1..].iter().rev().map_while(point).collect();
    points.reverse();
    if points.len() < 2 || points[points.len() - 1].work.as_secs_f64() < LEAST {
        return Ok(None);
    }
    let exponent = slope(
        &points
            .iter()
            .map(|point| ((point.bytes as f64).ln(), point.work.as_secs_f64().ln()))
            .collect::<Vec<_>>(),
    );
    points.extend(failed.map(|(_, point)| point));
    Ok(Some(Growth { points, exponent }))
}

/// The recipe's input at about half the bytes each time, down to the smallest.
fn ladder(steering: &mut Steering<'_>, recipe: &Recipe, top: &Finding) -> Result<Vec<Rung>> {
    let mut scale = steering.scale;
    let mut rungs = vec![Rung { scale, input: top.input.clone(), seconds: Vec::new() }];
    let Some(half) = steering.make(recipe, scale / 2.0).map(|made| made.input.len()) else {
        return Ok(rungs);
    };
    // A grid has two sizes, so halving both would leave a quarter.
    let sides = (top.input.bytes as f64 / half as f64).log2().round().clamp(1.0, 4.0);
    while scale > 0.0 {
        scale *= 0.5f64.powf(1.0 / sides);
        let last = rungs[rungs.len() - 1].input.bytes;
        if last < 40 || scale < 1e-7 {
            scale = 0.0;
        }
        rungs.extend(Rung::make(steering, recipe, scale, 1..last * 4 / 5)?);
    }
    Ok(rungs)
}

/// The median of how much longer the runs took than the smallest input's, if that is not noise.
fn work(seconds: &[f64], floor: &[f64]) -> Option<f64> {
    let mut extra: Vec<_> = seconds.iter().zip(floor).map(|(run, floor)| run - floor).collect();
    extra.sort_by(f64::total_cmp);
    let quartile = |which: usize| extra[extra.len() * which / 4];
    // About the median's standard error.
    let error = (quartile(3) - quartile(1)) / (extra.len() as f64).sqrt();
    Some(quartile(2)).filter(|&median| median > PLAIN || extra.len() >= 8 && median > 4.0 * error)
}

/// Of the straight line that fits best.
fn slope(points: &[(f64, f64)]) -> f64 {
    let mean = points.iter().map(|point| point.0).sum::<f64>() / points.len() as f64;
    let sum = |of: fn(&(f64, f64)) -> f64| {
        points.iter().map(|point| (point.0 - mean) * of(point)).sum::<f64>()
    };
    sum(|point| point.1) / sum(|point| point.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_is_fitted() {
        for power in [1.0, 2.0] {
            let points =
                [100f64, 200.0, 800.0].map(|bytes| (bytes.ln(), (0.003 * bytes.powf(power)).ln()));
            assert!((slope(&points) - power).abs() < 1e-9);
        }
    }

    #[test]
    fn noise_is_not_taken_for_work() {
        let runs = |base: f64, step: usize| {
            (0..100).map(|at| base + (at * step % 7) as f64 * 1e-4).collect::<Vec<_>>()
        };
        assert_eq!(work(&runs(0.001_02, 3), &runs(0.001, 5)), None);
        assert!(
            work(&runs(0.002, 3), &runs(0.001, 5)).is_some_and(|work| (work - 0.001).abs() < 2e-4)
        );
        assert_eq!((work(&[0.003], &[0.001]), work(&[0.5], &[0.25])), (None, Some(0.25)));
    }
}
