//! Starting a process tree, and watching it through /proc.

use super::{Activity, Usage};
use libc::pid_t;
use std::mem::offset_of;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

pub const MAX_RSS_PER_KB: u64 = 1;

/// A fork costs the child time for each page that the tool holds, so what is free is handed back.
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

/// Makes this process, and those it starts, fail to start a thread as they do under `RLIMIT_NPROC`.
/// That limit does not hold for root, and would keep a shell from starting the program too.
pub fn ban_threads() -> io::Result<()> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};
    let step = |code: u32, k, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0);
    let unless = |test, value, skipped| step(BPF_JMP | test, value, skipped);
    let fail = |error: i32| step(BPF_RET, libc::SECCOMP_RET_ERRNO | error as u32, 0);
    let mut filter = [
        load(offset_of!(libc::seccomp_data, nr)),
        // A filter cannot read the flags of `clone3`. Where that is missing, libc calls `clone`.
        unless(BPF_JEQ, libc::SYS_clone3 as u32, 1),
        fail(libc::ENOSYS),
        unless(BPF_JEQ, libc::SYS_clone as u32, 3),
        load(offset_of!(libc::seccomp_data, args)),
        unless(BPF_JSET, libc::CLONE_THREAD as u32, 1),
        fail(libc::EAGAIN),
        step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    let [off, on, mode] = [0, 1, libc::SECCOMP_MODE_FILTER].map(libc::c_ulong::from);
    // SAFETY: the only pointer is to `program`, which outlives the call, as its filter does.
    let is_set = unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, off, off, off) == 0
            && libc::prctl(libc::PR_SET_SECCOMP, mode, &raw const program) == 0
    };
    is_set.then_some(()).ok_or_else(io::Error::last_os_error)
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

/// A line such as `VmHWM:  1832 kB` of one of a process's files.
fn kilobytes(pid: pid_t, file: &str, key: &str) -> u64 {
    let text = fs::read(format!("/proc/{pid}/{file}")).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let value = text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}

fn activity(thread: PathBuf) -> Activity {
    match stat(thread.clone()).first().map(String::as_str) {
        Some("D" | "T" | "t") => Activity::Held,
        Some("S" | "I") => match fs::read_to_string(thread.join("wchan")).unwrap_or_default() {
            place if place.contains("nanosleep") => Activity::Sleeping,
            place if place.contains("pipe") => Activity::OnPipe,
            // It has woken since, or else this kernel never says where a thread waits.
            _ if stat(thread).first().is_none_or(|state| state == "R") => Activity::Running,
            _ => Activity::Blocked,
        },
        Some("Z") => Activity::Blocked,
        _ => Activity::Running,
    }
}

pub fn usage(root: pid_t) -> Usage {
    // SAFETY: takes no pointer.
    let ticks = unsafe { libc::sysconf(libc::_SC_CLK_TCK) } as u64;
    let (mut usage, members) = (Usage::default(), family(root));
    let mut is_forking = false;
    for &pid in &members {
        let fields = stat(format!("/proc/{pid}").into());
        let field =
            |number: usize| fields.get(number - 3).and_then(|f| f.parse().ok()).unwrap_or(0u64);
        // User and system time, its own and that of children it has waited for.
        usage.cpu += Duration::from_millis((14..=17).map(field).sum::<u64>() * 1000 / ticks);
        usage.memory_kb = usage.memory_kb.max(kilobytes(pid, "status", "VmHWM:"));
        let doing = threads(pid).map(activity).min().unwrap_or(Activity::Running);
        usage.activity = usage.activity.min(doing);
        // A parent in `vfork` is held, and its child shows all of its memory once more.
        is_forking |= doing == Activity::Held;
    }
    if members.len() > 1 && !is_forking {
        // Pss divides a shared page among its sharers. It is read twice, since a process that ends
        // in mid-count leaves its share to be counted again.
        let together =
            || members.iter().map(|&pid| kilobytes(pid, "smaps_rollup", "Pss:")).sum::<u64>();
        if together() > usage.memory_kb {
            usage.memory_kb = usage.memory_kb.max(together());
        }
    }
    usage
}
