//! Which answers a problem's statement allows, in English or Chinese.
//!
//! Prose cannot say which list's order is free. So it makes a rearranged answer right only where there
//! is one list and the wording is plain. Any other sign turns a WA into a question, and may be loose.

use super::pattern;
use super::signature::Signature;
use contest_judge::problem::rules::Rule;
use contest_judge::problem::settings::Settings;
use judge_function::Type;

const ANY_ORDER: &str = r"\b(any|arbitrary|whatever|no particular|no specific) (arbitrary )?order|(任意|任何|随意)的?[顺次排]序";
const NO_MATTER: &str = r"\border\b.*((not|n't) (matter|important)|irrelevant)|(不考虑|无需|不用|不需要|不要求|不限|没有特定).*顺序|顺序.*(不重要|无关|任意|不限|无所谓)";
const ANSWER: &str = r"return|answer|output|result|返回|答案|输出|结果";

/// In lower case, with no markup, and each on one line.
fn sentences(page: &str) -> Vec<String> {
    let plain = pattern(r"[*_`]|</?(b|i|em|strong|code)>").replace_all(page, "").to_lowercase();
    let joined = Vec::from_iter(plain.split_whitespace()).join(" ");
    let joined = pattern(r" ?([^\x00-\x7f]) ?").replace_all(&joined, "$1");
    pattern(r"[.:;。：；] ?").split(&joined).map(String::from).collect()
}

/// Whether a sentence frees the order of the answer itself, and not that of some steps, with no condition.
fn frees_answer(sentences: &[String]) -> bool {
    let (order, answer) = (pattern(ANY_ORDER), pattern(ANSWER));
    let is_of_steps = pattern(
        r"\b(not|by|after|when|if)\b|\b(can|may|allowed to) (be )?\w+|[，,].*可以[^按以是]|之后|不能",
    );
    let is_said = pattern(r"\b(can|may) (be )?(return|in\b|output|list|print|give|put)\w*");
    let is_end = pattern(
        r"\A( you (like|want|wish|prefer))?\s*($|example|input|note)|\A来?(返回|输出|组织答案|排列$|的$)",
    );
    let is_moot = pattern(
        r"order (of|in which) (the |your |you )?(output|answer|result|return).*(not|n't) (matter|important)|不考虑(答案|输出|结果)+的?顺序",
    );
    sentences.iter().any(|sentence| {
        let is_free = |found: regex_lite::Match<'_>| {
            let (before, after) = (&sentence[..found.start()], &sentence[found.end()..]);
            let about = answer.find_iter(before).last().map(|word| &before[word.start()..]);
            let is_about_answer =
                about.is_some_and(|it| !is_of_steps.is_match(&is_said.replace_all(it, "")));
            is_end.is_match(after)
                && (is_about_answer || answer.is_match(after) && !after.is_ascii())
        };
        order.find_iter(sentence).any(is_free) || is_moot.is_match(sentence)
    })
}

/// An explanation often shows one of several ways to reach a number, so for a number it takes plainer
/// words than for a list or a string.
fn allows_many(sentences: &[String], signature: &Signature) -> bool {
    let answers = signature.answers();
    let is_number = |kind: &Type| matches!(kind, Type::Integer(..) | Type::Float(_) | Type::Bool);
    let signs = [
        (
            answers.iter().any(|kind| *kind != Type::Bool),
            r"return (the \w+ (of|to) )?(any|either)\b|return.* any (one )?of them|\bany (\w+ )?(answer|solution)|returns? one of|(also|all) (be )?accepted|满足[^，]{0,4}的任意|返回[^，]{0,6}任[意何]?一",
        ),
        (
            !answers.iter().all(is_number),
            r"\b(also|another|both) (\w+ ){0,3}(valid|correct|acceptable|answer|solution)|one possible (answer|solution)|\bany\b.* accepted|answer.* not (\w+ )?unique|§,? (that|as long|such)|返回[^，]{0,10}任[意何一][^次]|(也|同样|另一)[^，]{0,8}(正确|有效|答案|可行|符合)|不唯一",
        ),
        (signature.methods.is_some(), "random|随机"),
    ];
    let order = pattern(ANY_ORDER);
    let tolerance = pattern(r"within.*(10|1e|error)|error.*10|误差|[相之]差.*10|10.*以内");
    let others = sentences.iter().filter(|sentence| !tolerance.is_match(sentence));
    let others =
        Vec::from_iter(others.map(|sentence| order.replace_all(sentence, "§"))).join("\n，");
    signs.iter().any(|&(applies, sign)| applies && pattern(sign).is_match(&others))
}

/// The settings `compare`, `free-order` and `many-answers`.
pub fn settings(page: &str, signature: &Signature) -> Settings {
    let (sentences, answers) = (sentences(page), signature.answers());
    let is_flat = signature.methods.is_none()
        && matches!(&answers[..], [Type::Vec(item)] if !matches!(**item, Type::Vec(_)));
    let is_unordered = is_flat && frees_answer(&sentences);
    let any_sign = pattern(&format!("{ANY_ORDER}|{NO_MATTER}"));
    let has_sign = answers.iter().any(|kind| matches!(kind, Type::Vec(_) | Type::List))
        && sentences.iter().any(|sentence| any_sign.is_match(sentence));
    Settings {
        compare: is_unordered.then_some(Rule::AnyOrder),
        free_order: (has_sign && !is_unordered).then_some(true),
        many_answers: allows_many(&sentences, signature).then_some(true),
        ..Settings::default()
    }
}
