use std::collections::BTreeMap;

use proptest::prelude::*;
use runescribe::{Dice, Odds};

use crate::support::*;

/// An expression as it is typed, and its total for each way that its dice can fall.
fn expressions() -> impl Strategy<Value = (String, Vec<i64>)> {
    let pool = (1..=4_usize, 1..=5_i64, 0..5_usize, 0..4_usize).prop_map(|(count, sides, way, named)| {
        let named = named % count;
        let rolls = (0..count).fold(vec![vec![]], |rolls: Vec<Vec<i64>>, _| {
            rolls.iter().flat_map(|faces| (1..=sides).map(|face| [&faces[..], &[face]].concat())).collect()
        });
        let (suffix, kept) = [
            (String::new(), 0..count),
            (format!("kh{}", named + 1), count - named - 1..count),
            (format!("kl{}", named + 1), 0..named + 1),
            (format!("dl{named}"), named..count),
            (format!("dh{named}"), 0..count - named),
        ][way]
            .clone();
        let total = |mut faces: Vec<i64>| {
            faces.sort_unstable();
            faces[kept.clone()].iter().sum()
        };
        (format!("{count}d{sides}{suffix}"), rolls.into_iter().map(total).collect::<Vec<i64>>())
    });
    let number = (0..9_i64).prop_map(|number| (number.to_string(), vec![number]));
    prop_oneof![3 => pool, 1 => number].prop_recursive(3, 4, 2, |part| {
        let both = (part.clone(), part.clone(), prop::sample::select(&[1_i64, -1][..]))
            .prop_filter("too many ways", |(a, b, _)| a.1.len() * b.1.len() < 20_000)
            .prop_map(|(a, b, sign)| {
                let totals = a.1.iter().flat_map(|a| b.1.iter().map(move |b| a + sign * b)).collect();
                (format!("{} {} ({})", a.0, if sign > 0 { '+' } else { '-' }, b.0), totals)
            });
        let scaled = (part, 1..5_i64, any::<bool>()).prop_map(|((text, totals), by, divides)| {
            let each = |total: i64| if divides { (total as f64 / by as f64).ceil() as i64 } else { total * by };
            (
                if divides { format!("({text})/{by}") } else { format!("{by} x ({text})") },
                totals.into_iter().map(each).collect(),
            )
        });
        prop_oneof![both, scaled]
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn odds_equal_brute_force_and_rolls_keep_to_them((text, outcomes) in expressions()) {
        let dice: Dice = text.parse().unwrap();
        let mut ways: BTreeMap<i64, usize> = BTreeMap::new();
        outcomes.iter().for_each(|&total| *ways.entry(total).or_default() += 1);
        for dice in [dice.to_string().parse().unwrap(), dice.tidy(), dice] {
            let odds = Odds::of(&dice).unwrap();
            prop_assert_eq!(odds.totals().collect::<Vec<_>>(), ways.keys().copied().collect::<Vec<_>>());
            for (&total, &ways) in &ways {
                prop_assert_eq!(odds.ways(total, total) * outcomes.len(), odds.all_ways() * ways);
            }
            let mut rng = runescribe::Seed::new(&text).rng("");
            let (likeliest, &most) = ways.iter().max_by_key(|(_, ways)| **ways).unwrap();
            let rolls: Vec<i64> = (0..400).map(|_| dice.roll(&mut rng)).collect();
            prop_assert!(rolls.iter().all(|roll| ways.contains_key(roll)));
            assert_rate(&text, rolls.iter().filter(|roll| *roll == likeliest).count(), 400, most as f64 / outcomes.len() as f64);
        }
    }
}

#[test]
fn headers_and_rows_take_the_whole_grammar() {
    let here = Sandbox::with(&[
        ("kept.md", "| dice: 2d20kh | r |\n|-|-|\n| 1-10 | low |\n| 11-20 | high |"),
        ("half.md", "| 1D5/2 | r |\n|-|-|\n| 1-2 | low |\n| 3 | high |"),
        ("row.md", "| d2 | r |\n|-|-|\n| 1-2 | (1d1+4)x100 coins, 300+5D1 gems and {3d1kh2/2} ring |"),
    ]);
    assert_eq!(here.json("odds kept.md")[1]["probability"], 0.75);
    assert_eq!(here.json("odds half.md")[1]["probability"], 0.2);
    holds(&here.run("export half.md --to obsidian"), &["1d5", "| 1-4 | low |", "| 5 | high |"]);
    holds(&here.run("roll row.md"), &["(1d1+4)x100 (500) coins", "300+5D1 (305) gems", "and 1 ring"]);
    // 15,869 over 1,296.
    holds(&here.run("odds 4d6kh3"), &["mean 12.24"]);
}

#[test]
fn the_limit_on_dice_covers_tables_generators_procedures_and_fights() {
    let heap = ["10000D2"; 90].join("+");
    let brute =
        character("K", [12; 7], &format!("armor = {{ name = 'Wall', protection = '{heap}' }}\nweapons = ['Dagger']"));
    let here = Sandbox::with(&[
        ("t.txt", &format!("{{{heap}}} rats\n{{{heap}}} bats")),
        ("k.toml", &brute),
        ("c/h.toml", &format!("[motive]\nrows = ['{{{heap}}}']")),
    ]);
    for command in [
        "roll t.txt -n 900",
        "npc --content c -n 900",
        "resolve wound 3 -c k.toml -n 900",
        "fight k.toml --against k.toml",
    ] {
        here.refuses(command, &["200,000,000 dice"]);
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
