// HBase's KeyValue: the form that a cell has in HFiles and in RPC cell blocks.
//
//   KeyValue: i32 key length, i32 value length, key, value, and optionally u16 length, tags
//   key:      i16 row length, row, i8 family length, family, qualifier, i64 timestamp, u8 type
//   tag:      u16 length of the rest, u8 type, payload

#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "hivebase/cell.h"

namespace hivebase::engine {

inline constexpr size_t kTimestampAndTypeSize = 9;
inline constexpr size_t kTtlTagSize = 11;

// Fails with IllegalArgumentException if the row or family is too long for its length field.
absl::Status CheckKeyLengths(const CellView& cell);

// The cell must pass CheckKeyLengths.
void AppendKey(const CellView& cell, std::string& out);
// Without tags.
void AppendKeyValue(const CellView& cell, std::string& out);
// A cell block is KeyValues without tags, each after its i32 length.
size_t CellBlockSize(std::span<const CellView> cells);
// Fills that many bytes at `out`.
void WriteCellBlock(std::span<const CellView> cells, char* out);
// Appends the tags with their length. The only tag that a cell can have here is its TTL.
void AppendTags(const CellView& cell, std::string& out);

// These check every length, and fail with InvalidArgument. The cell borrows from the input.
//
// Sets all of `cell` but its value and TTL.
absl::Status ParseKey(absl::string_view key, CellView& cell);
// Sets the TTL of `cell` from `tags`, given without their length. Refuses by name a tag that hides
// or redirects the cell: visibility labels and MOB references.
absl::Status ParseTags(absl::string_view tags, CellView& cell);
// `bytes` is exactly one KeyValue, with or without tags.
absl::Status ParseKeyValue(absl::string_view bytes, CellView& cell);

// Returns "row/family:qualifier/timestamp/type", as in HBase's messages.
std::string DescribeKey(const CellView& cell);

}  // namespace hivebase::engine
