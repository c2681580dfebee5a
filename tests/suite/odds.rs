use std::collections::BTreeMap;

use proptest::prelude::*;
use runescribe::{Dice, Odds};

use crate::support::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn odds_equal_brute_force(terms in prop::collection::vec((1..=2_usize, 1..=6_i64, prop::sample::select(&[-1_i64, 1, 1, 3][..])), 1..=3), constant in 0..9_i64) {
        let term = |&(count, sides, times): &(usize, i64, i64)| format!("{}{count}D{sides}x{}", if times < 0 { '-' } else { '+' }, times.abs());
        let dice: Dice = format!("{constant}{}", terms.iter().map(term).collect::<String>()).parse().unwrap();
        let each_die = terms.iter().flat_map(|&(count, sides, times)| std::iter::repeat_n((sides, times), count));
        let outcomes = each_die.fold(vec![constant], |totals, (sides, times)| totals.iter().flat_map(|total| (1..=sides).map(move |face| total + face * times)).collect());
        let mut ways: BTreeMap<i64, usize> = BTreeMap::new();
        outcomes.iter().for_each(|&total| *ways.entry(total).or_default() += 1);

        let odds = Odds::of(&dice).unwrap();
        prop_assert_eq!(odds.all_ways(), &outcomes.len().into());
        prop_assert_eq!(odds.totals().collect::<Vec<_>>(), ways.keys().copied().collect::<Vec<_>>());
        for (total, ways) in ways {
            prop_assert_eq!(odds.ways(total, total), ways.into());
        }
    }
}

#[test]
fn nested_tables_are_followed_to_their_results() {
    let here = Sandbox::with(&[(
        "a.md",
        "## Outer\n| d4 | R |\n|-|-|\n| 1 | gold |\n| 2-4 | {@Inner} |\n\n## Inner\n| 2d6 | R |\n|-|-|\n| 2-6 | lead |\n| 7-12 | gold |",
    )]);
    let odds = here.json("odds a.md#Outer");
    // Gold: 1/4 + 3/4 × 21/36.
    assert_eq!(
        odds.iter().map(|row| [&row["value"], &row["ways"], &row["out_of"]].map(text)).collect::<Vec<_>>(),
        [["gold", "11", "16"], ["lead", "5", "16"]]
    );
}

#[test]
fn a_hundred_dice_have_every_total_and_a_short_chart() {
    let here = Sandbox::new();
    let odds = here.json("odds 100D100");
    assert_eq!(odds.len(), 9901);
    assert!((odds.iter().map(|row| row["probability"].as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(here.run("odds 100D100").lines().count() < 50);
    holds(&here.run("odds 3D6 --format html"), &["<td>10</td><td>12.5%</td><td>50%</td>"]);
}
