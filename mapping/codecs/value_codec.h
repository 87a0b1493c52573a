// One type in one storage: the bytes of a cell, a row key, a qualifier or a field of a text file.

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "hivebase/column.h"
#include "mapping/codecs/batch_builder.h"
#include "mapping/codecs/plain_numbers.h"
#include "mapping/codecs/scalar_binary.h"
#include "mapping/codecs/text_format.h"

namespace hivebase::hive {

// The bytes of each row of a column. They borrow from `buffer` or from the column.
struct EncodedColumn {
  std::vector<absl::string_view> values;  // Unspecified for a NULL.
  std::string buffer;
};

// Immutable, so that threads can share one.
class ValueCodec {
 public:
  // Only a primitive type other than STRING may be `binary`.
  ValueCodec(Type type, bool binary, std::shared_ptr<const TextFormat> format,
             size_t level = TextFormat::kColumnLevel);

  const Type& type() const { return type_; }
  bool binary() const { return binary_; }
  const TextFormat& format() const { return *format_; }
  // If not, nothing may be encoded or decoded.
  bool supported() const { return !binary_ || HasBinaryStorage(type_.kind()); }

  // Sets `lost` if the bytes held something that the value does not: they did not parse, or were
  // too long for the type.
  Value Decode(absl::string_view bytes, bool& lost) const;
  // The same, where the NULL text means nothing special.
  Value DecodeLiterally(absl::string_view bytes, bool& lost) const;

  // Appends the value to `out`, and returns false where Decode sets `lost`.
  [[gnu::always_inline]] bool DecodeInto(absl::string_view bytes, ColumnBuilder& out) const {
    return TryShortcut(bytes, out) || DecodeSlowly(bytes, out);
  }
  // Its halves. The first appends nothing if it returns false.
  bool TryShortcut(absl::string_view bytes, ColumnBuilder& out) const;
  bool DecodeSlowly(absl::string_view bytes, ColumnBuilder& out) const;

  // `value` is not NULL.
  void Encode(const Value& value, std::string& out) const;
  // Encodes `count` rows from `first`, reusing the memory of `out`.
  void Encode(const Column& column, size_t first, size_t count, EncodedColumn& out) const;

 private:
  enum class Shortcut : uint8_t {
    kNone,
    kBytes,
    kShortAscii,
    kTextInteger,
    kTextDouble,
    kBinaryInt,
    kBinaryBigInt,
    kBinaryDouble,
  };

  Shortcut ChooseShortcut() const;
  bool TryShortAscii(absl::string_view bytes, ColumnBuilder& out) const;
  bool IsVerbatim() const;

  Shortcut shortcut_;
  bool binary_;
  int64_t max_integer_;
  std::shared_ptr<const TextFormat> format_;
  Type type_;
  size_t level_;
};

[[gnu::always_inline]] inline bool ValueCodec::TryShortcut(absl::string_view bytes,
                                                           ColumnBuilder& out) const {
  // The commonest is spared the jump.
  if (shortcut_ == Shortcut::kTextInteger) [[likely]] {
    int64_t number = 0;
    if (!ParsePlainInteger(bytes, number)) return false;
    if (number > max_integer_ || number < ~max_integer_) return false;
    out.AppendInt64(number);
    return true;
  }
  switch (shortcut_) {
    case Shortcut::kTextDouble: {
      double number = 0;
      if (!ParsePlainDouble(bytes, number)) return false;
      out.AppendDouble(number);
      return true;
    }
    case Shortcut::kBinaryInt:
      if (bytes.size() != 4) return false;
      out.AppendInt64(LoadBigEndian<4>(bytes.data()));
      return true;
    case Shortcut::kBinaryBigInt:
      if (bytes.size() != 8) return false;
      out.AppendInt64(LoadBigEndian<8>(bytes.data()));
      return true;
    case Shortcut::kBinaryDouble:
      if (bytes.size() != 8) return false;
      out.AppendDouble(std::bit_cast<double>(LoadBigEndian<8>(bytes.data())));
      return true;
    case Shortcut::kBytes:
      if (bytes == format_->null_text) return false;
      out.AppendString(bytes);
      return true;
    case Shortcut::kShortAscii:
      return TryShortAscii(bytes, out);
    case Shortcut::kTextInteger:
    case Shortcut::kNone:
      break;
  }
  return false;
}

}  // namespace hivebase::hive
