// The two ways that compiling fails. what() is the text for standard error, in UTF-8 and without a
// final newline.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace cw::cart {

class Source;

// "game.p8:12:9: SEVERITY: MESSAGE", then the line, and a caret under the place.
std::string report_with_caret(const Source& source, uint32_t offset, std::string_view severity,
                              std::string_view message);

// The cart is at fault: a damaged file, a syntax error, a limit passed.
// what() is a complete report that starts with the file's name.
class CartError : public std::runtime_error {
 public:
  // "game.p8: error: MESSAGE"
  CartError(std::string_view file, std::string_view message);
  // "game.p8:12: error: MESSAGE"
  CartError(std::string_view file, uint32_t line, std::string_view message);
  // "game.p8:12:9: error: MESSAGE", then the line, and a caret under the place. Last comes
  // "hint: HINT", if there is one.
  CartError(const Source& source, uint32_t offset, std::string_view message,
            std::string_view hint = {});
};

// The call or the machine is at fault: a missing file or toolchain, an unwritable output.
// what() is a bare message, such as "cannot read game.p8: No such file or directory".
class CallError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cw::cart
