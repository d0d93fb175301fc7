//! The familiar macros, as the way to the one reader and the one writer.

/// proconio's `input!`, reading from the same reader as [`stdin`](crate::stdin).
#[macro_export]
macro_rules! input {
    (from $source:expr, $($values:tt)*) => {
        $crate::proconio_input! { from $source, $($values)* }
    };
    ($($values:tt)*) => {
        $crate::proconio_input! { from $crate::Words(String::with_capacity(24)), $($values)* }
    };
}

/// std's `print!`. A read that could wait flushes it first.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {
        $crate::stdout::print(format_args!($($text)*))
    };
}

/// std's `println!`, into the buffer.
#[cfg(feature = "buffered")]
#[macro_export]
macro_rules! println {
    () => {
        $crate::stdout::print(format_args!("\n"))
    };
    ($($text:tt)*) => {
        $crate::stdout::print(format_args!("{}\n", format_args!($($text)*)))
    };
}
