// To be included before Highway.
#pragma once

// Vectors whose size is known only at run time cannot be members, so Arm uses NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
