//! A program is a process group.

#[cfg(target_os = "linux")]
use super::linux as host;
#[cfg(target_os = "macos")]
use super::macos as host;
use super::Usage;
use crate::process::{End, Limits};
use libc::pid_t;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{io, mem};

pub const SHELL_ONLY: bool = false;

pub fn shell(line: &str, with_args: bool) -> Command {
    let mut shell = Command::new("sh");
    let line = if with_args { format!("{} \"$@\"", line.trim_end()) } else { line.into() };
    shell.args(["-c", &line, "sh"]);
    shell
}

pub struct Child {
    pid: pid_t,
    /// Once the process is reaped its id may be another's, and must not be signalled.
    reaped: AtomicBool,
}

impl Child {
    pub fn spawn(command: &mut Command, limits: &Limits) -> io::Result<Child> {
        // The CPU limit only matters if the tool is killed and its watchdog with it.
        let soft_limits = [
            (libc::RLIMIT_STACK, (limits.memory_kb << 10).max(8 << 20)),
            (libc::RLIMIT_CPU, limits.deadline().as_secs() + 1),
            (libc::RLIMIT_CORE, 0),
        ];
        let prepare = move || {
            for (resource, wanted) in soft_limits {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls get a valid struct.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            host::after_fork();
            Ok(())
        };
        host::before_fork();
        // SAFETY: `prepare` makes only system calls, which are safe between fork and exec.
        let child = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
        Ok(Child { pid: child.id() as pid_t, reaped: AtomicBool::new(false) })
    }

    pub fn usage(&self) -> Usage {
        host::usage(self.pid)
    }

    pub fn kill(&self) {
        if !self.reaped.load(SeqCst) {
            // The family covers children that have left the group.
            for pid in host::family(self.pid).into_iter().chain([-self.pid]) {
                // SAFETY: takes no pointer.
                unsafe { libc::kill(pid, libc::SIGKILL) };
            }
        }
    }

    /// Leaves the process a zombie, so that its id stays its own until `reap`.
    pub fn wait_for_exit(&self) {
        // SAFETY: all zeroes is a valid `siginfo_t`, and it outlives the call.
        let _ = retry(|| unsafe {
            let mut info = mem::zeroed();
            libc::waitid(
                libc::P_PID,
                self.pid as libc::id_t,
                &mut info,
                libc::WEXITED | libc::WNOWAIT,
            )
        });
    }

    pub fn reap(&self) -> io::Result<(End, Usage)> {
        self.kill();
        if self.reaped.swap(true, SeqCst) {
            return Err(io::ErrorKind::NotFound.into());
        }
        // SAFETY: all zeroes is a valid `rusage`, and both it and `status` outlive the call.
        let (mut status, mut used) = (0, unsafe { mem::zeroed::<libc::rusage>() });
        retry(|| unsafe { libc::wait4(self.pid, &mut status, 0, &mut used) })?;

        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let cpu = time(used.ru_utime) + time(used.ru_stime);
        let memory_kb = used.ru_maxrss as u64 / host::MAX_RSS_PER_KB;
        let end = match libc::WIFSIGNALED(status) {
            true => End::Crashed(signal_name(libc::WTERMSIG(status))),
            false => End::Exited(libc::WEXITSTATUS(status)),
        };
        Ok((end, Usage { cpu, memory_kb, asleep: false }))
    }
}

fn retry(mut call: impl FnMut() -> i32) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (a bad address, or a stack overflow)",
        libc::SIGABRT => "SIGABRT (an abort)",
        libc::SIGFPE => "SIGFPE (a division by zero)",
        libc::SIGBUS => "SIGBUS (a bad address)",
        libc::SIGILL => "SIGILL (an illegal instruction)",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGPIPE => "SIGPIPE (a closed pipe)",
        _ => return format!("signal {signal}"),
    };
    name.into()
}
