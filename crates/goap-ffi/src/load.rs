//! Loading, reloading and validating archetypes.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use goap_validate::{Disk, Files, LoadError, Memory};

use crate::catalog::Scope;
use crate::error::{Result, guard};
use crate::handle::loading;
use crate::raw::{array, buffer, c_string, fill, required, text};
use crate::{GoapArchetype, GoapCrowd, GoapLosses, GoapResult};

/// A file that the game has read itself, such as one of an engine's assets.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapFile {
    /// The path by which `extends` and findings know it.
    pub path: *const c_char,
    /// Its contents, which need no zero at the end.
    pub bytes: *const c_void,
    /// How many bytes there are.
    pub size: usize,
}

/// Loads an archetype and what it extends: from the disk if `files` is NULL, and otherwise from those files alone. No
/// two archetypes in a crowd may have the same name.
///
/// Ownership: borrows `path` and `files` for the call; the archetype is the crowd's. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_load(
    crowd: *mut GoapCrowd,
    path: *const c_char,
    files: *const GoapFile,
    file_count: usize,
    archetype: Option<&mut MaybeUninit<GoapArchetype>>,
) -> GoapResult {
    loading(crowd, |_, catalog| {
        let archetype = required(archetype, "archetype")?;
        // SAFETY: the caller vouches for these.
        let (path, files) = unsafe { (text(path, "path")?, source(files, file_count)?) };
        let loaded = goap_validate::load_with(&*files, path)?;
        let mut catalog = catalog.write()?;
        if catalog.find(Scope::Archetypes, "archetype", loaded.name()).is_ok() {
            let text = format!("an archetype named {:?} is loaded already; reload it instead", loaded.name());
            return Err(GoapResult::InvalidArgument.because(text));
        }
        archetype.write(catalog.put(loaded));
        Ok(())
    })
}

/// Gives an archetype's agents a new version of it, which is found as by `goap_load` and has the same name. If that
/// has errors, the old one stays. Ids of names that it still has stay valid. `losses` may be NULL.
///
/// Ownership: borrows `path` and `files` for the call; see `GoapLosses`. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_reload(
    crowd: *mut GoapCrowd,
    archetype: GoapArchetype,
    path: *const c_char,
    files: *const GoapFile,
    file_count: usize,
    losses: Option<&mut MaybeUninit<GoapLosses>>,
) -> GoapResult {
    loading(crowd, |world, catalog| {
        // SAFETY: the caller vouches for these.
        let (path, files) = unsafe { (text(path, "path")?, source(files, file_count)?) };
        let before = catalog.read()?;
        let (old, new) = (&before.archetype(archetype)?.archetype, goap_validate::load_with(&*files, path)?);
        if new.name() != old.name() {
            let text = format!("{path:?} is named {:?}, so it cannot replace {:?}", new.name(), old.name());
            return Err(GoapResult::InvalidArgument.because(text));
        }
        let (agents, mut game) = world.with_game(&before);
        let lost = agents.reload(old, &new, &mut game);
        drop(before);
        catalog.write()?.put(new);
        world.losses.keep(&lost, losses);
        Ok(())
    })
}

/// Writes every finding in an archetype, warnings included, one to a line. The text is empty if there are none, and
/// `size` counts its final zero. The file is found as by `goap_load`.
///
/// Ownership: borrows everything for the call. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_validate(
    path: *const c_char,
    files: *const GoapFile,
    file_count: usize,
    findings: *mut c_char,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    guard(|| {
        let size = required(size, "size")?;
        // SAFETY: the caller vouches for these.
        let (path, files, findings) = unsafe {
            (text(path, "path")?, source(files, file_count)?, buffer(findings.cast::<u8>(), capacity, "findings")?)
        };
        let found = goap_validate::validate_archetype(&*files, path.as_ref()).map_err(LoadError::from)?;
        let lines: String = found.iter().map(|finding| format!("{finding}\n")).collect();
        let bytes = c_string(&lines).into_bytes_with_nul();
        fill(findings, size, bytes.len(), bytes)
    })
}

/// # Safety
/// `files` is null, or `count` files whose own pointers are null or valid.
unsafe fn source(files: *const GoapFile, count: usize) -> Result<Box<dyn Files>> {
    if files.is_null() && count == 0 {
        return Ok(Box::new(Disk));
    }
    let mut memory = Memory::new();
    // SAFETY: the caller vouches for the array.
    for file in unsafe { array(files, count, "files") }? {
        // SAFETY: and for what each file points to.
        let (path, bytes) =
            unsafe { (text(file.path, "file.path")?, array(file.bytes.cast::<u8>(), file.size, "file.bytes")?) };
        memory = memory.with(path, bytes);
    }
    Ok(Box::new(memory))
}
