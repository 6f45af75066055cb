// The program's side of the files that records.h describes. These throw host::Fault.
#pragma once

#include <span>
#include <string>

#include "runtime/host/common/fault.h"
#include "runtime/host/files/output_file.h"
#include "runtime/host/profiler/records.h"

namespace cw::profiler {

inline RequestRecord read_request(const std::string& folder) {
  const std::string path = folder + "/" + RequestRecord::kFile;
  std::string bytes;
  if (!host::read_whole_file(path, bytes)) {
    throw host::Fault("cannot read " + host::describe_failure(path));
  }
  RequestRecord request;
  bytes.copy(reinterpret_cast<char*>(&request), sizeof request);
  return request;
}

inline void commit(host::OutputFile& file) {
  if (!file.commit()) throw host::Fault(file.failure());
}

template <typename Record>
void save(const std::string& folder, std::span<const Record> records) {
  host::OutputFile file(folder + "/" + Record::kFile);
  if (!records.empty()) file.write(records.data(), records.size_bytes());
  commit(file);
}

}  // namespace cw::profiler
