use anyhow::Result;
use contest_judge::process::Limits;
use contest_judge::settings as engine;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub title: Option<String>,
    pub judge: Option<String>,
    pub url: Option<String>,
    #[serde(alias = "time_limit")]
    pub time_limit: Option<f64>,
    #[serde(alias = "memory_limit")]
    pub memory_limit: Option<f64>,
    pub float: Option<f64>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub interactive: Option<bool>,
}

#[derive(Clone, Default, clap::Args)]
pub struct Overrides {
    #[arg(long)]
    pub time_limit: Option<f64>,
    #[arg(long)]
    pub memory_limit: Option<f64>,
    #[arg(long)]
    pub float: Option<f64>,
    #[arg(long, conflicts_with = "float")]
    pub checker: Option<String>,
}

impl Settings {
    pub fn limits(&self, overrides: &Overrides) -> Result<Limits> {
        let Settings { time_limit, memory_limit, .. } = *self;
        engine::Settings { time_limit, memory_limit, ..Default::default() }
            .limits(&overrides.engine())
    }

    pub fn lacks_interactor(&self) -> bool {
        self.interactive == Some(true) && self.interactor.is_none()
    }
}

impl Overrides {
    pub(super) fn engine(&self) -> engine::Overrides {
        let Overrides { time_limit, memory_limit, float, checker } = self.clone();
        engine::Overrides { time_limit, memory_limit, float, checker, ..Default::default() }
    }
}
