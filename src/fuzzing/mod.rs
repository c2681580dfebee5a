//! Seeded tests that feed the library random input.

mod house_rules;
mod parsers;
mod tables;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1981), failure_persistence: None, ..ProptestConfig::default() }
}
