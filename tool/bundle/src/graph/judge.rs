//! A judge's profile, as it applies to one solution.

use anyhow::{Context, Result};
use contest_judge::problem::judges;
use semver::{Version, VersionReq};
use std::collections::BTreeMap;
use std::ops::Deref;

pub struct Judge {
    profile: judges::Judge,
    pub edition: u16,
    versions: BTreeMap<String, VersionReq>,
}

impl Judge {
    /// A profile that names no edition takes the solution's `edition`.
    pub fn new(profile: judges::Judge, edition: u16) -> Result<Self> {
        let versions = profile.crates.iter().map(|(name, provided)| {
            let bad = || format!("bad version of `{name}` in the judge profile `{}`", profile.name);
            Ok((name.clone(), provided.versions.parse().with_context(bad)?))
        });
        let versions = versions.collect::<Result<_>>()?;
        Ok(Judge { edition: profile.edition.unwrap_or(edition.max(2018)), versions, profile })
    }

    /// Leaves a package out of the bundle, as if the judge had it.
    pub fn provide(&mut self, package: &str) {
        self.versions.insert(package.into(), VersionReq::STAR);
    }

    pub fn provides(&self, package: &str, version: &Version) -> bool {
        self.versions.get(package).is_some_and(|versions| versions.matches(version))
    }
}

impl Deref for Judge {
    type Target = judges::Judge;

    fn deref(&self) -> &judges::Judge {
        &self.profile
    }
}
