//! Watching a process group through libproc.

use super::Usage;
use libc::pid_t;
use std::mem;

pub const MAX_RSS_PER_KB: u64 = 1024;

pub fn before_fork() {}

pub fn after_fork() {}

/// The process group that `root` leads.
pub fn family(root: pid_t) -> Vec<pid_t> {
    let mut pids: [pid_t; 256] = [0; 256];
    // SAFETY: the size given is that of the buffer.
    unsafe {
        libc::proc_listpgrppids(root, pids.as_mut_ptr().cast(), mem::size_of_val(&pids) as i32)
    };
    pids.into_iter().filter(|&pid| pid > 0).collect()
}

/// Memory alone: an endless loop is stopped by the deadline, and its CPU time read at its end.
pub fn usage(root: pid_t) -> Usage {
    let resident = |pid| {
        // SAFETY: all zeroes is a valid `proc_taskinfo`, and the size given is its own.
        unsafe {
            let mut info: libc::proc_taskinfo = mem::zeroed();
            let size = mem::size_of_val(&info) as i32;
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut info).cast(), size);
            info.pti_resident_size / 1024
        }
    };
    Usage { memory_kb: family(root).into_iter().map(resident).sum(), ..Usage::default() }
}
