//! Which recipes to try, and in what order.
//!
//! The search opens with a fixed list, so those results depend only on the seed. After that it
//! changes the inputs that took the most time or memory.

use super::recipe::{Recipe, LOWEST};
use super::steering::Steering;
use super::Search;
use anyhow::{Context, Result};
use stress_gen::Pattern::{self, Ahead, Alternating, Falling, Fixed, Highest, Rising};
use stress_gen::{Kind, Random, Site};

/// After this many tries that give nothing new, the generator has no more inputs to give.
pub const MAX_REPEATS: usize = 100;

pub fn run(
    search: &mut Search<'_>,
    steering: &mut Steering<'_>,
    generator: usize,
    seed: u64,
) -> Result<()> {
    let mut climb = Climb { search, steering, generator };
    let plain = Recipe { seed, ..Recipe::default() };
    let first = climb.steering.make(&plain, climb.steering.scale);
    let first = first.with_context(|| format!("the generator failed on seed {seed}"))?;
    climb.search.consider(first.input, first.description, generator, Some(plain.clone()))?;

    // A shape or a size may bring calls of its own, which then get their opening too.
    let mut starts = vec![plain];
    let mut next = 0;
    while let Some(start) = starts.get(next).cloned() {
        for recipe in climb.opening(&start) {
            let known = climb.steering.sites.len();
            climb.attempt(&recipe)?;
            starts.extend((climb.steering.sites.len() > known).then_some(recipe));
        }
        next += 1;
    }

    let (mut random, mut repeats) = (Random::new(seed << 4), 0);
    while !climb.search.is_over() && repeats < MAX_REPEATS {
        let recipe = climb.mutation(&starts, &mut random);
        repeats = if climb.attempt(&recipe)? { 0 } else { repeats + 1 };
    }
    Ok(())
}

struct Climb<'a, 'b, 'c> {
    search: &'a mut Search<'b>,
    steering: &'a mut Steering<'c>,
    generator: usize,
}

impl Climb<'_, '_, '_> {
    /// Returns whether the recipe gave an input that is new.
    fn attempt(&mut self, recipe: &Recipe) -> Result<bool> {
        let made =
            (!self.search.is_over()).then(|| self.steering.make(recipe, self.steering.scale));
        match made.flatten() {
            Some(made) => self.search.consider(
                made.input,
                made.description,
                self.generator,
                Some(recipe.clone()),
            ),
            None => Ok(false),
        }
    }

    /// The patterns that tell a call's values apart.
    fn patterns(&self, site: &Site) -> Vec<Pattern> {
        let mut patterns = match site.kind {
            _ if self.steering.is_size(site) => return vec![LOWEST, Pattern::Random],
            Kind::Order | Kind::Label | Kind::Edge => return vec![LOWEST, Falling, Alternating],
            _ => vec![Highest, LOWEST],
        };
        match site.span {
            0..8 => patterns.extend((1..site.span).map(Fixed)),
            _ => patterns.extend([Fixed(site.span / 2), Fixed(1)]),
        }
        patterns.extend([Rising, Falling, Alternating].into_iter().filter(|_| site.calls > 1));
        patterns
    }

    /// The likeliest first: every list alike, the traps of graphs, then one call at a time, then pairs.
    fn opening(&self, start: &Recipe) -> Vec<Recipe> {
        let free: Vec<_> = self
            .steering
            .sites
            .iter()
            .filter(|site| !start.patterns.contains_key(&site.id))
            .collect();
        let (graphs, free): (Vec<&Site>, Vec<&Site>) =
            free.into_iter().partition(|site| site.graph_shape().is_some());
        let (sizes, values): (Vec<&Site>, Vec<&Site>) =
            free.into_iter().partition(|site| self.steering.is_size(site));
        let (lists, singles): (Vec<&Site>, Vec<&Site>) =
            values.iter().partition(|site| site.calls > 1);
        let all =
            |sites: &[&Site], pattern| start.with(sites.iter().map(|site| (site.id, pattern)));
        let each = |from: &Recipe, sites: &[&Site]| -> Vec<Recipe> {
            let changes = sites
                .iter()
                .flat_map(|site| self.patterns(site).into_iter().map(|pattern| (site.id, pattern)));
            changes.map(|change| from.with([change])).collect()
        };

        let mut recipes: Vec<_> =
            [Highest, LOWEST, Rising, Falling].map(|pattern| all(&lists, pattern)).into();
        // Each trap of a graph's, with costs that fall, rise or are random.
        let costs: Vec<_> =
            lists.iter().copied().filter(|site| site.kind == Kind::Number).collect();
        for pattern in [Falling, Pattern::Random, Rising] {
            let traps =
                graphs.iter().flat_map(|site| (1..=site.span).map(|trap| (site.id, Fixed(trap))));
            recipes.extend(traps.map(|trap| all(&costs, pattern).with([trap])));
        }
        recipes.extend([Highest, LOWEST].map(|pattern| all(&values, pattern)));
        // One large test case in place of many, or one long row in place of a square.
        for size in &sizes {
            let extremes =
                [Pattern::Random, Highest, LOWEST, Rising].map(|pattern| all(&lists, pattern));
            recipes.extend(extremes.map(|recipe| recipe.with([(size.id, LOWEST)])));
        }
        for (rest, one) in [(Highest, LOWEST), (LOWEST, Highest)] {
            recipes.extend(lists.iter().map(|site| all(&lists, rest).with([(site.id, one)])));
        }
        recipes.extend(each(start, &lists));
        // Two calls that may be the ends of an edge: a path, and a star.
        for pair in lists.windows(2).filter(|pair| pair[0].span == pair[1].span) {
            for (from, to) in [(Rising, Ahead), (Ahead, Rising), (LOWEST, Ahead), (Ahead, LOWEST)] {
                recipes.push(start.with([(pair[0].id, from), (pair[1].id, to)]));
            }
        }
        recipes.extend(each(start, &singles));
        recipes
    }

    /// Mostly a leader with a call or two changed, and now and then a fresh start.
    fn mutation(&self, starts: &[Recipe], random: &mut Random) -> Recipe {
        let leaders = self
            .search
            .leaders
            .iter()
            .flatten()
            .filter(|leader| leader.generator == self.generator);
        let leaders: Vec<_> = leaders.filter_map(|leader| leader.recipe.as_ref()).collect();
        let sites = &self.steering.sites;
        let (mut recipe, changes) = match leaders.is_empty() || random.chance(25) {
            true => (Recipe { seed: random.int(0..=999_999), ..random.pick(starts) }, sites.len()),
            false => (random.pick(&leaders).clone(), random.pick(&[1, 1, 2])),
        };
        for _ in 0..changes {
            let site = &sites[random.int(0..=sites.len() - 1)];
            let more = match self.steering.is_size(site) {
                true => [Highest, Highest],
                false => [Pattern::Random, Fixed(random.int(0..=site.span))],
            };
            recipe
                .patterns
                .insert(site.id, random.pick(&[&self.patterns(site)[..], &more].concat()));
        }
        recipe
    }
}
