//! A program is a job object. Its stack is fixed when it is linked, so it is not set here.

use super::{Seat, Usage};
use crate::process::{End, Limits};
use std::ffi::OsStr;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, mem, ptr};
use windows_sys::Win32::Foundation::{FILETIME, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, Thread32First, Thread32Next, TH32CS_SNAPTHREAD, THREADENTRY32,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject, JOBOBJECTINFOCLASS, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as Accounting,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Extended, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetExitCodeProcess, GetThreadTimes, OpenThread, ResumeThread, WaitForSingleObject,
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, INFINITE, THREAD_QUERY_INFORMATION,
    THREAD_SUSPEND_RESUME,
};

/// Words part at spaces outside double quotes. A backslash is a path's separator, and no escape.
pub fn split(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quoted) = (Vec::new(), None::<String>, false);
    for c in line.chars() {
        match c {
            '"' => (quoted, word) = (!quoted, Some(word.unwrap_or_default())),
            ' ' | '\t' if !quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    (!quoted).then(|| words.into_iter().chain(word).collect())
}

/// A path as cmd's one word. No path holds a double quote.
pub fn quote(word: &str) -> String {
    format!("\"{word}\"")
}

/// An operator stands as a word of its own, so the `&` of `R&D\a.exe` is part of a path.
pub fn needs_shell(line: &str) -> bool {
    let mut words = line.split('"').step_by(2).flat_map(str::split_whitespace);
    let first = line.split_whitespace().next().unwrap_or_default().to_lowercase();
    words.any(|word| word.starts_with(['&', '|', '<', '>']) || word.starts_with("2>"))
        || ["echo", "type", "exit", "call", "set"].contains(&&*first)
}

pub fn shell(line: &str, args: &[&OsStr]) -> Command {
    let (mut shell, mut line) = (Command::new("cmd"), line.to_string());
    // cmd expands a variable once, and within quotes takes nothing in its value for code.
    for (number, arg) in args.iter().enumerate() {
        shell.env(format!("CONTEST_ARG_{number}"), arg);
        line += &format!(" \"%CONTEST_ARG_{number}%\"");
    }
    // With /S it strips the outer quotes and no others.
    shell.args(["/D", "/V:OFF", "/S", "/C"]).raw_arg(format!("\"{line}\""));
    shell
}

/// A new process group ignores the console's Ctrl-C.
pub fn keep_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// What the linker gives a program that asks for no more.
pub fn largest_stack_kb() -> u64 {
    1024
}

/// Starts the one thread of a process that was made suspended, and returns it.
fn resume(process: u32) -> io::Result<OwnedHandle> {
    // SAFETY: each handle is new and checked, and the entry states its own size.
    unsafe {
        let snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
        if snapshot == INVALID_HANDLE_VALUE {
            return Err(io::Error::last_os_error());
        }
        let snapshot = OwnedHandle::from_raw_handle(snapshot);
        let size = mem::size_of::<THREADENTRY32>() as u32;
        let mut entry = THREADENTRY32 { dwSize: size, ..Default::default() };
        let mut found = Thread32First(snapshot.as_raw_handle(), &mut entry);
        while found != 0 && entry.th32OwnerProcessID != process {
            found = Thread32Next(snapshot.as_raw_handle(), &mut entry);
        }
        let thread = if found == 0 {
            ptr::null_mut()
        } else {
            OpenThread(THREAD_SUSPEND_RESUME | THREAD_QUERY_INFORMATION, 0, entry.th32ThreadID)
        };
        let thread = (!thread.is_null()).then(|| OwnedHandle::from_raw_handle(thread));
        thread
            .filter(|thread| ResumeThread(thread.as_raw_handle()) != u32::MAX)
            .ok_or_else(io::Error::last_os_error)
    }
}

/// The kernel and user time of a thread, in units of 100 ns.
fn cpu_of(thread: &OwnedHandle) -> u64 {
    let [mut began, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and the four structs outlive the call.
    unsafe {
        GetThreadTimes(thread.as_raw_handle(), &mut began, &mut ended, &mut kernel, &mut user)
    };
    [kernel, user]
        .iter()
        .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime))
        .sum()
}

pub struct Child {
    process: OwnedHandle,
    thread: OwnedHandle,
    job: OwnedHandle,
    started: Instant,
}

impl Child {
    pub fn spawn(command: &mut Command, _limits: &Limits, _seat: Seat) -> io::Result<Child> {
        // SAFETY: the handle is new and checked; the struct is valid and the size given is its own.
        let job = unsafe {
            let job = CreateJobObjectW(ptr::null(), ptr::null());
            if job.is_null() {
                return Err(io::Error::last_os_error());
            }
            let mut limits = Extended::default();
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let size = mem::size_of_val(&limits) as u32;
            SetInformationJobObject(
                job,
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size,
            );
            OwnedHandle::from_raw_handle(job)
        };
        // It runs no instruction, and so starts no child, before it has joined the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let thread =
            match unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) } {
                0 => Err(io::Error::last_os_error()),
                _ => resume(child.id()),
            };
        let thread = thread.inspect_err(|_| drop(child.kill()))?;
        Ok(Child { process: child.into(), thread, job, started: Instant::now() })
    }

    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (mut answer, size) = (T::default(), mem::size_of::<T>() as u32);
        let job = self.job.as_raw_handle();
        // SAFETY: the handle is open, and the size given is that of the answer.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, ptr::null_mut())
        };
        answer
    }

    /// The job counts all of the program. Under Wine it counts nothing, so the process is asked for
    /// its memory, and its first thread for its time: Wine's `GetProcessTimes` gives the caller's own.
    /// What none of them knows stays 0.
    pub fn usage(&self) -> Usage {
        let times: Accounting = self.query(JobObjectBasicAccountingInformation);
        let memory: Extended = self.query(JobObjectExtendedLimitInformation);
        let mut own = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handle is open, and the size given is that of the answer.
        unsafe {
            K32GetProcessMemoryInfo(
                self.process.as_raw_handle(),
                &mut own,
                mem::size_of_val(&own) as u32,
            )
        };
        let alone = cpu_of(&self.thread);
        let cpu = Duration::from_nanos(
            alone.max((times.TotalUserTime + times.TotalKernelTime) as u64) * 100,
        );
        let bytes = if memory.PeakJobMemoryUsed > 0 {
            memory.PeakJobMemoryUsed
        } else {
            own.PeakWorkingSetSize
        };
        Usage { cpu, memory_kb: bytes as u64 / 1024, ..Usage::default() }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    pub fn wait_for_exit(&self) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.process.as_raw_handle(), INFINITE) };
    }

    pub fn reap(&self) -> io::Result<(End, Usage)> {
        self.kill();
        self.wait_for_exit();
        let mut code = 0;
        // SAFETY: the handle is open, and `code` outlives the call.
        if unsafe { GetExitCodeProcess(self.process.as_raw_handle(), &mut code) } == 0 {
            return Err(io::Error::last_os_error());
        }
        let end = match code {
            0xC000_00FD => End::Crashed("a stack overflow".into()),
            0xC000_0005 => End::Crashed("an access violation".into()),
            0xC000_0000.. => End::Crashed(format!("exception {code:#X}")),
            _ => End::Exited(code as i32),
        };
        // Windows counts CPU time in ticks of 16 ms. The clock stands in for a run that saw none.
        let (mut used, elapsed) = (self.usage(), self.started.elapsed());
        if used.cpu.is_zero() && elapsed < Duration::from_millis(50) {
            used.cpu = elapsed;
        }
        Ok((end, used))
    }
}
