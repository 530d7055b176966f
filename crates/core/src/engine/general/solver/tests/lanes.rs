//! Each kind of lanes against plain arithmetic.

use crate::engine::general::solver::lanes::{ForLanes, Lanes, Narrow, Wide};
use crate::model::bits;

struct Check;

impl ForLanes for Check {
    type Made = ();

    fn make<V: Lanes>() {
        let all = u32::MAX >> (32 - V::BITS);
        let masks = (0..2_000_u32).map(|step| step.wrapping_mul(0x9e37_79b9) >> (step % 20) & all);
        for (lane, mask) in (0..V::COUNT).cycle().zip(masks.chain([all])) {
            let mut vector = V::zero();
            vector.set(lane, mask);
            assert_eq!(vector.count().get(lane), mask.count_ones());
            assert_eq!(
                vector.digit_sum().get(lane),
                bits(mask).map(|bit| bit as u32 + 1).sum::<u32>()
            );
            assert_eq!(vector.mirrored().get(lane), mask.reverse_bits() >> (32 - V::BITS));
            assert_eq!((!vector.is_zero()).to_bits(), u32::from(mask != 0) << lane);
            assert_eq!(V::zero().exceeds(vector).get(lane) != 0, mask > all / 2);
        }
        for power in 0..V::BITS {
            assert_eq!(V::splat(power).power_of_two().get(1), 1 << power);
        }
    }
}

#[test]
fn every_kind_of_lanes_computes_the_same() {
    Check::make::<Narrow>();
    Check::make::<Wide>();
    #[cfg(target_arch = "x86_64")]
    crate::engine::general::solver::lanes::with_avx2::<Check>();
}
