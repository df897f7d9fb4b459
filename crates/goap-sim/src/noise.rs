//! Noise that is the same on every platform and thread count.
//!
//! A draw is a hash of the seed, the sensor, the draw's number and the agent, so no agent keeps a generator.

use std::f64::consts::TAU;

use goap_core::split_mix;
use goap_schema::scenario::Noise;

/// From 0 up to but not including 1.
#[inline]
fn unit(bits: u64) -> f64 {
    (bits >> 11) as i64 as f64 / (1_u64 << 53) as f64
}

/// One sensor's n-th draw, for all agents.
#[derive(Clone, Copy)]
pub(crate) struct Draw {
    noise: Noise,
    key: u64,
}

impl Draw {
    pub(crate) fn new(noise: Noise, seed: u64, sensor: usize, number: u64) -> Self {
        Self { noise, key: split_mix(split_mix(split_mix(seed, 0), sensor as u64), number) }
    }

    #[inline]
    pub(crate) fn amount(self, agent: u32) -> f64 {
        let bits = split_mix(self.key, agent.into());
        match self.noise {
            Noise::Uniform(half_width) => half_width * (2.0 * unit(bits) - 1.0),
            Noise::Gaussian(sigma) => {
                // Box and Muller's transform. The logarithm's argument is never 0.
                let radius = libm::sqrt(-2.0 * libm::log(1.0 - unit(bits)));
                sigma * (radius * libm::cos(TAU * unit(split_mix(bits, 0))))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAWS: u32 = 20_000;

    fn over_time(noise: Noise, seed: u64, sensor: usize, agent: u32) -> Vec<f64> {
        (0..DRAWS).map(|number| Draw::new(noise, seed, sensor, number.into()).amount(agent)).collect()
    }

    fn mean(values: impl Iterator<Item = f64>) -> f64 {
        values.sum::<f64>() / f64::from(DRAWS)
    }

    #[test]
    fn the_generator_is_split_mix_64() {
        assert_eq!([0, 1].map(|position| split_mix(0, position)), [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn uniform_noise_fills_its_width() {
        let values = over_time(Noise::Uniform(3.0), 1, 0, 0);
        assert!(values.iter().all(|value| value.abs() <= 3.0));
        assert!(mean(values.iter().copied()).abs() < 0.05);
        assert!((mean(values.iter().map(|value| value * value)) - 3.0).abs() < 0.1);
    }

    #[test]
    fn gaussian_noise_has_its_sigma_and_its_tails() {
        let values = over_time(Noise::Gaussian(2.0), 1, 0, 0);
        assert!(mean(values.iter().copied()).abs() < 0.05);
        assert!((mean(values.iter().map(|value| value * value)) - 4.0).abs() < 0.15);
        assert!((mean(values.iter().map(|value| f64::from(value.abs() > 4.0))) - 0.0455).abs() < 0.006);
    }

    #[test]
    fn neighbouring_seeds_sensors_and_agents_are_uncorrelated() {
        let noise = Noise::Gaussian(1.0);
        let base = over_time(noise, 1, 0, 0);
        for other in [over_time(noise, 2, 0, 0), over_time(noise, 1, 1, 0), over_time(noise, 1, 0, 1)] {
            assert!(mean(base.iter().zip(&other).map(|(a, b)| a * b)).abs() < 0.03);
        }
    }
}
