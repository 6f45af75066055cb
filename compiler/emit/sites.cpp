#include "compiler/emit/sites.h"

#include "compiler/emit/spelling.h"

namespace cw::emit {

void Sites::begin_function(std::optional<uint32_t> first_number) {
  in_function_.clear();
  next_ = first_number.value_or(next_);
}

uint32_t Sites::number(ir::SiteId site, size_t count) {
  if (site == 0) return 0;
  if (const auto known = in_function_.find(site); known != in_function_.end()) return known->second;
  const uint32_t inlined_at = number(program_.sites[site].inlined_at);
  for (auto taken = all_.lower_bound(next_); taken != all_.end() && taken->first < next_ + count;
       ++taken) {
    next_ = taken->first + 1;
  }
  const uint32_t first = next_;
  for (ir::SiteId each = site; each < site + count; ++each) {
    all_[next_++] = {each, inlined_at};
  }
  return in_function_[site] = first;
}

std::string Sites::definitions() const {
  using std::to_string;
  std::map<std::string, size_t> indices;
  std::vector<std::string> texts;
  const auto text = [&](const std::string& bytes) {
    const auto [entry, is_new] = indices.try_emplace(bytes, indices.size());
    if (is_new) texts.push_back("{" + string_literal(bytes) + ", " + to_string(bytes.size()) + "}");
    return to_string(entry->second);
  };
  text("");
  std::vector<std::string> sites;
  for (const auto& [site_number, numbered] : all_) {
    const ir::Site& site = program_.sites[numbered.site];
    const std::vector<std::string> members = {
        to_string(site_number),          to_string(site.line),
        text(program_.files[site.file]), text(program_.functions[site.function].name),
        text(site.operands[0]),          text(site.operands[1]),
        to_string(numbered.inlined_at)};
    sites.push_back("{" + comma_separated(members) + "}");
  }
  return array_definition("constexpr Text texts", texts) +
         array_definition("constexpr Site sites", sites);
}

}  // namespace cw::emit
