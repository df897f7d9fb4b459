#![no_main]

goap_fuzz_targets::target!("scenario", json);
