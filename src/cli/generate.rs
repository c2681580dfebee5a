//! What every generator's command does.

use std::path::Path;

use super::deliver::Delivery;
use super::shared::{self, Seeded};
use crate::batch::Batch;
use crate::campaign::Campaign;
use crate::diagnostic::Result;
use crate::generate::{Generator, Order};
use crate::render::Format;
use crate::saved;
use crate::thing::Edition;

#[derive(clap::Args)]
pub struct Generate<O: clap::Args> {
    /// How many
    #[arg(short = 'n', long, default_value = "1", value_parser = shared::count)]
    count: usize,
    /// [default: classic]
    #[arg(long, ignore_case = true)]
    edition: Option<Edition>,
    #[command(flatten)]
    options: O,
    #[command(flatten)]
    seeded: Seeded,
    #[command(flatten)]
    delivery: Delivery,
}

impl<O: clap::Args> Generate<O> {
    pub fn run(self, campaign: &Campaign, order: impl FnOnce(O) -> Order) -> Result<()> {
        let (settings, layout) = (&campaign.settings, campaign.settings.layout.unwrap_or_default());
        let content = shared::content(campaign, self.delivery.view(settings, layout, Format::Toml)?)?;
        let mut order = order(self.options);
        let of_summoner =
            shared::warned(|warnings| saved::attach_summoner(&mut order, Path::new(""), &content, warnings))?;
        let generator = Generator::new(&content, settings.edition(self.edition.or(of_summoner)), &order)?;
        let batch = Batch::rolled(&generator, self.seeded.seed(), self.count)?;
        self.delivery.deliver(&batch, campaign, layout, Format::Toml)
    }
}
