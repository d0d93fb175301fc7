//! Running a generator by a recipe, and learning which calls it makes.

use super::recipe::{Recipe, LOWEST};
use crate::generator::{Generator, Unusable};
use anyhow::Result;
use contest_judge::process::{Limits, Scratch};
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use stress_gen::{Kind, Pattern, Plan, Site, Steer, PLAN, SITES};

/// Sizes this far below their limits make an input that is cheap to generate.
const SMALL: f64 = 1.0 / 32.0;

pub struct Steering<'a> {
    generator: &'a Generator,
    limits: Limits,
    scratch: Scratch,
    /// Every call seen so far, as it was when first seen.
    pub sites: Vec<Site>,
    /// The calls that make the input longer: every `size`, and any `int` that serves as one.
    sizes: BTreeSet<u64>,
    /// Below 1 if the generator cannot have every size at its limit at once.
    pub scale: f64,
    /// The calls that are made under each choice of sizes and shapes, with all else random.
    outlines: HashMap<u64, Option<Vec<Site>>>,
    /// The first complaint of an input validator's.
    invalid: OnceCell<String>,
}

pub struct Made {
    pub input: Vec<u8>,
    pub description: String,
}

impl<'a> Steering<'a> {
    /// `None` if the generator does not answer to a plan.
    pub fn of(generator: &'a Generator, seed: u64, limits: Limits) -> Result<Option<Self>> {
        let mut steering = Steering {
            generator,
            limits,
            scratch: Scratch::new()?,
            sites: Vec::new(),
            sizes: BTreeSet::new(),
            scale: SMALL,
            outlines: HashMap::new(),
            invalid: OnceCell::new(),
        };
        let plain = Recipe { seed, ..Recipe::default() };
        let (_, sites) =
            steering.run(&plain, SMALL, &[]).or_else(|_| steering.run(&plain, 0.0, &[]))?;
        if sites.is_empty() {
            return Ok(None);
        }
        steering.learn(&plain, &sites);
        steering.scale = 1.0;
        while let Err(error) = steering.outline(&plain, steering.scale) {
            steering.scale /= 4.0;
            if steering.scale < 1e-6 {
                return Err(error);
            }
        }
        Ok(Some(steering))
    }

    pub fn caveats(&self) -> impl Iterator<Item = String> {
        let invalid =
            self.invalid.get().map(|why| format!("some inputs were skipped. For example, {why}"));
        let scaled = (self.scale < 1.0).then(|| {
            format!(
                "the generator fails with every size at its limit, so the sizes were cut to 1/{} of the limit; `random.split` shares a total among test cases",
                1.0 / self.scale
            )
        });
        invalid.into_iter().chain(scaled)
    }

    pub fn is_size(&self, site: &Site) -> bool {
        site.kind == Kind::Size || self.sizes.contains(&site.id)
    }

    /// `None` if the generator fails on these choices, as one that draws until it likes a value may.
    pub fn make(&mut self, recipe: &Recipe, scale: f64) -> Option<Made> {
        let outline = self.outline(recipe, scale).ok()?;
        let (input, sites) = self.run(recipe, scale, &outline).ok()?;
        self.learn(recipe, &sites);
        Some(Made { input, description: recipe.describe(&sites, |site| self.is_size(site)) })
    }

    /// To rise evenly, a call must know how often it will be made.
    fn outline(&mut self, recipe: &Recipe, scale: f64) -> Result<Vec<Site>> {
        let mut outer = recipe.clone();
        outer.patterns.retain(|&id, _| {
            self.sites.iter().any(|site| site.id == id && (site.calls == 1 || self.is_size(site)))
        });
        let key =
            contest_judge::fingerprint((outer.seed, &outer.patterns, scale.to_bits(), &self.sizes));
        if let Some(known) = self.outlines.get(&key) {
            return known.clone().ok_or_else(|| anyhow::anyhow!("the generator failed"));
        }
        let sites = self.run(&outer, scale, &[]).map(|(_, sites)| sites);
        self.outlines.insert(key, sites.as_ref().ok().cloned());
        let sites = sites?;
        match self.learn(&outer, &sites) {
            true => self.outline(recipe, scale),
            false => Ok(sites),
        }
    }

    /// Notes the calls that are new. Returns whether one of them turned out to be a size.
    fn learn(&mut self, recipe: &Recipe, sites: &[Site]) -> bool {
        let before = self.sizes.len();
        for site in sites {
            if self.sites.iter().any(|known| known.id == site.id) {
                continue;
            }
            self.sites.push(site.clone());
            if site.kind == Kind::Number && site.calls == 1 && site.span > 1 {
                let bytes = |pattern| {
                    let run =
                        self.run(&recipe.with([(site.id, pattern)]), SMALL.min(self.scale), sites);
                    run.map(|(input, _)| input.len())
                };
                // More digits alone do not make a size.
                if matches!((bytes(LOWEST), bytes(Pattern::Highest)), (Ok(low), Ok(high)) if high > low + low / 2 + 40)
                {
                    self.sizes.insert(site.id);
                }
            }
        }
        self.sizes.len() > before
    }

    fn run(&self, recipe: &Recipe, scale: f64, outline: &[Site]) -> Result<(Vec<u8>, Vec<Site>)> {
        let steer = |site: &Site| {
            let pattern = recipe.patterns.get(&site.id).copied();
            let calls = outline.iter().find(|made| made.id == site.id).unwrap_or(site).calls;
            let steer = match self.is_size(site) {
                true => Steer { pattern: pattern.unwrap_or(Pattern::Highest), calls: None },
                false => Steer {
                    pattern: pattern.filter(|&pattern| pattern != Pattern::Random)?,
                    calls: Some(calls),
                },
            };
            Some((site.id, steer))
        };
        let plan = Plan { scale, steers: self.sites.iter().filter_map(steer).collect() };
        let told = self.scratch.join("sites");
        let _ = fs::remove_file(&told);
        let input = self.generator.generate_with(recipe.seed, self.limits, |command| {
            command.env(PLAN, plan.write()).env(SITES, &told);
        });
        let input = input.inspect_err(|error| {
            if let Some(Unusable::Invalid(why)) = error.downcast_ref() {
                self.invalid.get_or_init(|| why.clone());
            }
        })?;
        Ok((
            input,
            fs::read_to_string(told).unwrap_or_default().lines().filter_map(Site::read).collect(),
        ))
    }
}
