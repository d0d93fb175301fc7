//! A program is a process group.

#[cfg(target_os = "linux")]
use super::linux as host;
#[cfg(target_os = "macos")]
use super::macos as host;
use super::{Seat, Usage};
use crate::process::{End, Limits, Sandbox};
use libc::pid_t;
use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

pub use shlex::split;

/// About what the smallest program takes, and more than the error in the system's count.
const SLIGHT_KB: u64 = 2048;

/// `word` as the shell's one word.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

pub fn needs_shell(line: &str) -> bool {
    let mut quote = None;
    let special = line.chars().any(|c| {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (Some('"'), _) => return "$`".contains(c),
            (None, _) => return "|&;<>()$`*?~#\n".contains(c),
            _ => {}
        }
        false
    });
    let first = line.split_whitespace().next().unwrap_or_default();
    special || first.contains('=') || ["exit", "exec", "read", "kill", ":"].contains(&first)
}

pub fn shell(line: &str, args: &[&OsStr]) -> Command {
    let mut shell = Command::new("sh");
    let line = if args.is_empty() { line.into() } else { format!("{} \"$@\"", line.trim_end()) };
    shell.args(["-c", &line, "sh"]).args(args);
    shell
}

/// Takes `command` out of the terminal's process group.
pub fn keep_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Makes a write past `ulimit -f` an error, where it would end the tool. Its children are not affected.
pub fn survive_file_size_limit() {
    extern "C" fn nothing(_: libc::c_int) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(libc::SIGXFSZ, nothing as *const () as libc::sighandler_t) };
}

/// The most stack that the system lets a program be given as it starts.
pub fn largest_stack_kb() -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call gets a valid struct.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    limit.rlim_max >> 10
}

/// A number that a child can set between fork and exec, and its parent read.
struct Mailbox(*mut AtomicU64);

impl Mailbox {
    fn new() -> io::Result<Self> {
        let (access, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANON);
        // SAFETY: asks for fresh memory, which is all zeroes.
        match unsafe { libc::mmap(std::ptr::null_mut(), 8, access, flags, -1, 0) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            page => Ok(Mailbox(page.cast())),
        }
    }

    fn number(&self) -> &AtomicU64 {
        // SAFETY: the page is mapped until `drop`.
        unsafe { &*self.0 }
    }
}

// SAFETY: the page holds one atomic.
unsafe impl Send for Mailbox {}
// SAFETY: as above.
unsafe impl Sync for Mailbox {}

impl Drop for Mailbox {
    fn drop(&mut self) {
        // SAFETY: the page is this value's own.
        unsafe { libc::munmap(self.0.cast(), 8) };
    }
}

fn peak_kb(used: &libc::rusage) -> u64 {
    used.ru_maxrss as u64 / host::MAX_RSS_PER_KB
}

pub struct Child {
    pid: pid_t,
    /// Once the process is reaped its id may be another's, and must not be signalled.
    reaped: AtomicBool,
    /// The tool's own pages that it was forked with, from which the system counts its peak.
    inherited_kb: u64,
    /// Its own peak when it had just started.
    first_kb: u64,
}

impl Child {
    pub fn spawn(command: &mut Command, limits: &Limits, seat: Seat) -> io::Result<Child> {
        // The CPU limit only matters if the tool is killed and its watchdog with it.
        let soft_limits = [
            (libc::RLIMIT_STACK, (limits.memory_kb << 10).max(8 << 20)),
            (libc::RLIMIT_CPU, limits.deadline().as_secs() + 1),
            (libc::RLIMIT_CORE, 0),
        ];
        let inherited = Arc::new(Mailbox::new()?);
        let mailbox = Arc::clone(&inherited);
        let sandbox = limits.sandbox;
        let data = (sandbox.counts_reserved && Sandbox::CAN_REFUSE)
            .then_some((libc::RLIMIT_DATA, limits.memory_kb << 10));
        let prepare = move || {
            for (resource, wanted) in soft_limits.into_iter().chain(data) {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls get a valid struct.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            host::after_fork();
            #[cfg(target_os = "linux")]
            if sandbox.bans_threads {
                host::ban_threads()?;
            }
            // SAFETY: all zeroes is a valid `rusage`, and it outlives the call.
            let used = unsafe {
                let mut used = mem::zeroed();
                libc::getrusage(libc::RUSAGE_SELF, &mut used);
                used
            };
            mailbox.number().store(peak_kb(&used), SeqCst);
            Ok(())
        };
        if seat == Seat::Apart {
            command.process_group(0);
        }
        host::before_fork();
        // SAFETY: `prepare` makes only system calls, which are safe between fork and exec.
        let pid = unsafe { command.pre_exec(prepare) }.spawn()?.id() as pid_t;
        let inherited_kb = inherited.number().load(SeqCst);
        let first_kb = if inherited_kb > SLIGHT_KB { host::usage(pid).memory_kb } else { 0 };
        Ok(Child { pid, reaped: AtomicBool::new(false), inherited_kb, first_kb })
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
        // SAFETY: all zeroes is a valid `siginfo_t`.
        let mut info: libc::siginfo_t = unsafe { mem::zeroed() };
        let (id, flags) = (self.pid as libc::id_t, libc::WEXITED | libc::WNOWAIT);
        // macOS also returns for a child that is only stopped, as by Ctrl-Z.
        // SAFETY: `info` outlives the call.
        while retry(|| unsafe { libc::waitid(libc::P_PID, id, &mut info, flags) }).is_ok()
            && ![libc::CLD_EXITED, libc::CLD_KILLED, libc::CLD_DUMPED].contains(&info.si_code)
        {
            std::thread::sleep(Duration::from_millis(5));
        }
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
        // A peak that is no more than the tool's share says nothing of the program's own.
        let is_own =
            self.inherited_kb <= SLIGHT_KB || peak_kb(&used) > self.inherited_kb + SLIGHT_KB;
        let memory_kb = if is_own { peak_kb(&used) } else { self.first_kb.max(SLIGHT_KB) };
        let end = match libc::WIFSIGNALED(status) {
            true => End::Crashed(signal_name(libc::WTERMSIG(status))),
            false => End::Exited(libc::WEXITSTATUS(status)),
        };
        Ok((end, Usage { cpu, memory_kb, ..Usage::default() }))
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
