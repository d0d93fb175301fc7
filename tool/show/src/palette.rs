//! The colours of every picture.

pub type Rgb = [u8; 3];

/// Okabe and Ito's set, which colour-blind eyes tell apart, without the yellow kept for paths.
pub const COLOURS: [Rgb; 6] =
    [[213, 94, 0], [0, 114, 178], [0, 158, 115], [204, 121, 167], [230, 159, 0], [86, 180, 233]];
pub const PATH: Rgb = [240, 228, 66];
pub const FRONTIER: Rgb = [255, 0, 170];
pub const WALL: Rgb = [52, 58, 70];
pub const OPEN: Rgb = [247, 247, 245];
/// An open cell that no search could have come to.
pub const CUT_OFF: Rgb = [176, 182, 193];
pub const INK: Rgb = [24, 28, 36];

const SHADES: usize = 48;

/// A search's colour. One that is alone is blue.
pub fn colour(layer: usize, layers: usize) -> Rgb {
    COLOURS[if layers == 1 { 1 } else { layer }]
}

/// From early to late. Under numbers it stays pale enough for them to be read.
pub fn ramp(colour: Rgb, under_numbers: bool) -> Vec<Rgb> {
    let (early, late) = if under_numbers { (0.62, 0.2) } else { (1.0, 0.28) };
    let shade = |step| {
        let strength = early + (late - early) * step as f64 / (SHADES - 1) as f64;
        colour.map(|channel| (255.0 - f64::from(255 - channel) * strength) as u8)
    };
    (0..SHADES).map(shade).collect()
}

pub fn shade(ramp: &[Rgb], step: u64, last: u64) -> Rgb {
    ramp[(u128::from(step) * ramp.len() as u128 / (u128::from(last) + 1)) as usize]
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
