//! The built-in tables are sound, and come up as they say.

use crate::dice::{Seed, probability};
use crate::game::content::{Content, HouseRules};

#[test]
fn the_built_in_content_is_sound_and_reads_the_same_lazily() {
    let (checked, lazy) =
        (Content::load(&HouseRules::default(), |_, _| Ok(Default::default())).unwrap(), Content::built_in());
    assert_eq!(checked.tables.0.len(), lazy.tables.0.len());
    for (id, table) in &checked.tables.0 {
        assert_eq!(format!("{:?}", table.rows), format!("{:?}", lazy.tables.0[id].rows), "{id}");
    }
}

#[test]
fn every_row_of_every_table_comes_up_at_its_rate() {
    let mut rng = Seed::new("rates").rng("");
    for (id, table) in &Content::built_in().tables.0 {
        let (chances, tries) = (table.chances().unwrap(), 4000.max(200 * table.rows.len()));
        let mut hits = vec![0; table.rows.len()];
        (0..tries).for_each(|_| hits[table.index_at(table.die().roll(&mut rng)).unwrap()] += 1);
        for (row, (hits, chance)) in hits.into_iter().zip(chances.iter().map(probability)).enumerate() {
            let (expected, spread) = (tries as f64 * chance, (tries as f64 * chance * (1.0 - chance)).sqrt());
            assert!((f64::from(hits) - expected).abs() <= 4.5 * spread + 0.5, "{id}, row {row}: {hits} of {tries}");
            // The ends of the reaction table need a modifier, and a row of no weight comes only on request.
            assert!(chance > 0.0 || id == "reaction" || table.rows[row].weight() == 0, "{id}, row {row}");
        }
    }
}
