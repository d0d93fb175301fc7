//! From flags, a manifest, a package or a test suite, and a judge's profile, to one [`Problem`].
//!
//! A setting comes from the first of those that has it, in that order.

use super::cases::{self, Case, Listing};
use super::judges::Judge;
use super::rules::{
    Checking, Comparison, Dialect, Doubts, Protocol, Reading, Rule, Rules, Tolerance,
};
use super::settings::Settings;
use super::workspace::{Binary, Home, Role};
use super::{Function, Helper, Problem};
use crate::process::{Limits, Sandbox};
use crate::Remedy;
use anyhow::{ensure, Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// What the user asks for in place of a problem's settings.
#[derive(Clone, Default, PartialEq)]
pub struct Flags {
    pub judge: Option<String>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub compare: Option<Rule>,
    pub float: Option<f64>,
    pub protocol: Option<Protocol>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub command: Option<String>,
    pub generator: Option<String>,
    pub brute: Option<String>,
    pub features: Vec<String>,
    pub no_default_features: bool,
}

/// What files of another format say of a problem.
#[derive(Clone, Default)]
pub struct Outside {
    pub settings: Settings,
    pub listing: Listing,
    /// A package's files, other than its tests.
    pub files: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Sources {
    pub binary: Option<Binary>,
    /// The binary's workspace, or else the one around the user.
    pub home: Option<Arc<Home>>,
    pub flags: Flags,
    /// A test suite: cases before the samples, and settings for the keys that the manifest lacks.
    pub suite: Outside,
    /// A package's tests, after the samples. With a `folder`, its settings count too.
    pub package: Outside,
    /// The folder of a package that is read in place, whose rules replace the manifest's.
    pub folder: Option<PathBuf>,
    /// Cases in place of the binary's own.
    pub given: Option<Listing>,
    /// The cache's place where there is no workspace.
    pub cache: Option<PathBuf>,
}

impl Sources {
    /// A binary with its own settings and samples alone.
    pub fn of(binary: &Binary) -> Self {
        Sources { home: Some(binary.home.clone()), binary: Some(binary.clone()), ..Self::default() }
    }

    fn settings(&self) -> Result<Settings> {
        let own = self.binary.as_ref().map_or(Ok(Settings::default()), Binary::settings)?;
        let own = own.or(self.suite.settings.clone());
        // A package says nothing of how the binary is built, and may give no limits.
        let Settings { time_limit, memory_limit, features, default_features, .. } = own.clone();
        let kept = Settings {
            time_limit,
            memory_limit,
            features,
            default_features,
            ..Settings::default()
        };
        Ok(match self.folder {
            Some(_) => Settings { judge: own.judge, ..self.package.settings.clone() }.or(kept),
            None => own,
        })
    }

    fn helper(&self, line: &str, settings: &Settings) -> Result<Helper> {
        let folder = self.folder.as_deref().or(self.binary.as_ref().map(Binary::folder));
        let place = folder.zip(settings.package.as_deref());
        match (place.and_then(|(up, package)| Helper::packaged(line, up, package)), &self.binary) {
            (Some(helper), _) => Ok(helper),
            (None, Some(binary)) => Helper::listed(line, binary),
            (None, None) => Helper::flagged(line, None),
        }
    }

    fn flagged(&self, line: &Option<String>) -> Result<Option<Helper>> {
        line.as_deref().map(|line| Helper::flagged(line, self.binary.as_ref())).transpose()
    }

    /// A flag's program, or else a setting's.
    fn either(
        &self,
        flag: &Option<String>,
        setting: Option<&String>,
        settings: &Settings,
    ) -> Result<Option<Helper>> {
        match flag {
            Some(_) => self.flagged(flag),
            None => setting.map(|line| self.helper(line, settings)).transpose(),
        }
    }

    fn own(&self, role: Role) -> Option<Helper> {
        self.binary.as_ref()?.helper(role).map(Helper::of_target)
    }

    fn generators(&self, settings: &Settings) -> Result<Vec<(Helper, Option<u64>)>> {
        if let Some(given) = self.flagged(&self.flags.generator)? {
            return Ok(vec![(given, None)]);
        }
        let listed = settings.generators.iter().flatten().enumerate().map(|(at, line)| {
            let seeds = settings.generator_seeds.iter().flatten().nth(at).copied();
            Ok((self.helper(line, settings)?.before_seed(), seeds))
        });
        self.own(Role::Generator).map(|own| Ok((own, None))).into_iter().chain(listed).collect()
    }

    /// A folder that cannot be listed is a fault of the cases, which not every command needs.
    fn listing(&mut self, settings: &Settings) -> Result<Listing> {
        let mut listing = self.given.take().unwrap_or_default();
        if let Some(binary) = self.binary.as_ref().filter(|_| listing.folder.is_none()) {
            let mut samples = cases::list_if_any(&binary.samples).unwrap_or_else(|error| Listing {
                faults: vec![format!("{error:#}")],
                ..Listing::default()
            });
            for case in &mut samples.cases {
                let own = settings.cases.as_ref().and_then(|all| all.get(&case.name));
                let own = own.map(Settings::read).transpose();
                case.own = own.with_context(|| format!("bad settings for `{}`", case.name))?;
            }
            listing = std::mem::take(&mut self.suite.listing).and(samples);
            listing.folder = Some(binary.samples.clone());
        }
        Ok(listing.and(std::mem::take(&mut self.package.listing)))
    }
}

impl Problem {
    pub fn load(mut sources: Sources) -> Result<Self> {
        let (settings, flags) = (sources.settings()?, sources.flags.clone());
        let shared = sources.home.as_ref().map_or(Value::Null, |home| home.settings.clone());
        let judge = Judge::choose(flags.judge.as_deref(), settings.judge.as_deref(), &shared)?;
        let usual = if settings.package.is_some() { judge.for_package() } else { judge.clone() };
        let rules = rules(&settings, &flags, &usual)?;

        let mut listing = sources.listing(&settings)?;
        for Case { name, own, checking: resolved, .. } in &mut listing.cases {
            let own = own.take().map(|own| checking(&own.over(&settings), &flags, &usual));
            *resolved = own.transpose().with_context(|| format!("bad settings for `{name}`"))?;
        }

        // To ask for a comparison is to ask for no checker.
        let own_checker = settings.checker.as_ref().filter(|_| !flags.asks_to_compare());
        let checker = sources.either(&flags.checker, own_checker, &settings)?;
        let interactor =
            sources.either(&flags.interactor, settings.interactor.as_ref(), &settings)?;
        let comparison = rules.checking.comparison;
        let is_compared =
            interactor.is_none() && (checker.is_some() || comparison.rule != Rule::None);
        let reference = settings.reference.as_ref().filter(|_| is_compared);
        let brute = sources.either(&flags.brute, reference, &settings)?;
        let validators = settings.input_validators.iter().flatten();

        let no_default = flags.no_default_features || settings.default_features == Some(false);
        let features = settings.features.iter().flatten().chain(&flags.features);
        let features = features.map(|feature| format!("--features={feature}"));
        let loose = flags.float.or(settings.float).filter(|&most| most >= 1.0 && checker.is_none());
        let warning = loose.map(|most| {
            let meant = 1.0 / most.max(10.0);
            format!("a tolerance of {most:e} accepts almost any number; did you mean {meant:e}?")
        });
        let threads = sources.binary.as_ref().and_then(|binary| judge.untested_ban(binary));
        let cache = sources.home.as_ref().map(|home| home.target_folder.clone());
        let cache = cache.or(sources.cache.take()).map(|up| up.join("contest").join("cache"));
        Ok(Problem {
            command: sources.flagged(&flags.command)?,
            obstacle: obstacle(&settings, &flags, interactor.is_some()),
            is_interactive: settings.interactive == Some(true) || interactor.is_some(),
            generators: sources.generators(&settings)?,
            validators: validators
                .map(|line| sources.helper(line, &settings))
                .collect::<Result<_>>()?,
            valid_status: settings.input_valid_status.unwrap_or(0),
            has_reference: flags.brute.is_none() && reference.is_some(),
            brute: brute.or(sources.own(Role::Brute).filter(|_| is_compared)),
            features: features.chain(no_default.then(|| "--no-default-features".into())).collect(),
            languages: shared["languages"].clone(),
            warnings: Vec::from_iter(warning.into_iter().chain(threads)),
            package_files: sources.package.files,
            binary: sources.binary,
            judge,
            rules,
            checker,
            interactor,
            listing,
            cache,
        })
    }
}

impl Flags {
    fn asks_to_compare(&self) -> bool {
        self.float.is_some() || self.compare.is_some()
    }

    /// A checker or an interactor of the user's follows none of the problem's conventions.
    fn brings_helper(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }
}

impl Settings {
    /// Fails if a limit, a tolerance or a file's name makes no sense.
    pub fn check(&self) -> Result<()> {
        rules(self, &Flags::default(), &Judge::default()).map(drop)
    }

    /// One case's own settings, over its problem's. A rule comes with its tolerance, or with none.
    fn over(self, usual: &Settings) -> Settings {
        let (float, float_absolute, float_relative) = Default::default();
        self.clone().or(match self.compare {
            Some(_) => Settings { float, float_absolute, float_relative, ..usual.clone() },
            None => usual.clone(),
        })
    }
}

fn rules(settings: &Settings, flags: &Flags, judge: &Judge) -> Result<Rules> {
    let own = Some(settings).filter(|_| !flags.brings_helper());
    let helper_time = settings.checker_time_limit.map(Duration::try_from_secs_f64).transpose();
    Ok(Rules {
        checking: checking(settings, flags, judge)?,
        compares_results: flags.asks_to_compare()
            || settings.compare.is_some()
            || settings.float.is_some(),
        protocol: flags.protocol.or(own.and_then(|own| own.protocol)).unwrap_or_default(),
        is_scored: own.is_some_and(|own| own.scored == Some(true)),
        streams: settings.streams()?,
        function: Function::of(settings, flags, judge),
        has_output_limit: settings.output_limit.or(judge.output_limit).is_some(),
        helper_time: helper_time.context("`checker-time-limit` must be a number of seconds")?,
    })
}

fn checking(settings: &Settings, flags: &Flags, judge: &Judge) -> Result<Checking> {
    let limits = Settings {
        time_limit: flags.time_limit.or(settings.time_limit),
        memory_limit: flags.memory_limit.or(settings.memory_limit),
        output_limit: settings.output_limit.or(judge.output_limit),
        stderr_is_output: settings.stderr_is_output,
        ..Settings::default()
    };
    let errors = [settings.float_absolute, settings.float_relative]
        .map(|error| flags.float.or(error).or(settings.float));
    let is_valid = errors.iter().flatten().all(|&error| error.is_finite() && error >= 0.0);
    ensure!(is_valid, "the float tolerance must be a number from 0 up");
    let [absolute, relative] = errors.map(Option::unwrap_or_default);
    // To ask for a tolerance is to ask for a comparison.
    let own = settings.compare.filter(|&rule| rule != Rule::None || flags.float.is_none());
    let dialect = match settings.protocol {
        Some(Protocol::CargoCompete) if flags.compare.is_none() => Dialect::CargoCompete,
        _ if settings.package.is_some() => Dialect::Judge,
        _ if settings.methods.is_some() => Dialect::Class,
        _ => judge.dialect,
    };
    let usual = if settings.function.is_some() { Rule::Values } else { judge.compare };
    let is_packaged = settings.package.is_some() || dialect == Dialect::CargoCompete;
    let mark_is_text = is_packaged || judge.reading.mark_is_text;
    let comparison = Comparison {
        rule: flags.compare.or(own).unwrap_or(usual),
        tolerance: (errors != [None; 2]).then_some(Tolerance { absolute, relative }),
        dialect,
        reading: Reading { mark_is_text, ..judge.reading },
    };
    let is_open = !is_packaged && flags.compare.or(own).is_none() && comparison.tolerance.is_none();
    let doubts = Doubts { rounding: is_open, yes_no: is_open && judge.loose_yes_no };
    // A function's driver is never submitted, and needs a thread with a large stack.
    let sandbox = if settings.function.is_some() { Sandbox::default() } else { judge.sandbox };
    let limits = Limits { sandbox, ..limits.limits()? };
    let args = settings.validator_args.clone().filter(|_| !flags.brings_helper());
    Ok(Checking { limits, comparison, doubts, args: args.unwrap_or_default() })
}

fn obstacle(settings: &Settings, flags: &Flags, has_interactor: bool) -> Option<crate::Note> {
    let words = flags.command.as_deref().and_then(shlex::split).unwrap_or_default();
    let is_used = |ending: &&String| {
        words.iter().any(|word| Path::new(word).extension().is_some_and(|own| own == &***ending))
    };
    let ending = settings.unsupported_for.iter().flatten().find(is_used);
    let included = ending.map(|ending| {
        format!("the package adds its own files to a .{ending} solution, which is not supported")
    });
    let unsupported = settings.unsupported.clone().filter(|why| !why.is_empty()).or(included);
    let lacks_interactor = settings.interactive == Some(true) && !has_interactor;
    let lack = || Remedy::Interactor.of("the problem is interactive, and has no interactor");
    unsupported
        .map(|why| format!("no verdict can be given: {why}").into())
        .or(lacks_interactor.then(lack))
}
