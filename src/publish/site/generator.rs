//! The generator page, and the scripts that carry the engine and all that it works from.

use std::io::Write;

use base64::Engine as _;
use flate2::Compression;
use serde_json::Value;
use tera::Context;

use super::{File, SiteBuilder, forms};
use crate::base::choice::Choice;
use crate::base::diagnostic::Result;
use crate::base::parallel;
use crate::dice::Seed;
use crate::game::content::Packer;
use crate::game::kinds::npc::Part;
use crate::game::kinds::{About, Generator, KINDS, Order};
use crate::game::terms::Edition;
use crate::render::kit::EngineKit;
use crate::render::{self, View};

pub const GENERATOR_PAGE: &str = "generators/roll.html";
/// A reader of the rules loads nothing from here.
pub const ENGINE_FOLDER: &str = "engine/";
/// A page on disk may not fetch, so the parts are there again as scripts, which are a third larger.
pub const FOR_DISK: &str = "disk/";
/// `engine/build` writes it.
const CODE: &[u8] = include_bytes!("../../../engine/code.bin");

impl SiteBuilder<'_> {
    /// The site's own, with the campaign's first.
    fn editions(&self) -> Vec<Edition> {
        let mut editions = self.reference.editions();
        editions.sort_by_key(|&edition| edition != self.reference.content.edition);
        editions
    }

    /// The engine's scripts, and the titles of the GM's tables that are in them.
    pub(super) fn engine_scripts(&self) -> (Vec<File>, Vec<String>) {
        let reference = self.reference;
        if !reference.has_rules && reference.finishing.ids.is_empty() {
            return Default::default();
        }
        let mut packer = Packer::new(&reference.content, &reference.finishing.tables);
        reference.finishing.ids.iter().for_each(|id| _ = packer.reach(id));
        let (content, own_tables) = packer.finish();
        // The name of the GM's folder is not for the players.
        let campaign = self.options.campaign.clone().filter(|_| !content.is_built_in());
        let kit = EngineKit {
            has_commands: reference.has_whole_content && (campaign.is_none() || reference.view == View::Gm),
            campaign: campaign.filter(|_| reference.view == View::Gm),
            content,
            templates: self.templates.packed(),
            editions: self.editions(),
            theme: self.options.theme.clone(),
            code_checksum: crc32fast::hash(CODE),
        };
        let encoded = |bytes: &[u8]| base64::prelude::BASE64_STANDARD.encode(bytes);
        let kit = gzipped(&serde_json::to_vec(&kit).expect("a kit has only text keys"));
        let fonts: Value = self.templates.fonts_in_use().map(|(name, bytes)| (name, encoded(bytes))).collect();
        let script = |name: &str, json: &str| {
            (
                format!("{ENGINE_FOLDER}{name}.js"),
                ["runescribePart(\"", name, "\",", json, ");\n"].concat().into_bytes(),
            )
        };
        let mut files = vec![script("fonts", &fonts.to_string())];
        for (name, bytes) in [("code", CODE), ("kit", &kit)] {
            files.push((format!("{ENGINE_FOLDER}{name}.bin"), bytes.to_vec()));
            files.push(script(&format!("{FOR_DISK}{name}"), &["\"", &encoded(bytes), "\""].concat()));
        }
        (files, own_tables.into_iter().map(|table| table.title.clone()).collect())
    }

    pub(super) fn generator_page(&self) -> Result<Option<File>> {
        if !self.reference.has_rules {
            return Ok(None);
        }
        let (content, editions) = (&self.reference.content, self.editions());
        let sample = |about: &About| {
            let order = Order::new(about.name, Default::default())?;
            let things = Generator::new(content, editions[0], &order)?.roll(&Seed::new("sample"))?;
            let shown: Vec<_> = things.into_iter().map(|thing| self.options.view.of(thing)).collect();
            Ok(tera::Value::safe_string(&render::inset(&self.engine, &shown)?))
        };
        let mut context = Context::new();
        context.insert_value("samples", parallel::each(KINDS.iter().collect(), sample)?.into());
        context.insert("forms", &forms::forms(content, &editions));
        context
            .insert("editions", &editions.iter().map(|edition| (edition.tag(), edition.title())).collect::<Vec<_>>());
        context.insert("parts", &Part::SPELLINGS.iter().map(|part| part.tag).collect::<Vec<_>>());
        context.insert("has_house_rules", &(!content.files.is_empty() || !content.rules_off.is_empty()));
        self.render("generator", GENERATOR_PAGE, "Generators", context).map(Some)
    }
}

/// Quickly rather than tightly, since every build does it.
fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
