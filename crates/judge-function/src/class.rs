//! Design classes: a line of method names, and a line of their argument lists.

use crate::args::refuse_in;
use crate::page::{self, folded};
use crate::{json, process, Args, Json};
use std::mem::ManuallyDrop;

type Names = &'static [&'static str];
type Method<T> = Box<dyn Fn(&mut T, &mut Args, &mut String) + Send>;

/// The driver of a design class.
pub struct Class<T> {
    constructor: (Names, fn(&mut Args) -> T),
    methods: Vec<(&'static str, Names, Method<T>)>,
}

impl<T: 'static> Class<T> {
    pub fn new(names: Names, new: fn(&mut Args) -> T) -> Self {
        Class { constructor: (names, new), methods: Vec::new() }
    }

    pub fn method<R: Json + 'static>(
        mut self,
        method: &'static str,
        names: Names,
        call: fn(&mut T, &mut Args) -> R,
    ) -> Self {
        let write = move |object: &mut T, args: &mut Args, out: &mut String| {
            call(object, args).write(out);
        };
        self.methods.push((method, names, Box::new(write)));
        self
    }

    /// Makes the calls on stdin, and prints the list of their results.
    pub fn run(self) {
        process::serve(Box::new(move |input| {
            let mut split = page::split(input);
            let calls = split.calls().unwrap_or_else(|why| process::refuse(&why));
            let known: Vec<_> = self.methods.iter().map(|(method, ..)| folded(method)).collect();
            let (mut calls, (names, new)) = ((1..).zip(calls), self.constructor);
            let (number, (class, values)) = calls.next().expect("there is a first call");
            let mut object =
                ManuallyDrop::new(new(&mut Args::of_call((number, &class), values, names)));
            let mut out = String::from("[null");
            for (number, (method, values)) in calls {
                let wanted = folded(&method);
                let Some(at) = known.iter().position(|known| *known == wanted) else {
                    let all: Vec<_> = self.methods.iter().map(|(method, ..)| *method).collect();
                    refuse_in(
                        Some((number, &method)),
                        &format!("the methods are {}", all.join(", ")),
                    )
                };
                let (_, names, call) = &self.methods[at];
                out.push(',');
                call(&mut object, &mut Args::of_call((number, &method), values, names), &mut out);
            }
            out + "]"
        }));
    }
}

/// The input of a design class, for a generator to print.
#[derive(Default)]
pub struct Calls {
    methods: Vec<String>,
    arguments: Vec<String>,
}

impl Calls {
    /// The first call is the constructor's.
    pub fn add(&mut self, method: &str, arguments: &[&dyn Json]) {
        self.methods.push(method.into());
        self.arguments.push(json(arguments));
    }
}

impl std::fmt::Display for Calls {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\n[{}]", json(&self.methods), self.arguments.join(","))
    }
}
