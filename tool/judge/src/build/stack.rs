//! The linker's flag for a stack as large as the memory limit.
//!
//! Linux sets a program's stack as it starts, and needs none. Windows and macOS go by what the program
//! was linked with.

use std::env;
use std::process::Command;
use std::sync::LazyLock;

/// A multiple of any page size, and no more than macOS allows on Arm.
fn bytes(memory_kb: u64) -> u64 {
    (memory_kb >> 10).clamp(8, 512) << 20
}

pub fn is_set_by_linker() -> bool {
    gcc_flag(0).is_some()
}

pub fn gcc_flag(memory_kb: u64) -> Option<String> {
    match () {
        _ if cfg!(windows) => Some(format!("-Wl,--stack,{}", bytes(memory_kb))),
        _ if cfg!(target_os = "macos") => Some(format!("-Wl,-stack_size,{:#x}", bytes(memory_kb))),
        _ => None,
    }
}

/// On Windows the compiler may use Microsoft's linker or GNU's, whichever built the tool.
pub fn rustc_flag(memory_kb: u64) -> Option<String> {
    static IS_MSVC: LazyLock<bool> = LazyLock::new(|| {
        let said = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("-vV").output();
        said.is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains("-msvc"))
    });
    let flag = if cfg!(windows) && *IS_MSVC {
        format!("/STACK:{}", bytes(memory_kb))
    } else {
        gcc_flag(memory_kb)?
    };
    Some(format!("-Clink-arg={flag}"))
}
