#include "runtime/lua/joining.h"

#include <algorithm>
#include <cstring>

#include "runtime/lua/memo.h"
#include "runtime/lua/numerals.h"

namespace cw::lua {
namespace {

constexpr uint64_t kLongestString = INT32_MAX;
// With the header and the padding, an empty draft then fills a cell of 48 bytes.
constexpr size_t kLeastSpare = 29;
constexpr size_t kLongestByWords = 64;

size_t size_of(Value text) {
  return text.is_string() ? text.string()->size() : Numeral::size_of(text.number());
}

uint64_t size_of(Args texts) {
  uint64_t size = 0;
  for (const Value text : texts) {
    size += size_of(text);
  }
  return size;
}

size_t charge_for(uint64_t size) {
  if (size > kLongestString) raise_out_of_memory();
  charge_system(static_cast<int64_t>(size / kJoinedBytesPerCycle));
  return static_cast<size_t>(size);
}

// Copies whole words. Strings are padded with zeros, so only zeros are written past the end.
[[gnu::always_inline]] inline char* copy_string(char* end, std::string_view text) {
  constexpr size_t kWord = sizeof(uint64_t);
  if (text.size() > kLongestByWords) return std::ranges::copy(text, end).out;
  // Most texts take one turn, so it would not pay to unroll or vectorise this.
#ifdef __clang__
#pragma clang loop unroll(disable) vectorize(disable)
#endif
  for (size_t at = 0; at < text.size(); at += kWord) {
    std::memcpy(end + at, text.data() + at, kWord);
  }
  return end + text.size();
}

[[gnu::always_inline]] inline char* copy_text(char* end, Value text) {
  return text.is_string() ? copy_string(end, text.string()->text())
                          : std::ranges::copy(Numeral(text.number()).text(), end).out;
}

void copy_texts(char* end, Args texts) {
  for (const Value text : texts) {
    end = copy_text(end, text);
  }
}

Value join_afresh(Args operands, size_t size) {
  String* joined = String::reserve(size);
  copy_texts(joined->bytes(), operands);
  return joined->intern();
}

// A few short parts that include a number are usually a key or a label, which will recur.
bool is_worth_remembering(Args operands) {
  constexpr size_t kLongestPart = 16;
  if (!kHasMemo || operands.size() > Memo::Operands().size()) return false;
  const auto is_short_and_settled = [](Value text) {
    return text.is_number() ||
           (!text.string()->is_draft() && text.string()->size() <= kLongestPart);
  };
  return std::ranges::all_of(operands, is_short_and_settled) &&
         std::any_of(operands.begin(), operands.end(), [](Value text) { return text.is_number(); });
}

// False, with the draft as it was, if one of them is no text or there is too little room.
bool append_in_place(String* draft, Args operands) {
  char* const start = draft->bytes() + draft->size();
  char* const limit = draft->bytes() + draft->capacity();
  char* end = start;
  for (const Value text : operands) {
    if (!is_text(text) || size_of(text) > static_cast<size_t>(limit - end)) {
      std::fill(start, end, 0);
      return false;
    }
    end = copy_text(end, text);
  }
  draft->grow(static_cast<size_t>(end - start));
  return true;
}

// The string itself if it is a draft, or else a draft copy if it is short, or else null.
String* cheap_draft_of(String* string) {
  if (string->is_draft()) return string;
  if (string->size() > kLongestByWords) return nullptr;
  String* const draft = String::reserve(string->size(), kLeastSpare);
  copy_string(draft->bytes(), string->text());
  return draft;
}

[[gnu::noinline]] String* join_into_new_draft(Args operands) {
  if (!std::ranges::all_of(operands, is_text)) return nullptr;
  const size_t size = charge_for(size_of(operands));
  if (size == 0) return join_afresh(operands, size).string();
  // A string that grows for a second time in a row is likely to grow again.
  const bool extends_draft = operands[0].is_string() && operands[0].string()->is_draft();
  const uint64_t spare = kLeastSpare + (extends_draft ? size / 2 : 0);
  String* draft = String::reserve(size, std::min(spare, kLongestString - size));
  copy_texts(draft->bytes(), operands);
  return draft;
}

}  // namespace

String* join_texts(Args operands) {
  if (!is_worth_remembering(operands))
    return join_afresh(operands, charge_for(size_of(operands))).string();
  const Value joined = remembered({operands[0], operands[1], operands[2]}, [&] {
    return join_afresh(operands, static_cast<size_t>(size_of(operands)));
  });
  charge_for(joined.string()->size());
  return joined.string();
}

String* extend_draft(Args operands) {
  String* const draft = operands[0].is_string() ? cheap_draft_of(operands[0].string()) : nullptr;
  if (draft == nullptr || !append_in_place(draft, operands.from(1)) || draft->size() == 0)
    return join_into_new_draft(operands);
  charge_for(draft->size());
  return draft;
}

}  // namespace cw::lua
