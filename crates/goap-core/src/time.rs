//! Time in whole microseconds.

use core::time::Duration;

/// Seconds from a file as the nearest whole number of microseconds. Negative numbers and NaN give zero.
pub fn seconds(seconds: f64) -> Duration {
    Duration::from_micros(libm::round(seconds * 1e6) as u64)
}
