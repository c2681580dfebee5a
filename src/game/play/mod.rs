//! What happens at the table: procedures, fights, and rolls by hand.

pub mod fight;
pub mod procedures;
pub mod rolls;
