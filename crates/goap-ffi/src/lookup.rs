//! From names to ids, and back.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use goap_core::Error;

use crate::catalog::{Catalog, Scope, Target};
use crate::error::Result;
use crate::handle::shared;
use crate::raw::{required, text};
use crate::value::wrong_type;
use crate::{GoapCrowd, GoapResult, GoapType, GoapValue};

/// An archetype in one crowd. Like the ids of facts, choices, actions and goals it is never 0, and stands for a name:
/// it outlives a reload and a restore, and other crowds refuse it.
pub type GoapArchetype = u64;
/// A fact of one archetype.
pub type GoapFact = u64;
/// One of the values of one `enum` fact.
pub type GoapChoice = u64;
/// An action of one archetype, one copy of a table action, or the kind that all its copies share.
pub type GoapAction = u64;
/// A goal of one archetype.
pub type GoapGoal = u64;

/// Looks up a fact, and checks that it is of the `GoapType` given. `GOAP_TYPE_NONE` accepts any.
///
/// Ownership: borrows `name` for the call. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_fact(
    crowd: *const GoapCrowd,
    archetype: GoapArchetype,
    name: *const c_char,
    r#type: u32,
    fact: Option<&mut MaybeUninit<GoapFact>>,
) -> GoapResult {
    let find = |catalog: &Catalog, name: &str| {
        let (entry, wanted) = (catalog.archetype(archetype)?, GoapType::from_number(r#type)?);
        let found = &entry.archetype[entry.archetype.fact_id(name)?];
        let suits = wanted == GoapType::None || wanted == GoapType::of(found);
        suits.then(|| entry.fact(found.id)).ok_or_else(|| wrong_type(found))
    };
    // SAFETY: the caller vouches for `name`.
    unsafe { look_up(crowd, name, required(fact, "fact"), find) }
}

/// Looks up one of an `enum` fact's values.
///
/// Ownership: borrows `name` for the call. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_choice(
    crowd: *const GoapCrowd,
    fact: GoapFact,
    name: *const c_char,
    choice: Option<&mut MaybeUninit<GoapChoice>>,
) -> GoapResult {
    let find = |catalog: &Catalog, name: &str| match catalog.resolve(fact, "a fact")? {
        (_, Target::Fact(_)) => catalog.find(Scope::Choices(fact), "value", name),
        _ => Err(catalog.mistaken(fact, "a fact")),
    };
    // SAFETY: the caller vouches for `name`.
    unsafe { look_up(crowd, name, required(choice, "choice"), find) }
}

/// Looks up an action, a copy of a table action, or the kind of a table action.
///
/// Ownership: borrows `name` for the call. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_action(
    crowd: *const GoapCrowd,
    archetype: GoapArchetype,
    name: *const c_char,
    action: Option<&mut MaybeUninit<GoapAction>>,
) -> GoapResult {
    let find = |it: &Catalog, name: &str| it.find(Scope::Actions(it.archetype(archetype)?.id), "action", name);
    // SAFETY: the caller vouches for `name`.
    unsafe { look_up(crowd, name, required(action, "action"), find) }
}

/// Looks up a goal.
///
/// Ownership: borrows `name` for the call. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_goal(
    crowd: *const GoapCrowd,
    archetype: GoapArchetype,
    name: *const c_char,
    goal: Option<&mut MaybeUninit<GoapGoal>>,
) -> GoapResult {
    let find = |it: &Catalog, name: &str| it.find(Scope::Goals(it.archetype(archetype)?.id), "goal", name);
    // SAFETY: the caller vouches for `name`.
    unsafe { look_up(crowd, name, required(goal, "goal"), find) }
}

/// The value in the column of this name, in the table row that an action is a copy for. A whole number is an int.
///
/// Ownership: borrows `name` for the call; a text value is the crowd's, until it is freed. Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_parameter(
    crowd: *const GoapCrowd,
    action: GoapAction,
    name: *const c_char,
    value: Option<&mut MaybeUninit<GoapValue>>,
) -> GoapResult {
    let find = |catalog: &Catalog, name: &str| {
        let (entry, Target::Action(id)) = catalog.resolve(action, "an action")? else {
            return Err(catalog.mistaken(action, "one action"));
        };
        let unknown = || Error::UnknownName { what: "parameter of this action", name: name.to_owned() };
        Ok(GoapValue::of_parameter(catalog, entry.archetype[id].parameter(name).ok_or_else(unknown)?))
    };
    // SAFETY: the caller vouches for `name`.
    unsafe { look_up(crowd, name, required(value, "value"), find) }
}

/// The name of an archetype, a fact, a choice, an action or a goal, even of one that a reload has dropped.
///
/// Ownership: the name is the crowd's, until it is freed. Threads: shared.
#[unsafe(no_mangle)]
pub extern "C" fn goap_name(
    crowd: *const GoapCrowd,
    id: u64,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> GoapResult {
    shared(crowd, |catalog| {
        required(name, "name")?.write(catalog.name(id)?.as_ptr());
        Ok(())
    })
}

/// # Safety
/// As for [`text`].
unsafe fn look_up<T>(
    crowd: *const GoapCrowd,
    name: *const c_char,
    found: Result<&mut MaybeUninit<T>>,
    find: impl FnOnce(&Catalog, &str) -> Result<T>,
) -> GoapResult {
    shared(crowd, |catalog| {
        // SAFETY: the contract is the same.
        found?.write(find(catalog, unsafe { text(name, "name") }?)?);
        Ok(())
    })
}
