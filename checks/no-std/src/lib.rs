//! A WebAssembly module with a panic handler of its own. The standard library has one too, so this fails to build if
//! goap-core or anything beneath it brings that in.

#![no_std]

extern crate alloc;

use alloc::boxed::Box;
use core::error::Error;
use core::time::Duration;

use goap_core::Crowd;
use goap_core::draft::{Action, Draft, Fact, Goal, fact};

/// Builds an archetype, ticks an agent, and gives the number of steps in its plan, which is 2.
pub fn plan_steps() -> Result<usize, Box<dyn Error>> {
    let cook = Draft::new("cook")
        .fact(Fact::bool("lit"))
        .fact(Fact::bool("fed"))
        .action(Action::new("light").sets("lit", true))
        .action(Action::new("roast").requires(fact("lit").is(true)).sets("fed", true))
        .goal(Goal::new("eat", fact("fed").is(true)))
        .build()?;
    let mut crowd = Crowd::new();
    let id = crowd.spawn(&cook, ());
    crowd.tick(Duration::ZERO, &mut ());
    #[cfg(feature = "serde")]
    crowd.restore(&crowd.save()?, &[cook], &mut ())?;
    Ok(crowd.agent(id)?.plan().len())
}

#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "the export needs a fixed name, and nothing else in the module has it")]
mod module {
    #[global_allocator]
    static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        core::arch::wasm32::unreachable()
    }

    #[unsafe(no_mangle)]
    extern "C" fn plan_steps() -> usize {
        super::plan_steps().unwrap_or(0)
    }
}
