// Noise is a random walk: each sample adds a step, and the result is clamped between two "walls".
//
// Each step depends on the one before. To vectorise that, the samples are cut into one run for each
// lane, and all the runs are walked at once. Their starts can be found first, because a run of
// clamped steps acts like a single one: it adds their sum, and clamps to the two places where the
// run would take a walk that started at each wall.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/machine/audio/sound_data.h"
#include "runtime/machine/audio/waveforms.h"

namespace cw::machine::audio {

template <size_t kSize>
struct NoiseWalk {
  static constexpr size_t kRun = kSize / kLanes;
  static constexpr size_t kHeard = std::min<size_t>(kSize, kTickSamples + 1);
  // A sample is the walk's position before clamping, shifted right by this.
  static constexpr int32_t kDroppedBits = 6;

  // The two parts of step i of every run. Each step has a kick, of at most kSquarePeak, and every
  // second step also has a stride.
  std::array<Signed, kRun> kicks;
  std::array<Signed, kRun / 2> strides;

  // Fills the samples that are heard, and returns where they leave the walk.
  [[gnu::always_inline]] int32_t walk_from(int32_t start, std::array<int16_t, kSize>& out) const {
    if constexpr (kLanes == 1) {
      return walk_serially(start, out);
    } else {
      return walk_in_lanes(starts_of_runs(start), out);
    }
  }

  int32_t walk_serially(int32_t walk, std::array<int16_t, kSize>& out) const {
    const auto move = [&](int32_t distance) {
      const int32_t reached = walk + distance;
      walk = std::clamp<int32_t>(reached, -kSquarePeak, kSquarePeak);
      return static_cast<int16_t>(reached >> kDroppedBits);
    };
    for (size_t i = 0; i < kHeard; i += 2) {
      const size_t lane = kLanes == 1 ? 0 : i / kRun;
      const size_t step = i - lane * kRun;
      out[i] = move(kicks[step][lane] + strides[step / 2][lane]);
      out[i + 1] = move(kicks[step + 1][lane]);
    }
    return walk;
  }

 private:
  static Signed within(Signed lanes, int16_t limit) {
    const Signed high = Signed{} + limit;
    lanes = lanes < high ? lanes : high;
    return lanes > -high ? lanes : -high;
  }

  // A stride, clamped so that sums cannot overflow. A longer one would end at the same wall.
  Signed short_stride(size_t step) const { return within(strides[step / 2], 3 * kSquarePeak); }

  [[gnu::always_inline]] Signed starts_of_runs(int32_t start) const {
    Signed lowest = Signed{} - kSquarePeak;
    Signed highest = Signed{} + kSquarePeak;
    // This wraps only in a run whose end does not depend on its start, so that is harmless.
    Unsigned sum = {};
    const auto move = [&](Signed distance) {
      lowest = within(lowest + distance, kSquarePeak);
      highest = within(highest + distance, kSquarePeak);
      sum += as_unsigned(distance);
    };
    for (size_t step = 0; step < kRun; step += 2) {
      move(kicks[step] + short_stride(step));
      move(kicks[step + 1]);
    }
    Signed starts = {};
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < kLanes; ++lane) {
      starts[lane] = static_cast<int16_t>(start);
      start =
          std::clamp<int32_t>(start + static_cast<int16_t>(sum[lane]), lowest[lane], highest[lane]);
    }
    return starts;
  }

  template <typename Vector>
  [[gnu::always_inline]] int32_t walk_in_lanes(Vector walk, std::array<int16_t, kSize>& out) const {
    constexpr size_t kLast = kHeard - 1;
    static_assert(kRun % kLanes == 0 && kHeard % kLanes == 0, "the walk is taken in squares");
    int32_t end = 0;
    for (size_t first = 0; first < kRun; first += kLanes) {
      std::array<Vector, kLanes> square;
#pragma GCC unroll 4
      for (size_t i = 0; i < kLanes; i += 2) {
        const Signed kicked = walk + kicks[first + i];
        const Signed stride = strides[(first + i) / 2];
        // Half of their sum, which itself needs 17 bits.
        square[i] = ((kicked & stride) + ((kicked ^ stride) >> 1)) >> (kDroppedBits - 1);
        const Signed reached =
            within(kicked + short_stride(first + i), kSquarePeak) + kicks[first + i + 1];
        square[i + 1] = reached >> kDroppedBits;
        walk = within(reached, kSquarePeak);
      }
      if (first + kLanes - 1 == kLast % kRun) end = walk[kLast / kRun];
      square = transposed(square);
#pragma GCC unroll 8
      for (size_t lane = 0; lane < kLanes; ++lane) {
        store(&out[lane * kRun + first], square[lane]);
      }
    }
    return end;
  }
};

}  // namespace cw::machine::audio
