#include "runtime/lua/joining.h"

#include <algorithm>
#include <cstring>

#include "runtime/lua/memo.h"
#include "runtime/lua/numerals.h"

namespace cw::lua {
namespace {

constexpr uint64_t kLongestString = INT32_MAX;
constexpr size_t kLongestByWords = 64;

[[gnu::always_inline]] inline TextStart start_of(Value text) {
  return text.is_string() ? text.string()->start() : Numeral::start_of(text.number());
}

TextStart start_of(Args texts) {
  TextStart joined;
  for (const Value text : texts) {
    joined.append(start_of(text));
  }
  return joined;
}

size_t charge_for(uint64_t size) {
  if (size > kLongestString) raise_out_of_memory();
  charge_system(static_cast<int64_t>(size / kJoinedBytesPerCycle));
  return static_cast<size_t>(size);
}

[[gnu::noinline]] void copy_numeral(char* to, Fixed number) {
  std::ranges::copy(Numeral(number).text(), to);
}

// For a text that is not empty. It copies whole words, so zeros may be written past the end.
[[gnu::always_inline]] inline char* copy_text(char* to, Value text, TextStart start) {
  const auto size = static_cast<size_t>(start.size);
  if (start.fits_in_word()) [[likely]] {
    store_word(to, start.word);
    return to + size;
  }
  if (!text.is_string()) {
    copy_numeral(to, text.number());
  } else if (const std::string_view from = text.string()->text(); size > kLongestByWords) {
    std::memcpy(to, from.data(), from.size());
  } else {
    CW_SHORT_LOOP
    for (size_t at = 0; at < size; at += kWordSize) {
      store_word(to + at, word_at(from, at));
    }
  }
  return to + size;
}

[[gnu::always_inline]] inline char* copy_text(char* to, Value text) {
  const TextStart start = start_of(text);
  return start.size == 0 ? to : copy_text(to, text, start);
}

void copy_texts(char* end, Args texts) {
  for (const Value text : texts) {
    end = copy_text(end, text);
  }
}

[[gnu::noinline]] String* join_long_texts(Args operands, size_t size) {
  String* joined = String::reserve(size);
  copy_texts(joined->bytes(), operands);
  return joined->intern();
}

[[gnu::always_inline]] inline String* join_afresh(Args operands, TextStart start) {
  const size_t size = charge_for(start.size);
  return start.fits_in_word() ? String::from_word(start) : join_long_texts(operands, size);
}

// A few short parts that include a number are usually a key or a label, which will recur.
bool is_worth_remembering(Args operands) {
  constexpr size_t kLongestPart = 16;
  if (!kHasMemo || operands.size() > Memo::Operands().size()) return false;
  return std::ranges::all_of(operands, [](Value text) {
    return text.is_number() ||
           (!text.string()->is_draft() && text.string()->size() <= kLongestPart);
  });
}

[[gnu::noinline]] String* join_with_numbers(Args operands) {
  if (!std::ranges::all_of(operands, is_text)) return nullptr;
  const auto join = [&] { return join_afresh(operands, start_of(operands)); };
  if (!is_worth_remembering(operands)) return join();
  const Memo::Operands key = {operands[0], operands[1], operands[2]};
  String* const known = recall_joined(key);
  return known != nullptr ? known : remembered(key, join).string();
}

// False, with the draft as it was, if one of them is no text or there is too little room.
bool append_in_place(String* draft, Args operands) {
  char* const start = draft->bytes() + draft->size();
  char* const limit = draft->bytes() + draft->capacity();
  char* end = start;
  for (const Value text : operands) {
    TextStart piece = {0, UINT64_MAX};
    if (text.is_string()) [[likely]] {
      piece = text.string()->start();
    } else if (text.is_number()) {
      piece = Numeral::start_of(text.number());
    }
    if (piece.size > static_cast<size_t>(limit - end)) [[unlikely]] {
      std::fill(start, end, 0);
      return false;
    }
    if (piece.size != 0) end = copy_text(end, text, piece);
  }
  draft->grow(static_cast<size_t>(end - start));
  return true;
}

// The string itself if it is a draft, or else a draft copy if it is short, or else null.
String* cheap_draft_of(String* string) {
  if (string->is_draft()) return string;
  if (string->size() > kLongestByWords) return nullptr;
  String* const draft = String::reserve(string->size(), kLeastSpare);
  copy_text(draft->bytes(), string);
  return draft;
}

[[gnu::noinline]] String* join_into_new_draft(Args operands) {
  if (!std::ranges::all_of(operands, is_text)) return nullptr;
  const size_t size = charge_for(start_of(operands).size);
  if (size == 0) return String::from_word({});
  // A string that grows for a second time in a row is likely to grow again.
  const bool extends_draft = operands[0].is_string() && operands[0].string()->is_draft();
  const uint64_t spare = kLeastSpare + (extends_draft ? size / 2 : 0);
  String* draft = String::reserve(size, std::min(spare, kLongestString - size));
  copy_texts(draft->bytes(), operands);
  return draft;
}

}  // namespace

String* join_texts(Args operands) {
  TextStart start;
  for (const Value operand : operands) {
    if (!operand.is_string()) return join_with_numbers(operands);
    start.append(operand.string()->start());
  }
  return join_afresh(operands, start);
}

String* extend_draft(Args operands) {
  String* const draft = operands[0].is_string() ? cheap_draft_of(operands[0].string()) : nullptr;
  if (draft == nullptr || !append_in_place(draft, operands.from(1)) || draft->size() == 0)
    return join_into_new_draft(operands);
  charge_for(draft->size());
  return draft;
}

}  // namespace cw::lua
