//! Watching a process tree through /proc.

use super::Usage;
use libc::pid_t;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

pub const MAX_RSS_PER_KB: u64 = 1;

/// A child's peak memory starts from the private pages that it was forked with. So the tool holds
/// nothing large while it starts one, and hands back here what it has freed.
pub fn before_fork() {
    #[cfg(target_env = "gnu")]
    // SAFETY: takes no pointer.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The program dies with the tool, and adopts its orphans so that `family` finds them.
pub fn after_fork() {
    // SAFETY: neither option takes a pointer.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

fn threads(pid: pid_t) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten().map(|t| t.path())
}

/// `root` and its descendants.
pub fn family(root: pid_t) -> Vec<pid_t> {
    let (mut family, mut next) = (vec![root], 0);
    while let Some(&pid) = family.get(next) {
        for children in threads(pid).flat_map(|thread| fs::read_to_string(thread.join("children")))
        {
            family.extend(children.split_whitespace().flat_map(str::parse::<pid_t>));
        }
        next += 1;
    }
    family
}

/// The fields of a `stat` file from the third, the state, on. The name before it may hold spaces.
fn stat(path: PathBuf) -> Vec<String> {
    let text = fs::read(path.join("stat")).unwrap_or_default();
    let fields = text.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields).split_whitespace().map(String::from).collect()
}

pub fn usage(root: pid_t) -> Usage {
    // SAFETY: takes no pointer.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|n| unsafe { libc::sysconf(n) } as u64);
    let mut usage = Usage { asleep: true, ..Usage::default() };
    for pid in family(root) {
        let fields = stat(format!("/proc/{pid}").into());
        let field =
            |number: usize| fields.get(number - 3).and_then(|f| f.parse().ok()).unwrap_or(0u64);
        // User and system time, its own and that of children it has waited for; resident pages.
        usage.cpu += Duration::from_millis((14..=17).map(field).sum::<u64>() * 1000 / ticks);
        usage.memory_kb += field(24) * page / 1024;
        let busy = |thread| stat(thread).first().is_none_or(|state| state == "R" || state == "D");
        usage.asleep = usage.asleep && !fields.is_empty() && !threads(pid).any(busy);
    }
    usage
}
