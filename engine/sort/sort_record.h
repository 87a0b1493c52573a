#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "engine/sort/external_sorter.h"

namespace hivebase::engine {

using SortEntry = ExternalSorter::Entry;

// A record, in memory and in a spill, is this header, the key and the value.
struct RecordHeader {
  static RecordHeader At(const char* record) {
    RecordHeader header{};
    std::memcpy(&header, record, sizeof header);
    return header;
  }

  size_t record_size() const { return sizeof(RecordHeader) + key_size + value_size; }

  uint32_t key_size;
  uint32_t value_size;
};

inline SortEntry EntryAt(const char* record) {
  const RecordHeader header = RecordHeader::At(record);
  const char* key = record + sizeof header;
  return {{key, header.key_size}, {key + header.key_size, header.value_size}};
}

inline void AppendRecord(const SortEntry& entry, std::string& out) {
  const RecordHeader header{static_cast<uint32_t>(entry.key.size()),
                            static_cast<uint32_t>(entry.value.size())};
  out.append(reinterpret_cast<const char*>(&header), sizeof header)
      .append(entry.key.data(), entry.key.size())
      .append(entry.value.data(), entry.value.size());
}

}  // namespace hivebase::engine
