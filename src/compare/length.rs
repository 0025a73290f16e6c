//! CSS lengths, as authors write them.

/// A number and its unit, which is empty for a bare number.
pub fn split(value: &str) -> Option<(f32, &str)> {
    let end =
        value.find(|character: char| !matches!(character, '0'..='9' | '.' | '-')).unwrap_or(value.len());
    let (number, unit) = value.split_at(end);
    Some((number.parse().ok()?, unit)).filter(|_| matches!(unit, "" | "px" | "rem" | "em" | "pt" | "%"))
}

pub fn pixels(value: &str) -> Option<f32> {
    split(value).filter(|&(number, unit)| unit == "px" || number == 0.0).map(|(number, _)| number)
}

/// Without trailing zeros.
pub fn number(value: f32) -> String {
    let thousandths = (value * 1000.0).round() as i64;
    let text = format!("{}.{:03}", (thousandths / 1000).abs(), (thousandths % 1000).abs());
    format!("{}{}", if thousandths < 0 { "-" } else { "" }, text.trim_end_matches('0').trim_end_matches('.'))
}

/// The unit in which a property's value is written, and what one of it is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    name: String,
    pixels: f32,
}

impl Unit {
    /// The authored unit if it can be told what it resolves to, otherwise pixels.
    pub fn of(authored: Option<&str>, computed: &str) -> Self {
        let resolved = authored.and_then(split).zip(pixels(computed));
        match resolved {
            Some(((number, name), pixels)) if name != "px" && number * pixels > 0.0 => {
                Self { name: name.into(), pixels: pixels / number }
            }
            _ => Self { name: "px".into(), pixels: 1.0 },
        }
    }

    /// The roundest value within `error` pixels of `pixels`, and what it comes to.
    pub fn write(&self, pixels: f32, error: f32) -> (String, f32) {
        let exact = pixels / self.pixels;
        let grids = match &*self.name {
            "px" => &[4.0, 1.0, 0.5, 0.1][..],
            _ => &[1.0, 0.5, 0.25, 0.1, 0.125, 0.05, 0.025, 0.0625, 0.01],
        };
        let mut rounded = grids.iter().map(|grid| (exact / grid).round() * grid);
        let value = rounded.find(|rounded| (rounded - exact).abs() * self.pixels <= error).unwrap_or(exact);
        (number(value) + &self.name, value * self.pixels)
    }
}

/// Whether a length looks chosen rather than arrived at: design scales step by 4 or 5 px.
pub fn is_round(pixels: f32) -> bool {
    [4.0, 5.0].iter().any(|step| ((pixels / step).round() * step - pixels).abs() < 0.05)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_authored_unit() {
        assert_eq!(Unit::of(Some("1.8125rem"), "29px").write(20.0, 0.3).0, "1.25rem");
        assert_eq!(Unit::of(Some("1.9"), "30.4px").write(24.0, 0.3).0, "1.5");
        assert_eq!(Unit::of(Some("calc(1rem + 2px)"), "18px").write(-0.5, 0.1).0, "-0.5px");
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_written_length_reads_back_within_its_error(rems in 0.25_f32..8.0, pixels in -200_f32..200.0) {
            let unit = Unit::of(Some(&format!("{rems}rem")), &format!("{}px", rems * 16.0));
            let (written, _) = unit.write(pixels, 0.4);
            let (number, name) = split(&written).unwrap();
            assert_eq!(name, "rem");
            assert!((number * 16.0 - pixels).abs() <= 0.42, "{written} for {pixels}px");
        }
    }
}
