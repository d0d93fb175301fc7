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

/// In lower case, with no markup, and each on one line.
fn sentences(page: &str) -> Vec<String> {
    let plain = pattern(r"[*_`]|</?(b|i|em|strong|code)>").replace_all(page, "").to_lowercase();
    let joined = Vec::from_iter(plain.split_whitespace()).join(" ");
    let joined = pattern(r" ?([^\x00-\x7f]) ?").replace_all(&joined, "$1");
    pattern(r"[.:;。：；] ?").split(&joined).map(String::from).collect()
}

/// Whether a sentence frees the order of the answer itself, with no condition.
///
/// Only a few forms are plain enough. In them nothing stands between the answer and its order that
/// the order could belong to instead, as the letters do in "the words made of letters in any order".
fn frees_answer(sentences: &[String]) -> bool {
    let answer = r"((the|your|an?) )?((final|returned|resulting) )?(answer|result|output)s?( list| array)?|the (final|returned|resulting) (list|array)( of \w+s)?";
    let items =
        r"(all (of )?)?them|it|(all|(all (of )?)?(the|such|these|those))( possible)? (\w+ )?\w+s";
    let freely = format!(
        r"(in|with) (?:{ANY_ORDER})( you (like|want|wish|prefer))?\s*($|example|input|note)"
    );
    let answer_zh = "(最终的?)?(答案|结果|输出)+(列表|数组)?|返回的(列表|数组)";
    let forms = [
        format!(r"\b(return|output|print) ({answer}|{items}) {freely}"),
        format!(r"(^|, |\b(that|and) )({answer}) (can|may) be ((returned|given|listed) )?{freely}"),
        r"\border of (the|your) (answer|result|output)( and [\w ]+)? (does ?n[o']t matter|is not important)".into(),
        format!("(^|[，,]|可以)[以按]照?(?:{ANY_ORDER})来?(返回|输出|组织)({answer_zh}|它们)?(即可)?$"),
        format!("(^|[，,])({answer_zh})可以[是以按](?:{ANY_ORDER})(的|排列|返回|给出)?$"),
        "不考虑(答案|输出|结果)+的?顺序".into(),
    ];
    let forms = pattern(&forms.join("|"));
    let is_qualified = pattern(
        r"\b(not|cannot|never|if|when|where|otherwise|for (each|every)|ties?|tied|same|equal)\b|如果|若|每|相同|否则|不能|不可",
    );
    let is_plain = |sentence: &String| {
        forms.find(sentence).is_some_and(|form| !is_qualified.is_match(&sentence[..form.start()]))
    };
    // Where the page speaks of `answer[i]`, each item has its place.
    let has_places = pattern(r"\b(ans|answers?|res|results?|output|ret)\[[a-z]\]");
    sentences.iter().any(is_plain) && !sentences.iter().any(|it| has_places.is_match(it))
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
