// Calls into Apple's frameworks. The caller states each function's types, as their headers would.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

namespace cw::host::cocoa {

using Object = void*;
using Bool = signed char;
inline constexpr Bool kNo = 0;
inline constexpr Bool kYes = 1;

struct Point {
  double x, y;
};

struct Size {
  double width, height;
};

struct Rect {
  Point origin;
  Size size;
};

// Both throw Fault.
void load_framework(const std::string& name);
void* symbol(const char* name);

template <typename Result = void*, typename... Arguments>
Result call(const char* function, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(symbol(function))(arguments...);
}

template <typename Result>
constexpr const char* sender_for() {
#ifdef __x86_64__
  // On Intel, a result that is too large for two registers has a function of its own.
  if (std::is_same_v<Result, Rect>) return "objc_msgSend_stret";
#endif
  return "objc_msgSend";
}

inline void* selector(const char* name) { return call("sel_registerName", name); }

// As in Objective-C, a message to null does nothing, and gives zero for an object or a number.
template <typename Result = Object, typename... Arguments>
Result send(Object receiver, const char* method, Arguments... arguments) {
  return call<Result>(sender_for<Result>(), receiver, selector(method), arguments...);
}

inline Object class_named(const char* name) { return call("objc_getClass", name); }

// One of a framework's constants, such as NSDefaultRunLoopMode.
inline Object constant(const char* name) { return *static_cast<Object*>(symbol(name)); }

// These last until the next events are read.
Object string_object(const char* utf8);
const char* text_of(Object string);

}  // namespace cw::host::cocoa
