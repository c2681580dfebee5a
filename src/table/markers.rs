//! The `{word}` markers that the generators fill, each with what it says in a roll that has no such thing.

const MARKERS: [(&str, &str); 37] = [
    ("he", "he"),
    ("him", "him"),
    ("his", "his"),
    ("himself", "himself"),
    ("man", "man"),
    ("nation", "a far country"),
    ("town", "a distant town"),
    ("god", "a forgotten god"),
    ("person", "a stranger"),
    ("vessel", "vessel"),
    ("adds", "something"),
    ("body", "body"),
    ("head", "head"),
    ("limb", "limb"),
    ("hide", "hide"),
    ("voice", "voice"),
    ("gait", "gait"),
    ("sight", "It is terrible to see."),
    ("victim", "the victim"),
    ("part", "hand"),
    ("working", "sorcery"),
    ("summoned", "spirit"),
    ("chance", "its own chance"),
    ("span", "a while"),
    ("maker", "a nameless brewer"),
    ("distance", "a stone’s throw"),
    ("being", "spirit"),
    ("beast", "beast"),
    ("plant", "weed"),
    ("object", "relic"),
    ("element", "smoke"),
    ("concept", "dread"),
    ("fluid", "blood"),
    ("vermin", "flies"),
    ("folk", "spirits"),
    ("lords", "the Higher Lords"),
    ("realm", "another plane"),
];

pub fn all() -> impl Iterator<Item = &'static str> {
    MARKERS.into_iter().map(|(marker, _)| marker)
}

/// None for a word that is no marker.
pub fn plain_word(marker: &str) -> Option<&'static str> {
    MARKERS.into_iter().find(|(known, _)| *known == marker).map(|(_, word)| word)
}
