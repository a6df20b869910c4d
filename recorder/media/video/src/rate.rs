//! Picture rates as the exact fractions that containers store.

use ffmpeg_next::Rational;

use crate::{Error, Result};

/// The fraction that people mean by `rate`: 29.97 is 30000/1001.
pub(crate) fn fraction(rate: f64) -> Result<Rational> {
    if !(0.1..=1000.0).contains(&rate) {
        return Err(Error::Invalid(format!("{rate} pictures a second is not between 0.1 and 1000")));
    }
    let near_whole = |value: f64| (value - value.round()).abs() < 0.005;
    Ok(if near_whole(rate) {
        Rational(rate.round() as i32, 1)
    } else if near_whole(rate * 1.001) {
        Rational((rate * 1.001).round() as i32 * 1000, 1001)
    } else {
        Rational((rate * 1000.0).round() as i32, 1000).reduce()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broadcast_rates_become_exact() {
        let exact = |rate| fraction(rate).map(|r| (r.0, r.1)).ok();
        assert_eq!(exact(29.97), Some((30000, 1001)));
        assert_eq!(exact(23.976), Some((24000, 1001)));
        assert_eq!(exact(60.0), Some((60, 1)));
        assert_eq!(exact(12.5), Some((25, 2)));
        assert_eq!(exact(f64::NAN), None);
    }
}
