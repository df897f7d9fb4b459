//! Archetype files as assets.

mod family;
mod watch;

use std::ops::Deref;

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use goap_core::Archetype;
use goap_validate::{LoadError, Style};

use family::Family;
use watch::Readings;

/// An archetype as an asset: loaded from a `.goap.json` file with all that it extends, or made from one built in code.
///
/// When it changes, its agents are carried over as by [`goap_core::Crowd::reload`]. That goes by the archetype, so
/// share one by its handle, and do not add clones of it as further assets.
///
/// Add one that was built in code with `Assets::add`. The loader logs errors, and leaves warnings to `goap-cli
/// validate`.
#[derive(Asset, TypePath, Debug)]
pub struct ArchetypeAsset(pub Archetype);

impl From<Archetype> for ArchetypeAsset {
    fn from(archetype: Archetype) -> Self {
        Self(archetype)
    }
}

impl Deref for ArchetypeAsset {
    type Target = Archetype;

    fn deref(&self) -> &Archetype {
        &self.0
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<ArchetypeAsset>();
    let readings = watch::start(app);
    app.register_asset_loader(ArchetypeLoader { readings });
}

#[derive(TypePath)]
struct ArchetypeLoader {
    /// There are none unless Bevy watches for changes.
    readings: Option<Readings>,
}

impl AssetLoader for ArchetypeLoader {
    type Asset = ArchetypeAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ArchetypeAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let family = Family::gather(bytes, context).await;
        let loaded = goap_validate::load_with(&family, context.path().path());
        if let Some(readings) = &self.readings {
            readings.add(context.path().clone(), family.into_parents(context.path()));
        }
        loaded.map(ArchetypeAsset).map_err(|error| explain(&error).into())
    }

    fn extensions(&self) -> &[&str] {
        &["goap.json"]
    }
}

/// The errors with their source lines, for Bevy to log.
fn explain(error: &LoadError) -> String {
    /// More than this would flood the log.
    const MOST_SHOWN: usize = 10;
    let count = match error.findings().len() {
        0 => return error.to_string(),
        1 => "it has an error".into(),
        count @ ..=MOST_SHOWN => format!("it has {count} errors"),
        count => format!("it has {count} errors, and `goap-cli validate` lists them all"),
    };
    let shown = error.findings().get(..MOST_SHOWN).unwrap_or(error.findings());
    format!("{count}\n\n{}", goap_validate::render(shown, Style::default()).trim_end())
}
