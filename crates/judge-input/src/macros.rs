//! The familiar macros, as the way to the one reader and the one writer.

/// Reads values with the grammar of proconio's `input!`, from the same reader as [`stdin`](crate::stdin).
#[macro_export]
macro_rules! input {
    (from $source:expr, $($rest:tt)*) => {
        #[allow(unused_mut, unused_variables)]
        let mut source = $source;
        $crate::input_lets!(source; $($rest)*);
    };
    ($($rest:tt)*) => {
        $crate::input!(from $crate::values::Words::new(), $($rest)*)
    };
}

/// A `let` for each `name: kind`.
#[doc(hidden)]
#[macro_export]
macro_rules! input_lets {
    ($source:ident;) => {};
    ($source:ident; mut $name:tt: $($rest:tt)*) => {
        $crate::input_lets!($source, [mut $name] $($rest)*);
    };
    ($source:ident; $name:tt: $($rest:tt)*) => {
        $crate::input_lets!($source, [$name] $($rest)*);
    };
    ($source:ident, [$name:pat] with $reader:expr $(, $($rest:tt)*)?) => {
        let $name = $crate::values::RuntimeReadable::read($reader, &mut $source);
        $crate::input_lets!($source; $($($rest)*)?);
    };
    ($source:ident, [$name:pat] $kind:tt $(, $($rest:tt)*)?) => {
        let $name = $crate::input_value!($source, $kind);
        $crate::input_lets!($source; $($($rest)*)?);
    };
    ($source:ident, [$name:pat] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input_lets!($source, [$name] $kind, $($($rest)*)?);
    };
}

/// One value of a kind. A kind of several tokens is parsed as a type, and is one token from then on.
#[doc(hidden)]
#[macro_export]
macro_rules! input_value {
    ($source:ident, [$item:tt; $length:expr]) => {{
        let length = $length;
        (0..length).map(|_| $crate::input_value!($source, $item)).collect::<::std::vec::Vec<_>>()
    }};
    ($source:ident, [$item:tt]) => {
        $crate::input_value!($source, [$item; $crate::input_value!($source, usize)])
    };
    ($source:ident, [$item:ty $(; $length:expr)?]) => {
        $crate::input_value!($source, [$item $(; $length)?])
    };
    ($source:ident, ($($fields:tt)*)) => {
        $crate::input_value!($source, fields [] $($fields)*)
    };
    ($source:ident, fields [$($field:tt)*]) => {
        ($($crate::input_value!($source, $field),)*)
    };
    ($source:ident, fields [$($field:tt)*] $next:tt $(, $($rest:tt)*)?) => {
        $crate::input_value!($source, fields [$($field)* $next] $($($rest)*)?)
    };
    ($source:ident, fields [$($field:tt)*] $next:ty $(, $($rest:tt)*)?) => {
        $crate::input_value!($source, fields [$($field)* $next] $($($rest)*)?)
    };
    ($source:ident, $kind:ty) => {
        $crate::values::Kind::<$kind>(::std::marker::PhantomData).read(&mut $source)
    };
}

// As std's do, these expand to a block that ends in `;`, which ends the temporaries of the arguments.

/// std's `print!`, into the buffer.
#[cfg(feature = "buffered")]
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::stdout::print(format_args!($($text)*));
    }};
}

/// std's `println!`, into the buffer.
#[cfg(feature = "buffered")]
#[macro_export]
macro_rules! println {
    () => {{
        $crate::stdout::print(format_args!("\n"));
    }};
    ($($text:tt)*) => {{
        $crate::stdout::print(format_args!("{}\n", format_args!($($text)*)));
    }};
}
