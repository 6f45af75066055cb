// The JSON report as a tree, which the page adds to.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "compiler/bench/reports.h"

namespace cw::bench {

using Json = nlohmann::ordered_json;

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

// It has everything but `frames.each`, which is large for a long run.
Json json_without_each_frame(const Report& report);

std::string text_of(const Json& json, int indent);

}  // namespace cw::bench
