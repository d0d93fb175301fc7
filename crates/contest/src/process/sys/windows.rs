//! A program is a job object. The stack's size is fixed when a program is linked, so it is not set.

use super::Usage;
use crate::process::{End, Limits};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, mem, ptr};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject, JOBOBJECTINFOCLASS, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION as Accounting,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Extended, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
};
use windows_sys::Win32::System::Threading::{GetExitCodeProcess, WaitForSingleObject, INFINITE};

/// Backslashes are path separators here, so a command cannot be split by the POSIX rules.
pub const SHELL_ONLY: bool = true;

pub fn shell(line: &str, _with_args: bool) -> Command {
    let mut shell = Command::new("cmd");
    // `call` keeps cmd from stripping the first and last quotes of the line.
    shell.args(["/D", "/C", "call"]).raw_arg(line);
    shell
}

pub struct Child {
    process: OwnedHandle,
    job: OwnedHandle,
}

impl Child {
    pub fn spawn(command: &mut Command, _limits: &Limits) -> io::Result<Child> {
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
        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            // A program that has ended already cannot join a job, and needs none.
            if child.try_wait()?.is_none() {
                child.kill()?;
                return Err(error);
            }
        }
        Ok(Child { process: child.into(), job })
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

    pub fn usage(&self) -> Usage {
        let times: Accounting = self.query(JobObjectBasicAccountingInformation);
        let memory: Extended = self.query(JobObjectExtendedLimitInformation);
        let cpu = Duration::from_nanos((times.TotalUserTime + times.TotalKernelTime) as u64 * 100);
        Usage { cpu, memory_kb: memory.PeakJobMemoryUsed as u64 / 1024, asleep: false }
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
        Ok((end, self.usage()))
    }
}
