//! Expands `macro_rules!` calls in item position, where hygiene does not matter.
//!
//! The pruner only looks at the result, and is more cautious with a call that cannot be expanded.
//! The bundle keeps the call, unless that declares modules in files of their own.

use crate::syntax::tokens::{Tokens, OPERATORS};
use proc_macro2::{Delimiter, Group, Spacing, TokenTree};
use std::collections::BTreeSet;
use std::collections::HashMap;
use syn::parse::Parse;

#[derive(Clone)]
enum Binding {
    One(Vec<TokenTree>),
    Many(Vec<Binding>),
}

type Bindings = HashMap<String, Binding>;

/// The places of each arm's matcher among the tokens of a macro's body. Its output is 3 further on.
pub fn arms(body: &Tokens) -> impl Iterator<Item = usize> + '_ {
    (0..body.len()).filter(|&at| {
        body.group(at).is_some() && body.punct(at + 1, '=') && body.group(at + 3).is_some()
    })
}

pub fn expand(body: &Tokens, arguments: &Tokens) -> Option<Tokens> {
    let (arm, bindings) = arms(body).find_map(|arm| {
        let (end, bindings) = matches(&body.inside(arm), 0, arguments, 0, true)?;
        (end == arguments.len()).then_some((arm, bindings))
    })?;
    transcribe(&body.inside(arm + 3), &bindings).map(Tokens)
}

/// For `$(…) sep op` with its group at `at`: the separator, the operator, and the place after it.
fn repetition(tokens: &Tokens, at: usize) -> Option<(&[TokenTree], char, usize)> {
    let operator = |at| ['*', '+', '?'].into_iter().find(|&mark| tokens.punct(at, mark));
    let first = (at + 1..at + 5).find(|&at| operator(at).is_some())?;
    // In `$(…)+*` and `$(…)**`, the first mark is the separator.
    let end = first
        + usize::from(
            first == at + 1
                && !tokens.punct(first, '?')
                && (tokens.punct(first + 1, '*') || tokens.punct(first + 1, '+')),
        );
    Some((&tokens.0[at + 1..end], operator(end)?, end + 1))
}

/// Matches `pattern[from..]` at `input[at..]`, to the input's end if `whole`.
fn matches(
    pattern: &Tokens,
    mut from: usize,
    input: &Tokens,
    mut at: usize,
    whole: bool,
) -> Option<(usize, Bindings)> {
    let mut bindings = Bindings::new();
    while from < pattern.len() {
        if pattern.punct(from, '$') && pattern.group(from + 1).is_some() {
            let (end, more) = repeats(pattern, from + 1, input, at, whole)?;
            bindings.extend(more);
            return Some((end, bindings));
        } else if pattern.punct(from, '$') && pattern.punct(from + 2, ':') {
            let kind = pattern.word(from + 3)?;
            let end = at + fragment(&kind, input, at)?;
            let taken = input.slice(at..end);
            let is_opaque = kind == "expr" || kind == "ty";
            let tokens = if is_opaque {
                vec![Group::new(Delimiter::None, taken.stream()).into()]
            } else {
                taken.0
            };
            bindings.insert(pattern.word(from + 1)?, Binding::One(tokens));
            (from, at) = (from + 4, end);
            continue;
        } else if let Some(group) = pattern.group(from) {
            input.delimited(at, group.delimiter()).then_some(())?;
            bindings.extend(matches(&pattern.inside(from), 0, &input.inside(at), 0, true)?.1);
        } else if pattern.0[from].to_string() != input.0.get(at)?.to_string() {
            return None;
        }
        (from, at) = (from + 1, at + 1);
    }
    (!whole || at == input.len()).then_some((at, bindings))
}

/// Matches the repetition whose group is at `pattern[group]`, and all of the pattern after it.
fn repeats(
    pattern: &Tokens,
    group: usize,
    input: &Tokens,
    start: usize,
    whole: bool,
) -> Option<(usize, Bindings)> {
    let (inner, (separator, operator, rest)) = (pattern.inside(group), repetition(pattern, group)?);
    let (mut rounds, mut ends) = (Vec::new(), vec![start]);
    while operator != '?' || rounds.is_empty() {
        let at = ends[rounds.len()];
        let separator = if rounds.is_empty() { &[] } else { separator };
        let separated = separator.iter().enumerate().all(|(n, mark)| {
            input.0.get(at + n).is_some_and(|t| t.to_string() == mark.to_string())
        });
        let round =
            separated.then(|| matches(&inner, 0, input, at + separator.len(), false)).flatten();
        let Some((end, bindings)) = round.filter(|(end, _)| *end > at) else { break };
        rounds.push(bindings);
        ends.push(end);
    }
    let mut counts = (usize::from(operator == '+')..ends.len()).rev();
    let (count, (end, mut bindings)) = counts
        .find_map(|count| Some((count, matches(pattern, rest, input, ends[count], whole)?)))?;
    for name in variables(&inner) {
        let each = rounds[..count].iter().filter_map(|round| round.get(&name).cloned()).collect();
        bindings.insert(name, Binding::Many(each));
    }
    Some((end, bindings))
}

/// How many tokens a fragment of this kind takes.
fn fragment(kind: &str, input: &Tokens, at: usize) -> Option<usize> {
    if at >= input.len() {
        return (kind == "vis" && at == input.len()).then_some(0);
    }
    match kind {
        "tt" => {
            let joint =
                matches!(&input.0[at], TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
            let pair = || {
                format!(
                    "{}{}",
                    input.0[at],
                    input.0.get(at + 1).map(ToString::to_string).unwrap_or_default()
                )
            };
            Some(1 + usize::from(input.punct(at, '\'') || joint && OPERATORS.contains(&&*pair())))
        }
        "ident" => input.word(at).filter(|word| word != "_").map(|_| 1),
        "lifetime" => input.punct(at, '\'').then_some(2),
        "literal" => input.parsed_length(at, syn::Lit::parse),
        "expr" | "expr_2021" => input.parsed_length(at, syn::Expr::parse),
        "ty" => input.parsed_length(at, syn::Type::parse),
        "path" => input.parsed_length(at, syn::Path::parse),
        "pat" | "pat_param" => input.parsed_length(at, syn::Pat::parse_single),
        "block" => input.parsed_length(at, syn::Block::parse),
        "item" => input.parsed_length(at, syn::Item::parse),
        "meta" => input.parsed_length(at, syn::Meta::parse),
        "vis" => input.parsed_length(at, syn::Visibility::parse),
        _ => None,
    }
}

fn variables(tokens: &Tokens) -> Vec<String> {
    let mut names = Vec::new();
    tokens.walk(|tokens, at| {
        names.extend(tokens.punct(at, '$').then(|| tokens.word(at + 1)).flatten())
    });
    names
}

fn transcribe(template: &Tokens, bindings: &Bindings) -> Option<Vec<TokenTree>> {
    let (mut output, mut at) = (Vec::new(), 0);
    while at < template.len() {
        let dollar = template.punct(at, '$');
        if dollar && template.group(at + 1).is_some() {
            let (inner, (separator, _, rest)) =
                (template.inside(at + 1), repetition(template, at + 1)?);
            let used: Vec<_> = variables(&inner)
                .into_iter()
                .filter_map(|name| Some((bindings.get(&name)?, name)))
                .collect();
            let count = used.iter().find_map(|(binding, _)| {
                if let Binding::Many(each) = binding {
                    Some(each.len())
                } else {
                    None
                }
            })?;
            for round in 0..count {
                let pick = |(binding, name): &(&Binding, String)| match binding {
                    Binding::Many(each) => Some((name.clone(), each.get(round)?.clone())),
                    one => Some((name.clone(), (*one).clone())),
                };
                output.extend(separator.iter().filter(|_| round > 0).cloned());
                output.extend(transcribe(&inner, &used.iter().map(pick).collect::<Option<_>>()?)?);
            }
            at = rest;
        } else if let Some(binding) =
            template.word(at + 1).filter(|_| dollar).and_then(|name| bindings.get(&name))
        {
            let Binding::One(tokens) = binding else { return None };
            output.extend(tokens.iter().cloned());
            at += 2;
        } else {
            match template.group(at) {
                Some(group) => output.push(
                    Group::new(
                        group.delimiter(),
                        Tokens(transcribe(&template.inside(at), bindings)?).stream(),
                    )
                    .into(),
                ),
                None if dollar && template.is(at + 1, "crate") => {}
                None => output.push(template.0[at].clone()),
            }
            at += 1;
        }
    }
    Some(output)
}

/// A macro in a function's body ends with it. One in a module, or in another macro, may not.
pub fn macros_in_scope_below(tokens: &Tokens, names: &mut BTreeSet<String>) {
    let mut is_in_function = false;
    for at in 0..tokens.len() {
        names.extend(tokens.is_macro_rules(at).then(|| tokens.word(at + 2)).flatten());
        is_in_function = tokens.is(at, "fn") || is_in_function && !tokens.punct(at, ';');
        if tokens.delimited(at, proc_macro2::Delimiter::Brace)
            && !std::mem::take(&mut is_in_function)
        {
            macros_in_scope_below(&tokens.inside(at), names);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::tokens::lex;

    #[test]
    fn nested_repetitions_and_later_arms_expand() {
        let body = lex("() => {}; ($($name:ident: [$($t:ty),*]);+ $(;)?) => { $($(impl $crate::$name for $t {})*)+ };").unwrap();
        let expansion =
            super::expand(&body, &lex("A: [u8, Map<i8, u8>]; B: [];").unwrap()).unwrap();
        assert_eq!(
            expansion.stream().to_string().replace(' ', ""),
            "implcrate::Aforu8{}implcrate::AforMap<i8,u8>{}"
        );
        assert!(super::expand(&body, &lex("1").unwrap()).is_none());
    }
}
