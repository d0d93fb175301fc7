//! Random choices for a generator, which `contest stress` can shrink and `contest worst` can steer.
//!
//! ```
//! let mut random = stress_gen::Random::from_args();
//! let count = random.size(1..=random.limit(200_000, 100));
//! println!("{count}\n{}", stress_gen::spaced(random.list(count, -50..=50)));
//! ```
//!
//! Both commands run the generator again on other choices. Every choice stays within the range that
//! its call asks for, so whatever the generator prints is as valid as ever.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

macro_rules! modules {
    ($($name:ident),*; $($export:item)*) => {
        $($export)*
        /// This crate as one module, for workspaces that do not have it.
        pub const SOURCE: &str = concat!(
            "//! A copy of the stress-gen crate.\n#![allow(unused_imports)]\n",
            $(stringify!($export), "\n",)*
            $("\nmod ", stringify!($name), " {\n", include_str!(concat!(stringify!($name), ".rs")), "}\n",)*
        );
    };
}

mod choice;
mod plan;
mod random;
mod shapes;
mod traps;

modules! {
    choice, plan, random, shapes, traps;
    pub use self::choice::{Choice, RECORD, REPLAY};
    pub use self::plan::{Kind, Pattern, Plan, Site, Steer, PLAN, SITES};
    pub use self::random::Random;
    pub use self::shapes::{edge_lines, spaced, Graph};
}
