//! Words as numbers.

/// A finite one, with its text.
pub fn number(word: &[u8]) -> Option<(&str, f64)> {
    let word = std::str::from_utf8(word).ok()?;
    Some((word, word.parse().ok().filter(|value: &f64| value.is_finite())?))
}

/// How far apart two numbers are, unless they have too many digits to tell exactly.
pub fn distance(a: &str, b: &str) -> Option<f64> {
    Decimal::parse(a).zip(Decimal::parse(b)).and_then(Decimal::distance)
}

/// Digits and a power of ten, since an `f64` cannot tell 10¹⁸ from 10¹⁸ + 1.
struct Decimal(i128, i32);

impl Decimal {
    fn parse(word: &str) -> Option<Self> {
        let (digits, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let power = power.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        Some(Decimal(format!("{whole}{fraction}0").parse::<i128>().ok()? / 10, power))
    }

    fn distance((a, b): (Self, Self)) -> Option<f64> {
        let power = a.1.min(b.1);
        let scaled = |n: &Self| n.0.checked_mul(10i128.checked_pow(n.1.abs_diff(power))?);
        Some(scaled(&a)?.abs_diff(scaled(&b)?) as f64 * 10f64.powi(power))
    }
}
