//! Formats and parses quantities as people read and type them, such as "10 Gbps" and "2,5 ms".

mod decimal;

pub(crate) use decimal::parse_decimal;

use crate::core::diagnostic::quoted;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unit {
    /// A count or ratio, written out in full.
    #[default]
    Plain,
    /// A number without a unit that may be huge, such as a delay under the `paper` model.
    Score,
    /// A share, held as a fraction.
    Percent,
    Seconds,
    Bps,
    Bytes,
    Hertz,
    Watts,
    Joules,
    TuplesPerS,
    Cycles,
    /// Seconds, shown as hours and minutes: "8 h 30 min".
    Duration,
}

const PREFIXES: [(&str, i32); 11] = [
    ("p", -12),
    ("n", -9),
    ("µ", -6),
    ("m", -3),
    ("", 0),
    ("k", 3),
    ("M", 6),
    ("G", 9),
    ("T", 12),
    ("P", 15),
    ("E", 18),
];

/// The significant digits with which a field shows its value.
const ALL_DIGITS: usize = 12;

/// The units that people type and that are no power of ten of the SI unit, with their sizes in it.
const CUSTOMARY_UNITS: [(Unit, &str, f64); 10] = [
    (Unit::Bytes, "TiB", 1_099_511_627_776.0),
    (Unit::Bytes, "GiB", 1_073_741_824.0),
    (Unit::Bytes, "MiB", 1_048_576.0),
    (Unit::Bytes, "KiB", 1024.0),
    (Unit::Seconds, "d", 86_400.0),
    (Unit::Seconds, "h", 3600.0),
    (Unit::Seconds, "min", 60.0),
    (Unit::TuplesPerS, "tuples/min", 1.0 / 60.0),
    (Unit::TuplesPerS, "tuples/h", 1.0 / 3600.0),
    (Unit::TuplesPerS, "tuples/d", 1.0 / 86_400.0),
];

/// Words that people type, and what `scale_of` calls them. They are replaced in this order.
const WORDS: [(&str, &str); 20] = [
    ("micro", "µ"),
    ("milli", "m"),
    ("kilo", "k"),
    ("mega", "M"),
    ("giga", "G"),
    ("tera", "T"),
    ("hertz", "hz"),
    ("percent", "%"),
    ("bytes", "B"),
    ("byte", "B"),
    ("tuples", "tuple"),
    ("events", "tuple"),
    ("records", "tuple"),
    ("messages", "tuple"),
    ("requests", "tuple"),
    ("req", "tuple"),
    ("msgs", "tuple"),
    ("msg", "tuple"),
    ("event", "tuple"),
    ("tuple", "tuples"),
];

impl Unit {
    pub(crate) fn symbol(self) -> &'static str {
        self.spellings()[0]
    }

    /// The symbol first, then what else people type, in lower case.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Plain | Self::Score => &["", "x", "×"],
            Self::Percent => &["%"],
            Self::Seconds | Self::Duration => &["s", "sec", "secs", "second", "seconds"],
            Self::Bps => &["bit/s", "bps", "b/s", "bits/s", "bit", "bits", "b", "bitps", "bit/sec"],
            Self::Bytes => &["B", "b", "byte", "bytes"],
            Self::Hertz => &["Hz", "hz", "cycles/s"],
            Self::Watts => &["W", "w", "watt", "watts"],
            Self::Joules => &["J", "j", "joule", "joules"],
            Self::TuplesPerS => &["tuples/s", "/s", "t/s", "tps", "hz"],
            Self::Cycles => &["cycles", "cycle"],
        }
    }

    /// Nobody means millibits or millibytes, so there "m" is mega.
    fn has_fractions(self) -> bool {
        matches!(self, Self::Seconds | Self::Watts | Self::Joules)
    }

    /// Writes a value with three significant digits and an SI prefix.
    pub(crate) fn format(self, value: f64) -> String {
        self.format_to(value, 3)
    }

    /// Writes a value to so many significant digits. With `ALL_DIGITS` it is written as a person
    /// would have typed it: "4 GiB", and not "4.294967296 GB".
    pub(crate) fn format_to(self, value: f64, digits: usize) -> String {
        let mut text = self.format_in_si(value, digits);
        for (unit, symbol, size) in CUSTOMARY_UNITS {
            if digits >= ALL_DIGITS && unit == self && value >= size {
                let count = Self::Plain.format_in_si(value / size, digits);
                // A small saving is chance: whoever typed "120 s" does not expect "2 min".
                if count.len() + 3 <= split_number(&text).0.len() {
                    text = format!("{count} {symbol}");
                }
            }
        }
        text
    }

    fn format_in_si(self, value: f64, digits: usize) -> String {
        if !value.is_finite() {
            return if value.is_nan() { "undefined" } else { "∞" }.into();
        }
        if self == Self::Duration {
            return format_duration(value, digits);
        }
        if self == Self::Percent {
            return format!("{}%", Self::Plain.format_to(value * 100.0, digits));
        }
        let (mantissa, exponent) = scientific(value, digits);
        let thousands = exponent.div_euclid(3) * 3;
        let thousands = if self.has_fractions() { thousands } else { thousands.max(0) };
        // Nobody reads kiloseconds.
        let thousands =
            if self == Self::Seconds && thousands < 9 { thousands.min(0) } else { thousands };
        let prefix = PREFIXES.iter().find(|&&(_, power)| power == thousands);
        let symbol = self.symbol();
        match (self, prefix) {
            (Self::Plain, _) if (100.0..1e15).contains(&value.abs()) && digits <= 3 => {
                format!("{value:.0}")
            }
            (Self::Plain, _) => positional(&mantissa, exponent),
            (_, None) => format!("{mantissa}e{exponent} {symbol}").trim_end().into(),
            (Self::Score | Self::TuplesPerS | Self::Cycles, Some((prefix, _))) => {
                format!("{}{prefix} {symbol}", positional(&mantissa, exponent - thousands))
                    .trim_end()
                    .into()
            }
            (_, Some((prefix, _))) => {
                format!("{} {prefix}{symbol}", positional(&mantissa, exponent - thousands))
            }
        }
    }

    /// Reads a number with an optional prefix and unit; a bare number is in the unit that is shown.
    pub(crate) fn parse(self, text: &str) -> Result<f64, String> {
        if self == Self::Duration {
            return parse_duration(text);
        }
        if self != Self::Percent {
            // Factors are shown as "× 2".
            let factor = text.trim().strip_prefix('×').filter(|_| self.symbol().is_empty());
            return self.parse_assuming(factor.unwrap_or(text), 0);
        }
        let value = self.parse_assuming(text, -2)?;
        // Whoever has worked out a utilisation of 0.9 does not mean 0.9%.
        if split_number(text.trim()).1.is_empty() && value > 0.0 && value < 0.01 {
            let small = self.format_to(value, 12);
            let large = self.format_to(times_power_of_ten(value, 2), 12);
            return Err(format!("{} could mean {small} or {large}.", quoted(text)));
        }
        Ok(value)
    }

    /// Like `parse`, but a bare number is multiplied by ten to the `power`. The error is a sentence.
    pub(crate) fn parse_assuming(self, text: &str, power: i32) -> Result<f64, String> {
        let (number, suffix) = split_number(text.trim());
        let (power, factor) = match self.scale_written(suffix) {
            _ if number.is_empty() => return Err(format!("{} is not a number.", quoted(text))),
            _ if suffix.is_empty() => (power, 1.0),
            Some(scale) => scale,
            None if self.symbol().is_empty() => {
                return Err(format!("{} is not a plain number.", quoted(text)));
            }
            None => return Err(format!("{} is no unit of {}.", quoted(suffix), self.symbol())),
        };
        let value = times_power_of_ten(parse_number(number)?, power) * factor;
        if value.is_finite() { Ok(value) } else { Err(format!("{} is too large.", quoted(text))) }
    }

    /// Like `scale_of`, whether the unit is a symbol or spelled out.
    pub(crate) fn scale_written(self, suffix: &str) -> Option<(i32, f64)> {
        self.scale_of(suffix).or_else(|| self.scale_in_words(suffix))
    }

    /// Like `scale_of`, for a unit that is spelled out: "tuples/sec", "megabits per second".
    fn scale_in_words(self, suffix: &str) -> Option<(i32, f64)> {
        let words = suffix.trim_end_matches('.').split_whitespace();
        let is_per = |word: &str| ["per", "a"].contains(&&*word.to_lowercase());
        let joined: String = words.map(|word| if is_per(word) { "/" } else { word }).collect();
        let (amount, per) = joined.split_once('/').map_or((&*joined, None), |(a, b)| (a, Some(b)));
        let mut short = amount.to_lowercase();
        for (word, symbol) in WORDS {
            short = short.replace(word, symbol);
        }
        // Only its capital tells "MB" from "Mb".
        if amount.ends_with('B') {
            short = amount.into();
        }
        match (self, per) {
            (Self::Bps | Self::Hertz | Self::TuplesPerS, Some(per)) => {
                let (power, factor) = self.scale_of(&format!("{short}/s"))?;
                let (per_power, per_factor) =
                    Self::Seconds.scale_of(per).filter(|_| !per.is_empty())?;
                Some((power - per_power, factor / per_factor))
            }
            (Self::Cycles | Self::Bytes, Some("tuple")) => self.scale_of(&short),
            (_, Some(_)) => None,
            // "Bytes" alone is no rate, and must not pass for bits.
            (Self::Bps, None) if short.ends_with('B') => None,
            (Self::TuplesPerS, None) if short.ends_with("tuples") => {
                self.scale_of(&format!("{short}/s"))
            }
            // In small letters, "MW" would pass for milliwatts.
            (_, None) if short == amount.to_lowercase() => self.scale_of(amount),
            (_, None) => self.scale_of(&short),
        }
    }

    /// What a unit such as "Mbit/s" stands for: a power of ten, and a further factor.
    pub(crate) fn scale_of(self, suffix: &str) -> Option<(i32, f64)> {
        let suffix: String = suffix.split_whitespace().collect();
        let lower = suffix.to_lowercase();
        match (self, lower.as_str()) {
            (Self::Percent, "%") => return Some((-2, 1.0)),
            (Self::Seconds, "min" | "mins" | "minute" | "minutes") => return Some((0, 60.0)),
            (Self::Seconds, "h" | "hr" | "hour" | "hours") => return Some((0, 3600.0)),
            (Self::Seconds, "d" | "day" | "days") => return Some((0, 86_400.0)),
            (Self::Seconds, "millis" | "millisecond" | "milliseconds") => return Some((-3, 1.0)),
            (Self::Seconds, "micros" | "microsecond" | "microseconds") => return Some((-6, 1.0)),
            (Self::Bytes, "kib" | "ki") => return Some((0, 1024.0)),
            (Self::Bytes, "mib" | "mi") => return Some((0, 1_048_576.0)),
            (Self::Bytes, "gib" | "gi") => return Some((0, 1_073_741_824.0)),
            (Self::Bytes, "tib" | "ti") => return Some((0, 1_099_511_627_776.0)),
            (Self::Joules, "wh") => return Some((0, 3600.0)),
            (Self::Joules, "kwh") => return Some((3, 3600.0)),
            _ => {}
        }
        // "MB/s" is bytes, but "MBPS" and "Mb/s" are bits.
        let in_bytes = self == Self::Bps && (suffix.ends_with("B/s") || suffix.ends_with("Bps"));
        let factor = if in_bytes { 8.0 } else { 1.0 };
        let is_unit =
            |text: &str| text.is_empty() || self.spellings().contains(&&*text.to_lowercase());
        if is_unit(&suffix) {
            return Some((0, factor));
        }
        let prefix = suffix.chars().next()?;
        let power = match prefix {
            'M' if self == Self::Seconds => -3,
            'm' if self.has_fractions() => -3,
            'p' if self.has_fractions() => -12,
            'n' if self.has_fractions() => -9,
            'u' | 'µ' | 'μ' if self.has_fractions() => -6,
            'k' | 'K' => 3,
            'm' | 'M' => 6,
            'g' | 'G' => 9,
            't' | 'T' => 12,
            'P' => 15,
            'E' => 18,
            _ => return None,
        };
        is_unit(&suffix[prefix.len_utf8()..]).then_some((power, factor))
    }
}

/// Writes a minute or more as hours, minutes and seconds.
fn format_duration(seconds: f64, digits: usize) -> String {
    if !(60.0..1e15).contains(&seconds) {
        return Unit::Seconds.format_to(seconds, digits);
    }
    let milliseconds = if digits > 3 { (seconds * 1e3).round() } else { seconds.round() * 1e3 };
    let whole = milliseconds as u64;
    let hours = (whole / 3_600_000) as f64;
    let minutes = (whole / 60_000 % 60) as f64;
    let parts = [(hours, "h"), (minutes, "min"), ((whole % 60_000) as f64 / 1e3, "s")];
    let parts = parts.iter().filter(|it| it.0 > 0.0).map(|(count, unit)| format!("{count} {unit}"));
    parts.collect::<Vec<_>>().join(" ")
}

/// Reads "8:30" as on a clock, or parts that add up, as in "1 d 8 h 30 min".
fn parse_duration(text: &str) -> Result<f64, String> {
    let mut rest = text.trim();
    if rest.contains(':') {
        let unreadable = || format!("{} is no time like 8:30 or 8:30:15.", quoted(text));
        let mut sum = 0.0;
        for (at, part) in rest.split(':').enumerate() {
            let (worth, most) =
                *[(3600.0, 1e15), (60.0, 60.0), (1.0, 60.0)].get(at).ok_or_else(unreadable)?;
            let count = parse_number(part).ok().filter(|it| *it < most && !part.starts_with('-'));
            sum += worth * count.ok_or_else(unreadable)?;
        }
        return Ok(sum);
    }
    let mut sum = 0.0;
    loop {
        let unit = split_number(rest).1;
        let next = unit.find(|it: char| it.is_ascii_digit()).map_or(0, |at| unit.len() - at);
        let (part, later) = rest.split_at(rest.len() - next);
        // In "8 h 30" and "1 h 5 m", nobody means seconds or milliseconds.
        if part.len() < text.trim().len() && matches!(split_number(part.trim()).1, "" | "m") {
            return Err(format!("Each part of {} needs a unit: h, min or s.", quoted(text)));
        }
        sum += Unit::Seconds.parse(part)?;
        rest = later;
        if rest.is_empty() {
            return Ok(sum);
        }
    }
}

/// The value rounded to `digits` significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    parse_decimal(&format!("{:.*e}", digits - 1, value)).unwrap_or(value)
}

/// A value's mantissa and exponent in scientific notation, after rounding.
fn scientific(value: f64, digits: usize) -> (String, i32) {
    let text = format!("{:e}", rounded(value + 0.0, digits));
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.into(), exponent.parse().unwrap_or(0))
}

/// Writes a number out in full, unless that would be very long.
fn positional(mantissa: &str, exponent: i32) -> String {
    let text = format!("{mantissa}e{exponent}");
    match parse_decimal(&text) {
        Some(value) if (-6..15).contains(&exponent) => value.to_string(),
        _ => text,
    }
}

/// Moves the decimal point in the text, so that "2.1 ms" is exactly 0.0021.
fn times_power_of_ten(value: f64, power: i32) -> f64 {
    let (mantissa, exponent) = scientific(value, 17);
    parse_decimal(&format!("{mantissa}e{}", exponent + power)).unwrap_or(value)
}

/// Splits a text into the number at its start and the unit after that.
fn split_number(text: &str) -> (&str, &str) {
    let in_number = |(at, character): (usize, char)| {
        let rest = &text[at + character.len_utf8()..];
        let digit_next = |rest: &str| rest.starts_with(|next: char| next.is_ascii_digit());
        match character {
            '0'..='9' | '.' | ',' | '+' | '-' | '−' => true,
            'e' | 'E' => at > 0 && digit_next(rest.trim_start_matches(['+', '-'])),
            _ => is_digit_separator(character) && digit_next(rest),
        }
    };
    let end = text.char_indices().find(|&at| !in_number(at)).map_or(text.len(), |(at, _)| at);
    (&text[..end], text[end..].trim())
}

fn is_digit_separator(character: char) -> bool {
    matches!(character, ' ' | '\u{a0}' | '\u{202f}' | '\'' | '’' | '_')
}

/// Takes a decimal point or comma and grouped thousands, and refuses "1,000", which could be either.
fn parse_number(text: &str) -> Result<f64, String> {
    let not_a_number = || format!("{} is not a number.", quoted(text));
    let commas = text.matches(',').count();
    let points = text.matches('.').count();
    let decimal_mark = match (commas, points) {
        (0, 0 | 1) | (2.., 0) => '.',
        (0, _) | (1, 0) => ',',
        _ if text.rfind(',') > text.rfind('.') => ',',
        _ => '.',
    };
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
    let digits = whole.trim_start_matches(['+', '-', '−']);
    let could_be_group = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
    let three_digits = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    if (commas, points) == (1, 0) && could_be_group && three_digits(fraction) {
        let shown = quoted(text);
        return Err(format!("{shown} could mean {whole}{fraction} or {whole}.{fraction}."));
    }
    let groups: Vec<&str> =
        whole.split(|c| matches!(c, ',' | '.') || is_digit_separator(c)).collect();
    if !groups[1..].iter().all(|group| three_digits(group)) {
        return Err(not_a_number());
    }
    let point = if fraction.is_empty() { "" } else { "." };
    let plain = format!("{}{point}{fraction}", groups.concat()).replace('−', "-");
    match parse_decimal(&plain) {
        Some(value) if value.is_finite() => Ok(value),
        Some(_) => Err(format!("{} is too large.", quoted(text))),
        None => Err(not_a_number()),
    }
}

/// A time such as `about 3 minutes`, which is no finer than an estimate deserves.
pub(crate) fn spoken_time(seconds: f64) -> String {
    const UNITS: [(&str, f64); 4] =
        [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, length) =
        UNITS.into_iter().find(|it| seconds >= 1.5 * it.1).unwrap_or(("second", 1.0));
    let count = rounded(seconds / length, 2).round().max(1.0);
    format!("about {}", crate::core::diagnostic::counted(count as usize, unit))
}

#[cfg(test)]
mod tests {
    use super::Unit::*;

    #[test]
    fn formats_with_prefixes() {
        for (unit, value, text) in [
            (Seconds, 0.003_685_568, "3.69 ms"),
            (Seconds, 0.0, "0 s"),
            (Duration, 30_600.0, "8 h 30 min"),
            (Duration, 3599.7, "1 h"),
            (Duration, 0.25, "250 ms"),
            (Seconds, 3600.0, "3600 s"),
            (Seconds, 0.999_9, "1 s"),
            (Bps, 1e10, "10 Gbit/s"),
            (Joules, 410_400.0, "410 kJ"),
            (Score, 3.1e5, "310k"),
            (Plain, 2188.0, "2188"),
            (Plain, 0.25, "0.25"),
            (Percent, 0.1234, "12.3%"),
            (TuplesPerS, 1500.0, "1.5k tuples/s"),
            (Watts, 1e30, "1e30 W"),
        ] {
            assert_eq!(unit.format(value), text);
        }
    }

    #[test]
    fn a_field_shows_a_value_as_it_was_typed() {
        let typed: [(_, &[&str]); 3] = [
            (
                Bytes,
                &["4 GiB", "1.5 GiB", "1100 MiB", "64 KiB", "2 TiB", "4 GB", "256 kB", "512 B"],
            ),
            (Seconds, &["1 h", "7 d", "120 s", "90 s", "2.5 ms"]),
            (TuplesPerS, &["100 tuples/min", "7 tuples/h", "1 tuples/d", "0.5 tuples/s"]),
        ];
        for (unit, texts) in typed {
            for &text in texts {
                assert_eq!(unit.format_to(unit.parse(text).unwrap(), super::ALL_DIGITS), text);
            }
        }
        // Rounded figures are compared with each other, and so keep to one system.
        assert_eq!(Bytes.format(4_294_967_296.0), "4.29 GB");
    }

    #[test]
    fn reads_what_people_type() {
        for (unit, text, value) in [
            (Bps, "10 Gbps", 1e10),
            (Bps, "100mbit/s", 1e8),
            (Bps, "1 MB/s", 8e6),
            (Bps, "2.5G", 2.5e9),
            (Bytes, "512 MiB", 536_870_912.0),
            (Seconds, "2,5 ms", 0.0025),
            (Seconds, "0,125", 0.125),
            (Seconds, "1.0E-4", 1e-4),
            (Seconds, "2 min", 120.0),
            (Duration, "8:30", 30_600.0),
            (Duration, "1 d 2h 3 min 4.5 s", 93_784.5),
            (Duration, "90", 90.0),
            (Plain, "1,000,000", 1e6),
            (Plain, "1 000", 1e3),
            (Plain, "1.234,5", 1234.5),
            (TuplesPerS, "3k tuples/s", 3e3),
            (TuplesPerS, "3 tuples/s", 3.0),
            (Watts, "1.2 kW", 1200.0),
            (Percent, "5%", 0.05),
            (Percent, "90", 0.9),
            (Percent, "0", 0.0),
            (Percent, "0.5 %", 0.005),
            (Percent, "90 percent", 0.9),
            (TuplesPerS, "200 tuples/sec", 200.0),
            (TuplesPerS, "200 Tuples per second", 200.0),
            (TuplesPerS, "2k events/s", 2e3),
            (TuplesPerS, "1 tuple/s", 1.0),
            (TuplesPerS, "200 per sec.", 200.0),
            (TuplesPerS, "200 tuples", 200.0),
            (TuplesPerS, "120 tuples/min", 2.0),
            (Bps, "56 kilobits per second", 56e3),
            (Bps, "2 MB/sec", 16e6),
            (Bps, "2 Mb/sec", 2e6),
            (Bps, "7 kbytes/s", 56e3),
            (Hertz, "450M cycles per second", 450e6),
            (Hertz, "5 gigahertz", 5e9),
            (Cycles, "3k cycles/tuple", 3e3),
            (Joules, "2 megajoules", 2e6),
            (Watts, "5 milliwatts", 0.005),
        ] {
            assert_eq!(unit.parse(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_ambiguous_or_no_number() {
        assert_eq!(Plain.parse("1,000").unwrap_err(), "\"1,000\" could mean 1000 or 1.000.");
        assert_eq!(Percent.parse("0.9").unwrap_err(), "\"0.9\" could mean 0.9% or 90%.");
        for text in [
            "5 bytes",
            "5 tuples/sec",
            "5 Mbit/",
            "5 bit/kg",
            "",
            "fast",
            "10 kg",
            "1e999",
            "1.2.3",
            "3 2",
            "NaN",
            "-",
        ] {
            assert!(Bps.parse(text).is_err(), "{text}");
        }
        for text in ["8 h 30", "1 h 5 m", "8:75", "8:", "1:2:3:4", "-0:30", "", "soon"] {
            assert!(Duration.parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_formatted_value_reads_back() {
        for unit in [Score, Seconds, Bps, Bytes, Hertz, Watts, Joules, TuplesPerS, Cycles, Plain] {
            for value in [0.0, 1.25e-7, 0.5, 35.72, 1243.69, 2.38e10, 4e25] {
                assert_eq!(unit.parse(&unit.format_to(value, 12)), Ok(value), "{unit:?}");
            }
        }
    }
}
