//! The code around a solution that is a function: its driver, and helpers to fill in.

use crate::formats::function::signature::{Method, Parameter, Signature};
use contest_judge::problem::workspace::Role;
use contest_judge::problem::Function;
use contest_judge::text::indent;
use judge_function::Type;

const SITE: &str = "judge_function::site!();";

const FOR_RUSTFMT: &str =
    "// Never compiled. It leads `cargo fmt` to the file.\n#[cfg(any())]\nmod solution;\n\n";

/// What no formatter changes.
pub fn essence(code: &str) -> String {
    code.replace(|c: char| c.is_whitespace() || ",{}".contains(c), "")
}

impl Signature {
    /// Whether `main` is this signature's driver as it was written, by this format or the last.
    pub(crate) fn is_driver(&self, main: &str) -> bool {
        let driver = self.driver();
        [driver.replace(FOR_RUSTFMT, ""), driver].iter().any(|it| essence(it) == essence(main))
    }

    /// The problem's `main.rs`.
    pub(crate) fn driver(&self) -> String {
        let source = Function::SOURCE;
        format!(
            "// Stands in for the site's driver. Only {source} is submitted.\n\n\
             {SITE}\ninclude!({source:?});\n\n{FOR_RUSTFMT}{}",
            self.main()
        )
    }

    /// `None` where the usual template serves.
    pub(crate) fn helper(&self, role: Role) -> Option<String> {
        match role {
            Role::Generator => Some(self.generator()),
            Role::Brute => Some(self.brute()),
            Role::Checker => Some(self.checker()),
            Role::Interactor => None,
        }
    }

    fn main(&self) -> String {
        let (entry, names) = (&self.entry, self.entry.names());
        let Some(methods) = &self.methods else {
            let body = match entry.changed().filter(|_| self.is_kept || entry.result.is_none()) {
                None => self.call(entry, None),
                Some(changed) => self.changing_call(changed),
            };
            let args = closure_argument(entry);
            return block(
                "fn main()",
                &format!("judge_function::function(&{names:?}, |{args}| {body});"),
            );
        };
        let method = |method: &Method| {
            let (name, args) = (method.name.trim_start_matches("r#"), closure_argument(method));
            let call = self.call(method, Some("it"));
            format!("    .method({name:?}, &{:?}, |it, {args}| {call})\n", method.names())
        };
        let (args, new) = (closure_argument(entry), self.call(entry, None));
        let methods: String = methods.iter().map(method).collect();
        block(
            "fn main()",
            &format!(
                "judge_function::Class::new(&{names:?}, |{args}| {new})\n{methods}    .run();"
            ),
        )
    }

    fn call(&self, method: &Method, object: Option<&str>) -> String {
        let arguments =
            object.map(String::from).into_iter().chain(method.parameters.iter().map(taken));
        format!("{}{}({})", self.prefix(), method.name, Vec::from_iter(arguments).join(", "))
    }

    /// The arguments must be taken in order, so each up to the changed one gets a name.
    fn changing_call(&self, changed: &Parameter) -> String {
        let (mut lines, mut arguments, mut is_past) = (Vec::new(), Vec::new(), false);
        for (at, parameter) in self.entry.parameters.iter().enumerate() {
            if is_past {
                arguments.push(taken(parameter));
            } else if std::ptr::eq(parameter, changed) {
                is_past = true;
                lines.push(format!("let mut changed: {} = args.take();", spelled(&changed.kind)));
                arguments.push("&mut changed".into());
            } else {
                lines.push(format!("let argument_{} = {};", at + 1, taken(parameter)));
                arguments.push(format!("argument_{}", at + 1));
            }
        }
        let call = format!("{}{}({})", self.prefix(), self.entry.name, arguments.join(", "));
        lines.push(match self.is_kept {
            true => format!("judge_function::Kept({call}, changed)"),
            false => format!("{call};\nchanged"),
        });
        block("", &lines.join("\n")).trim().into()
    }

    fn brute(&self) -> String {
        let function = |head: String| block(&head, "todo!()");
        let owner = self.owner.as_deref().unwrap_or_default();
        let code = match &self.methods {
            None if self.owner.is_none() => function(format!("fn {}", self.entry)),
            None => block("impl Solution", &function(format!("pub fn {}", self.entry))),
            Some(methods) => {
                let method = |method: &Method| {
                    let receiver =
                        if method.parameters.is_empty() { "(&mut self" } else { "(&mut self, " };
                    function(format!("fn {}", method.to_string().replacen('(', receiver, 1)))
                };
                let new = function(format!("fn {} -> Self", self.entry));
                let all = Vec::from_iter([new].into_iter().chain(methods.iter().map(method)));
                format!(
                    "struct {owner} {{}}\n\n{}",
                    block(&format!("impl {owner}"), &all.join("\n"))
                )
            }
        };
        format!(
            "//! A slow solution that is clearly right. It should share no code with the solution.\n\n\
             {}{code}\n{}",
            preamble(&code),
            self.main()
        )
    }

    fn checker(&self) -> String {
        let class = [("methods", "Vec<String>".into()), ("arguments", "Vec<Vec<Value>>".into())];
        let own = self
            .entry
            .names()
            .into_iter()
            .zip(self.entry.parameters.iter().map(|it| it.kind.to_string()));
        let given: Vec<(&str, String)> =
            if self.methods.is_some() { class.into() } else { own.collect() };
        let names: Vec<_> = given.iter().map(|(name, _)| name).collect();
        let parameters: String =
            given.iter().map(|(name, kind)| format!("_{name}: {kind}, ")).collect();
        let (taken, kind) = ("args.take(), ".repeat(given.len()), self.printed());
        let args = if given.is_empty() { "_" } else { "args" };
        let call = block("", &format!("check({taken}output, answer)"));
        let main = format!(
            "judge_function::checker(&{names:?}, |{args}, output, answer|{});",
            call.trim_end()
        );
        let check = block(
            &format!("fn check({parameters}output: {kind}, answer: {kind}) -> Result<(), String>"),
            "if output != answer {\n    Err(format!(\"expected {}, found {}\", json(&answer), json(&output)))?;\n}\nOk(())",
        );
        let imports = if check.contains("Value") { "{json, Value}" } else { "json" };
        format!(
            "//! Decides whether an output is right. `answer` is one that is.\n\n\
             use judge_function::{imports};\n{}{}\n{check}",
            preamble(&check),
            block("fn main()", &main)
        )
    }

    fn generator(&self) -> String {
        let body = match &self.methods {
            None => {
                let names = self.entry.parameters.iter().map(variable);
                let prints = names
                    .map(|name| format!("println!(\"{{}}\", judge_function::json(&{name}));\n"));
                choices(&self.entry, 100_000) + &String::from_iter(prints)
            }
            Some(methods) => {
                let add = |method: &Method, name: &str, most| {
                    let lent = method.parameters.iter().map(|it| format!("&{}", variable(it)));
                    format!(
                        "{}calls.add({name:?}, &[{}]);",
                        choices(method, most),
                        Vec::from_iter(lent).join(", ")
                    )
                };
                let arm = |(at, method): (usize, &Method)| {
                    let pattern = if at + 1 == methods.len() { "_".into() } else { at.to_string() };
                    let name =
                        heck::AsLowerCamelCase(method.name.trim_start_matches("r#")).to_string();
                    block(&format!("{pattern} =>"), &add(method, &name, 10))
                };
                let arms: String = methods.iter().enumerate().map(arm).collect();
                let one = block(&format!("match random.int(0..={})", methods.len() - 1), &arms);
                format!(
                    "let mut calls = judge_function::Calls::default();\n{}\n{}println!(\"{{calls}}\");",
                    add(&self.entry, self.owner.as_deref().unwrap_or_default(), 100_000),
                    block("for _ in 0..random.size(1..=random.limit(100_000, 20))", &one)
                )
            }
        };
        format!(
            "//! Prints one valid input. Take every choice from `random`, so that `contest stress` can shrink a\n\
             //! failure and `contest worst` can steer towards a slow input. `limit` takes the problem's limit,\n\
             //! and then one that the brute force can bear.\n\n{}",
            block("fn main()", &format!("let mut random = stress_gen::Random::from_args();\n{body}"))
        )
    }
}

fn block(head: &str, body: &str) -> String {
    let lines =
        body.trim_end().lines().map(|line| if line.is_empty() { "".into() } else { indent(line) });
    format!("{head} {{\n{}\n}}\n", Vec::<String>::from_iter(lines).join("\n"))
}

/// What `code` needs above it.
fn preamble(code: &str) -> String {
    let imports = if code.contains("Rc<") { "use std::{cell::RefCell, rc::Rc};\n\n" } else { "" };
    format!("{imports}{SITE}\n\n")
}

fn closure_argument(method: &Method) -> &'static str {
    if method.parameters.is_empty() {
        "_"
    } else {
        "args"
    }
}

/// The type, whatever the solution imports.
fn spelled(kind: &Type) -> String {
    kind.to_string().replace("Rc<RefCell", "std::rc::Rc<std::cell::RefCell")
}

fn taken(Parameter { kind, lending, .. }: &Parameter) -> String {
    match *lending {
        "" => "args.take()".into(),
        _ => format!("{lending}args.take::<{}>()", spelled(kind)),
    }
}

/// A generator's name for an argument, which hides none of the generator's own.
fn variable(parameter: &Parameter) -> String {
    let is_taken = ["random", "calls", "length", "width", "depth", "_"].contains(&&*parameter.name);
    format!("{}{}", if is_taken { "its_" } else { "" }, parameter.name)
}

/// A generator's lines that choose each argument, with lists of up to about `most` items.
fn choices(method: &Method, most: u32) -> String {
    const SIZES: [&str; 3] = ["length", "width", "depth"];
    fn value(kind: &Type, depth: usize, deepest: &mut usize) -> String {
        let size = SIZES.get(depth).copied().unwrap_or("2");
        if matches!(kind, Type::String | Type::Vec(_) | Type::List | Type::Tree) {
            *deepest = depth + 1;
        }
        match kind {
            Type::Float(_) => "f64::from(random.int(1..=10_000)) / 100.0".into(),
            Type::Bool => "random.chance(50)".into(),
            Type::Char => "random.pick(&['a', 'b', 'c'])".into(),
            Type::String => format!("random.string({size}, \"abc\")"),
            Type::Integer(..) | Type::Any => "random.int(1..=100)".into(),
            Type::Vec(item) if !matches!(**item, Type::Integer(..)) => {
                format!("Vec::from_iter((0..{size}).map(|_| {}))", value(item, depth + 1, deepest))
            }
            Type::Vec(_) | Type::List => format!("random.list({size}, 1..=100)"),
            Type::Tree => format!(
                "judge_function::level_order(random.list({size}, 1..=100), || random.chance(30))"
            ),
        }
    }
    let lines = |parameter: &Parameter| {
        let mut deepest = 0;
        let value = value(&parameter.kind, 0, &mut deepest);
        let (real, small) = match deepest {
            0 | 1 => (most, 8),
            2 => (most.min(300), 5),
            _ => (most.min(40), 3),
        };
        let real = real.to_string().replace("100000", "100_000");
        let size = |size| format!("let {size} = random.size(1..=random.limit({real}, {small}));\n");
        let sizes: String = SIZES.iter().take(deepest).map(size).collect();
        format!("{sizes}let {} = {value};\n", variable(parameter))
    };
    method.parameters.iter().map(lines).collect()
}

/// The files of the driver's crate, for a workspace that lacks it.
pub fn driver_crate() -> Vec<(String, String)> {
    let sources = judge_function::SOURCES.map(|(name, text)| (format!("src/{name}"), text.into()));
    [("Cargo.toml".into(), include_str!("built_in/driver.toml").into())]
        .into_iter()
        .chain(sources)
        .collect()
}
