#ifdef __APPLE__

#include "runtime/host/desktop/window/cocoa/objective_c.h"

#include <dlfcn.h>

#include <map>
#include <string_view>

#include "runtime/host/common/fault.h"

namespace cw::host::cocoa {

void load_framework(const std::string& name) {
  const std::string path = "/System/Library/Frameworks/" + name + ".framework/" + name;
  if (dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr) throw Fault("cannot load " + path);
}

// A search goes through hundreds of libraries, so each is made once on each thread.
void* symbol(const char* name) {
  thread_local std::map<std::string_view, void*> found;
  void*& address = found[name];
  if (address == nullptr) address = dlsym(RTLD_DEFAULT, name);
  if (address == nullptr) throw Fault(std::string("this version of macOS lacks ") + name);
  return address;
}

Object string_object(const char* utf8) {
  Object string = send(class_named("NSString"), "stringWithUTF8String:", utf8);
  // AppKit takes no null, which is what text that is not UTF-8 gives.
  return string != nullptr ? string : send(class_named("NSString"), "string");
}

const char* text_of(Object string) {
  const char* const text = send<const char*>(string, "UTF8String");
  return text == nullptr ? "" : text;
}

}  // namespace cw::host::cocoa

#endif
