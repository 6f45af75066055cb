#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace cw::package {

// The licences of Cartwright's runtime and of `libraries`, by their names in licenses/.
std::string licence_notices(std::initializer_list<std::string_view> libraries);

}  // namespace cw::package
