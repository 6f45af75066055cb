#include "compiler/cart/compression.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/cart/pxa.h"

namespace cw::cart {
namespace {

// The console rates a literal or a copy by its "worth": the characters that it would give for this
// many bits, rounded down.
constexpr size_t kWorthScale = 256;

class BitWriter {
 public:
  void write(size_t value, int width) {
    for (int i = 0; i < width; ++i) {
      bits_.push_back((value >> i & 1) != 0);
    }
  }

  size_t size() const { return bits_.size(); }
  void cut_to(size_t size) { bits_.resize(size); }

  std::string bytes() const {
    std::string bytes((bits_.size() + 7) / 8, '\0');
    for (size_t i = 0; i < bits_.size(); ++i) {
      if (bits_[i]) bytes[i / 8] = static_cast<char>(bytes[i / 8] | 1 << i % 8);
    }
    return bytes;
  }

 private:
  std::vector<bool> bits_;
};

struct Copy {
  size_t distance = 0;
  size_t count = 0;
  size_t worth = 0;
};

class CopyFinder {
 public:
  explicit CopyFinder(std::string_view code) : code_(code) {
    for (size_t place = 0; place + pxa::kShortestCopy <= code.size(); ++place) {
      places_[code.substr(place, pxa::kShortestCopy)].push_back(place);
    }
  }

  // The copy of the highest worth, and the most distant if there is a tie. Its worth is zero if
  // there is none.
  Copy best_at(size_t position) const {
    Copy best;
    const std::string_view wanted = code_.substr(position);
    for (const size_t place : candidates(position)) {
      const size_t distance = position - place;
      const size_t bits = estimated_bits(distance);
      // Most candidates are ruled out by the last character that they would need in order to win.
      const size_t count_to_win = ((best.worth + 1) * bits + kWorthScale - 1) / kWorthScale;
      if (count_to_win > wanted.size()) continue;
      if (code_[place + count_to_win - 1] != wanted[count_to_win - 1]) continue;

      const size_t count = std::ranges::mismatch(wanted, code_.substr(place)).in1 - wanted.begin();
      if (count >= count_to_win) best = {distance, count, count * kWorthScale / bits};
    }
    return best;
  }

 private:
  // The console's estimate is a little off: it assumes that every count is short, and that the last
  // distance of each width needs the next width.
  static size_t estimated_bits(size_t distance) {
    if (distance < 1 << pxa::kNearBits) return 2 + pxa::kNearBits + pxa::kCountBits;
    const int width = distance < 1 << pxa::kMiddleBits ? pxa::kMiddleBits : pxa::kFarBits;
    return 3 + width + pxa::kCountBits;
  }

  std::span<const size_t> candidates(size_t position) const {
    constexpr size_t kFarthest = (1 << pxa::kFarBits) - 1;
    const auto found = places_.find(code_.substr(position, pxa::kShortestCopy));
    if (found == places_.end()) return {};
    const std::vector<size_t>& places = found->second;
    return {std::ranges::lower_bound(places, position - std::min(position, kFarthest)),
            std::ranges::lower_bound(places, position)};
  }

  std::string_view code_;
  // Where each run of kShortestCopy characters stands, ascending.
  std::unordered_map<std::string_view, std::vector<size_t>> places_;
};

class Compressor {
 public:
  explicit Compressor(std::string_view code) : code_(code), copies_(code) {
    std::iota(recent_.begin(), recent_.end(), 0);
    stretch_.recent = recent_;
  }

  std::string run() && {
    while (position_ < code_.size()) {
      const Copy copy = copies_.best_at(position_);
      if (copy.worth > literal_worth() && !is_better_to_wait(copy)) {
        write_copy(copy);
      } else {
        write_literal();
      }
      if (stretch_bytes() >= kStretchBytes || position_ == code_.size()) end_stretch();
    }
    return out_.bytes();
  }

 private:
  // The output is reviewed a stretch at a time, and one that has grown is stored raw instead.
  static constexpr size_t kStretchBytes = 32;

  struct Stretch {
    size_t position = 0;
    size_t first_bit = 0;
    pxa::RecentBytes recent = {};
    bool follows_raw_block = false;
  };

  // Where a literal's index falls: each band is twice as large as the one before.
  struct Band {
    int number = 0;
    size_t first_index = 0;

    int width() const { return pxa::kNarrowestIndexBits + number; }
  };

  static Band band_of(size_t index) {
    Band band;
    while (index >= band.first_index + (size_t{1} << band.width())) {
      band.first_index += size_t{1} << band.width();
      ++band.number;
    }
    return band;
  }

  size_t literal_index() const {
    return std::ranges::find(recent_, static_cast<uint8_t>(code_[position_])) - recent_.begin();
  }

  size_t literal_worth() const {
    const Band band = band_of(literal_index());
    return kWorthScale / (2 + band.number + band.width());
  }

  // A poor copy gives way to one that starts a character or two later and is a fifth better.
  bool is_better_to_wait(const Copy& copy) const {
    if (copy.worth >= kWorthScale / 2) return false;
    const size_t to_beat = copy.worth * 6 / 5;
    return copies_.best_at(position_ + 1).worth > to_beat ||
           copies_.best_at(position_ + 2).worth > to_beat;
  }

  void write_literal() {
    const size_t index = literal_index();
    const Band band = band_of(index);
    out_.write(1, 1);
    out_.write(SIZE_MAX, band.number);
    out_.write(0, 1);
    out_.write(index - band.first_index, band.width());
    std::rotate(recent_.begin(), recent_.begin() + index, recent_.begin() + index + 1);
    ++position_;
  }

  void write_distance(size_t distance, int width) {
    out_.write(0, 1);
    out_.write(width == pxa::kFarBits ? 0 : 1, 1);
    if (width != pxa::kFarBits) out_.write(width == pxa::kNearBits ? 1 : 0, 1);
    out_.write(distance - 1, width);
  }

  void write_copy(const Copy& copy) {
    int width = pxa::kFarBits;
    if (copy.distance <= 1 << pxa::kMiddleBits) width = pxa::kMiddleBits;
    if (copy.distance <= 1 << pxa::kNearBits) width = pxa::kNearBits;
    write_distance(copy.distance, width);

    size_t rest = copy.count - pxa::kShortestCopy;
    for (; rest >= pxa::kCountGoesOn; rest -= pxa::kCountGoesOn) {
      out_.write(pxa::kCountGoesOn, pxa::kCountBits);
    }
    out_.write(rest, pxa::kCountBits);
    position_ += copy.count;
  }

  size_t stretch_bytes() const { return out_.size() / 8 - stretch_.first_bit / 8; }

  void end_stretch() {
    constexpr size_t kRawBlockOverhead = 3;
    const std::string_view text = code_.substr(stretch_.position, position_ - stretch_.position);
    const size_t raw_bytes = text.size() + (stretch_.follows_raw_block ? 0 : kRawBlockOverhead);
    const bool has_grown = stretch_bytes() > raw_bytes;
    if (has_grown) rewrite_stretch_raw(text);
    stretch_ = {position_, out_.size(), recent_, has_grown};
  }

  void rewrite_stretch_raw(std::string_view text) {
    recent_ = stretch_.recent;
    if (stretch_.follows_raw_block) {
      out_.cut_to(stretch_.first_bit - 8);  // Dropping its closing zero extends that block.
    } else {
      out_.cut_to(stretch_.first_bit);
      write_distance(1, pxa::kMiddleBits);
    }
    for (const char character : text) {
      out_.write(static_cast<uint8_t>(character), 8);
    }
    out_.write(0, 8);
  }

  std::string_view code_;
  CopyFinder copies_;
  size_t position_ = 0;
  pxa::RecentBytes recent_ = {};
  Stretch stretch_;
  BitWriter out_;
};

std::string two_bytes(size_t number) {
  return {static_cast<char>(number >> 8), static_cast<char>(number)};
}

}  // namespace

std::string compress_code(std::string_view code) {
  const std::string items = Compressor(code).run();
  const std::string start = std::string(pxa::kSignature) + two_bytes(code.size());
  return start + two_bytes(start.size() + 2 + items.size()) + items;
}

}  // namespace cw::cart
