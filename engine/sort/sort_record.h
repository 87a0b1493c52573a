#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/base/byte_buffer.h"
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

inline void AppendRecord(const SortEntry& entry, ByteBuffer& out) {
  const RecordHeader header{static_cast<uint32_t>(entry.key.size()),
                            static_cast<uint32_t>(entry.value.size())};
  char* const record = out.Extend(header.record_size());
  std::memcpy(record, &header, sizeof header);
  WriteBytes(WriteBytes(record + sizeof header, entry.key), entry.value);
}

}  // namespace hivebase::engine
