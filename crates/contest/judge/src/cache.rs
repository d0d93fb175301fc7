//! Files that are slow to make, kept from one command to the next. Any may be deleted.

use crate::files;
use crate::process::Scratch;
use crate::workspace::Home;
use anyhow::Result;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Cache {
    folder: PathBuf,
    /// Stands in where there is no folder to write in.
    _scratch: Option<Scratch>,
}

impl Cache {
    /// In the workspace's target folder; or with no workspace, in the user's cache folder.
    pub fn of(home: Option<&Home>) -> Result<Self> {
        let named =
            ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
        let users = || named.or_else(|| Some(env::home_dir()?.join(".cache")));
        let folder = home
            .map(|home| home.target_folder.clone())
            .or_else(users)
            .map(|up| up.join("contest/cache"));
        match folder.filter(|folder| folder.is_absolute() && fs::create_dir_all(folder).is_ok()) {
            Some(folder) => Ok(Cache { folder, _scratch: None }),
            None => Scratch::new()
                .map(|scratch| Cache { folder: scratch.to_path_buf(), _scratch: Some(scratch) }),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, key: impl Hash) -> PathBuf {
        self.folder.join(format!("{:016x}", crate::fingerprint(key)))
    }

    /// The file for `key`, which must hold all that its contents depend on.
    pub fn file(&self, key: impl Hash, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<PathBuf> {
        let path = self.path(key);
        if !path.exists() {
            files::replace(&path, &make()?)?;
        }
        Ok(path)
    }
}
