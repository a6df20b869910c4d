//! Fisher's exact test, with Tarone's allowance for making many.

use super::Both;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Share {
    pub struck: usize,
    pub of: usize,
}

impl Share {
    pub fn nearest(share: f64, of: usize) -> Self {
        Self { struck: ((share * of as f64).round() as usize).min(of), of }
    }

    pub fn value(self) -> f64 {
        self.struck as f64 / self.of as f64
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Table(pub Both<Share>);

impl Table {
    pub fn reversed(self) -> Self {
        Self(Both { before: self.0.after, after: self.0.before })
    }

    /// How often the later build would get this many of the struck stretches or more, were they dealt at random.
    pub fn chance_of_rise(self) -> f64 {
        let Both { before, after } = self.0;
        let struck = before.struck + after.struck;
        let ln_all_deals = ln_choose(before.of + after.of, struck);
        let chance =
            |late| (ln_choose(after.of, late) + ln_choose(before.of, struck - late) - ln_all_deals).exp();
        (after.struck..=struck.min(after.of)).map(chance).sum()
    }

    /// That chance, had the later build got as many of them as it could.
    fn least_chance_of_rise(self) -> f64 {
        let Both { before, after } = self.0;
        let struck = before.struck + after.struck;
        let late = struck.min(after.of);
        Self(Both {
            before: Share { struck: struck - late, ..before },
            after: Share { struck: late, ..after },
        })
        .chance_of_rise()
    }
}

/// The chance that a rise must be under, for any of these tables to pass by luck less than `risk` of the time.
///
/// The risk is shared among the tables that could pass at all. A place that was struck once or twice never
/// could, so a long tail of those takes nothing from the rest.
pub(super) fn bar(tables: impl Iterator<Item = Table>, risk: f64) -> f64 {
    let least = Vec::from_iter(tables.map(Table::least_chance_of_rise));
    let is_enough = |&shares: &usize| least.iter().filter(|&&it| it < risk / shares as f64).count() <= shares;
    risk / (1..).find(is_enough).expect("one share for each table is enough") as f64
}

fn ln_choose(n: usize, k: usize) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(before: [usize; 2], after: [usize; 2]) -> Table {
        Table(Both { before, after }.map(|[struck, of]| Share { struck, of }))
    }

    #[test]
    fn chances_match_those_counted_by_hand() {
        assert!((table([0, 5], [5, 5]).chance_of_rise() - 1.0 / 252.0).abs() < 1e-12);
        assert!((table([1, 4], [3, 4]).chance_of_rise() - 17.0 / 70.0).abs() < 1e-12);
        assert!((table([7, 9], [0, 3]).chance_of_rise() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn only_tables_that_could_pass_share_the_risk() {
        let (strong, weak) = (table([5, 10], [5, 10]), table([0, 10], [1, 10]));
        assert_eq!(bar([strong, weak, weak, strong].into_iter(), 0.05), 0.025);
    }
}
