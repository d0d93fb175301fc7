//! The familiar macros, as the way to the one reader and the one writer.

/// proconio's `input!`, reading from the same reader as [`stdin`](crate::stdin).
#[macro_export]
macro_rules! input {
    (from $source:expr, $($values:tt)*) => {
        $crate::proconio_input! { from $source, $($values)* }
    };
    ($($values:tt)*) => {
        let mut reader = $crate::macro_reader();
        $crate::proconio_input! { from &mut *reader, $($values)* }
        drop(reader);
    };
}

/// std's `print!`, into the one buffer.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {
        $crate::macro_print(format_args!($($text)*), "")
    };
}

/// std's `println!`, into the one buffer.
#[macro_export]
macro_rules! println {
    () => {
        $crate::macro_print(format_args!(""), "\n")
    };
    ($($text:tt)*) => {
        $crate::macro_print(format_args!($($text)*), "\n")
    };
}
