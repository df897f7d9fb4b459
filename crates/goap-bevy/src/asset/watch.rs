//! Reloads an archetype when a file that it extends is saved.
//!
//! Bevy's own loader dependencies will not do. They are kept only from a load that succeeds, so mending a parent would
//! not revive a child that it broke. And they are never forgotten, so two files that swap places in `extends` would
//! make a circle, which Bevy follows without end.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, mem};

use bevy_app::{App, Last};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

/// A file that an archetype extends, as a load found it.
pub(super) struct Parent {
    pub(super) path: AssetPath<'static>,
    pub(super) bytes: Option<Vec<u8>>,
}

type Reading = (AssetPath<'static>, Vec<Parent>);

/// What loads have read, on its way from their threads.
#[derive(Resource, Clone, Default)]
pub(super) struct Readings(Arc<Mutex<Vec<Reading>>>);

impl Readings {
    pub(super) fn add(&self, child: AssetPath<'static>, parents: Vec<Parent>) {
        self.lock().push((child, parents));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Reading>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A parent's bytes. It is an asset so that Bevy watches it, and bytes since it need not be a whole archetype.
#[derive(Asset, TypePath)]
struct Watched(Vec<u8>);

#[derive(TypePath)]
struct WatchedLoader;

impl AssetLoader for WatchedLoader {
    type Asset = Watched;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> io::Result<Watched> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Watched(bytes))
    }
}

/// Follows parents, if Bevy watches for changes.
pub(super) fn start(app: &mut App) -> Option<Readings> {
    app.world().resource::<AssetServer>().watching_for_changes().then(|| {
        let readings = Readings::default();
        app.init_asset::<Watched>().register_asset_loader(WatchedLoader);
        app.insert_resource(readings.clone()).add_systems(Last, reload_children);
        readings
    })
}

/// Each child's parents, with the bytes that its latest load found in them.
type Children = HashMap<AssetPath<'static>, Vec<(Handle<Watched>, Option<Vec<u8>>)>>;

fn reload_children(
    readings: Res<Readings>,
    server: Res<AssetServer>,
    files: Res<Assets<Watched>>,
    mut events: MessageReader<AssetEvent<Watched>>,
    mut children: Local<Children>,
) {
    // The lock is let go first, since a pool without threads may run a load at once.
    let latest = mem::take(&mut *readings.lock());
    for (child, parents) in latest {
        children.insert(child, parents.into_iter().map(|it| (server.load(it.path), it.bytes)).collect());
    }
    let saved: HashSet<_> = (events.read())
        .filter_map(|event| match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(id),
            _ => None,
        })
        .collect();
    if saved.is_empty() {
        return;
    }
    children.retain(|child, _| server.get_path_id(child).is_some());
    for (child, parents) in children.iter() {
        let mut touched = parents.iter().filter(|(parent, _)| saved.contains(&parent.id()));
        if touched.any(|(parent, found)| files.get(parent).map(|file| &file.0) != found.as_ref()) {
            server.reload(child);
        }
    }
}
