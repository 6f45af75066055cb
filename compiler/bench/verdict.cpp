#include "compiler/bench/verdict.h"

#include "compiler/bench/wording.h"

namespace cw::bench {

Verdict verdict_on(const Frames& frames) {
  if (!frames.cart_flips) return {"The cart never flips, so a frame ends when its cycles run out."};
  const bool has_start_up = frames.has(Frame::Kind::kStartUp);
  if (!frames.has(Frame::Kind::kFlipped)) {
    return {has_start_up ? "No flip follows the cart's start-up here, so these include it."
                         : "The cart no longer flips, so a frame ends when its cycles run out."};
  }
  const std::string start_up = has_start_up ? " Start-up, not counted here, took " +
                                                  percent(frames.all.front().cpu_percent()) + "."
                                            : "";
  if (frames.over_budget == 0) {
    return {"No frame would drop on the console." + start_up, Verdict::Tone::kGood};
  }
  return {counted(frames.over_budget, "frame") + " over budget: " +
              grouped(static_cast<double>(frames.dropped)) + " would drop." + start_up,
          Verdict::Tone::kBad};
}

}  // namespace cw::bench
