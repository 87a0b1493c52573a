#include "mapping/parser/token_cursor.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "engine/base/messages.h"
#include "engine/text/pasted_text.h"
#include "engine/text/utf8.h"
#include "mapping/parser/script.h"
#include "mapping/parser/spelling.h"
#include "mapping/types/strings.h"

namespace hivebase::hive::grammar {
namespace {

// Spellings from other dialects, and clauses out of place.
struct KnownMistake {
  absl::string_view phrase;
  absl::string_view advice;
};

constexpr absl::string_view kClauseOrder =
    "The clauses of CREATE TABLE come in this order: COMMENT, PARTITIONED BY, CLUSTERED BY, ROW "
    "FORMAT, either STORED AS or STORED BY (never both), LOCATION, TBLPROPERTIES";

constexpr KnownMistake kKnownMistakes[] = {
    {"ROW FORMAT", kClauseOrder},
    {"STORED AS", kClauseOrder},
    {"STORED BY", kClauseOrder},
    {"PARTITIONED BY", kClauseOrder},
    {"CLUSTERED BY", kClauseOrder},
    {"LOCATION", kClauseOrder},
    {"WITH SERDEPROPERTIES", "WITH SERDEPROPERTIES follows STORED BY or ROW FORMAT SERDE directly"},
    {"COLUMN", "Columns are added with ADD COLUMNS (...), and dropped with REPLACE COLUMNS (...)"},
    {"VALUES", "Outside INSERT, write TABLE(VALUES (1, 2)) AS t(a, b)"},
    {"LEFT (", "Hive has no left(); use substr()"},
    {"RIGHT (", "Hive has no right(); use substr()"},
    {"/ /", "A comment starts with --"},
};

std::string ListAlternatives(const std::vector<absl::string_view>& alternatives) {
  std::vector<std::string> shown;
  for (const absl::string_view text : alternatives) {
    std::string item =
        absl::ascii_isalpha(text[0]) ? std::string(text) : absl::StrCat("'", text, "'");
    if (std::ranges::find(shown, item) == shown.end()) shown.push_back(std::move(item));
  }
  if (shown.size() == 1) return shown[0];
  return absl::StrCat(absl::StrJoin(shown.begin(), shown.end() - 1, ", "), " or ", shown.back());
}

}  // namespace

TokenCursor::TokenCursor(absl::string_view text, std::vector<Token> tokens)
    : text_(text), tokens_(std::move(tokens)) {}

std::string TokenCursor::TextSince(uint32_t offset) const {
  return end_ > offset ? std::string(text_.substr(offset, end_ - offset)) : "";
}

size_t TokenCursor::PastParentheses(size_t ahead) const {
  const size_t closer = Peek(ahead).closer;
  return closer == 0 ? tokens_.size() : closer + 1 - index_;
}

size_t TokenCursor::Match(absl::string_view phrase, size_t ahead) const {
  for (size_t count = 0;; ++count) {
    const absl::string_view word = Text(ahead + count);
    const size_t length = word.size();
    if (length == 0 || length > phrase.size()) return 0;
    if (absl::ascii_toupper(word[0]) != absl::ascii_toupper(phrase[0])) return 0;
    if (length < phrase.size() && phrase[length] != ' ') return 0;
    if (!absl::StartsWithIgnoreCase(phrase, word)) return 0;
    if (length == phrase.size()) return count + 1;
    phrase.remove_prefix(length + 1);
  }
}

absl::string_view TokenCursor::Take() {
  const absl::string_view text = Text();
  end_ = offset() + text.size();
  if (!At(Token::Kind::kEnd)) ++index_;
  expected_.clear();
  return text;
}

bool TokenCursor::Accept(absl::string_view phrase) {
  const size_t count = Match(phrase, 0);
  if (count == 0) expected_.push_back(phrase);
  for (size_t i = 0; i < count; ++i) Take();
  return count > 0;
}

void TokenCursor::Expect(absl::string_view phrase) {
  if (Accept(phrase)) return;
  expected_.pop_back();
  for (const absl::string_view word : absl::StrSplit(phrase, ' ')) {
    if (!Accept(word)) return FailExpecting(word);
  }
}

std::string TokenCursor::ExpectName(absl::string_view what) {
  if (At(Token::Kind::kWord)) return absl::AsciiStrToLower(Take());
  std::string name;
  if (At(Token::Kind::kQuotedName) && Text().size() > 2) {
    const absl::string_view quoted = Take();
    AppendLowerCase(absl::StrReplaceAll(quoted.substr(1, quoted.size() - 2), {{"``", "`"}}), name);
  } else {
    FailExpecting(what);
  }
  return name;
}

std::string TokenCursor::ExpectAlias(absl::string_view what) {
  if (At(Token::Kind::kWord)) bare_aliases.push_back(offset());
  return ExpectName(what);
}

std::string TokenCursor::ExpectString(absl::string_view what) {
  if (!At(Token::Kind::kString)) FailExpecting(what);
  std::string text;
  do {
    if (At(Token::Kind::kString)) AppendUnescaped(Take(), text);
  } while (At(Token::Kind::kString) && offset() == end());
  return text;
}

int64_t TokenCursor::ExpectInteger(absl::string_view what) {
  int32_t number = 0;
  if (At(Token::Kind::kNumber) && absl::SimpleAtoi(Text(), &number)) {
    Take();
    return number;
  }
  FailExpecting(what);
  return 0;
}

std::optional<std::string> TokenCursor::Advice() const {
  const size_t line_start = text_.substr(0, offset()).rfind('\n') + 1;
  const absl::string_view line = absl::StripLeadingAsciiWhitespace(text_.substr(line_start));
  if (auto prompt = ExplainPastedPrompt(line)) return prompt;
  const Token& previous = tokens_[index_ > 0 ? index_ - 1 : 0];
  const absl::string_view before = text_.substr(previous.offset, previous.length);
  if (before == "," && (At("FROM") || At(")"))) return "Remove the comma before it";
  if (absl::EqualsIgnoreCase(before, "TOP")) return "Hive has LIMIT in place of TOP";
  for (const KnownMistake& mistake : kKnownMistakes) {
    if (At(mistake.phrase)) return std::string(mistake.advice);
  }
  const bool starts_line = line.data() == Text().data();
  if (starts_line && expected_.back() == "the end of the statement" && IsStatementKeyword(Text())) {
    return "Is a semicolon missing before it?";
  }
  const bool second_is_string = index_ <= 1 && At(Token::Kind::kString, 1 - index_);
  if (second_is_string && !absl::EqualsIgnoreCase(before, "USE")) {
    return "If this is an HBase shell command, 'hivebase run' takes those and HiveQL together";
  }
  if (At(Token::Kind::kCharset)) {
    return absl::StrCat("A name that starts with an underscore needs backticks: ",
                        QuoteName(Text()));
  }
  if (At(Token::Kind::kReservedWord)) {
    return absl::StrCat(absl::AsciiStrToUpper(Text()),
                        " is a reserved word; to use it as a name, write ", QuoteName(Text()));
  }
  if (At(Token::Kind::kString) && absl::EqualsIgnoreCase(before, "AS")) {
    return "A name is quoted with backticks";
  }
  return std::nullopt;
}

void TokenCursor::FailExpecting(absl::string_view what) {
  if (!ok()) return;
  expected_.push_back(what);
  constexpr size_t kLongestExcerpt = 60;
  const std::string found = At(Token::Kind::kEnd)
                                ? "the statement ends too soon"
                                : absl::StrCat("cannot recognize input near '",
                                               CodePointPrefix(Text(), kLongestExcerpt), "'");
  const std::optional<std::string> advice = Advice();
  Fail(absl::StrCat(found, "; expected ", ListAlternatives(expected_), advice ? ". " : "",
                    advice.value_or("")),
       offset());
}

void TokenCursor::Fail(absl::Status error) {
  if (ok()) status_ = AtOffset(std::move(error), offset());
  index_ = tokens_.size() - 1;
}

void TokenCursor::Refuse(absl::string_view feature, absl::string_view advice) {
  Fail(absl::UnimplementedError(
      absl::StrCat("Hivebase does not support ", feature, advice.empty() ? "" : "; ", advice)));
}

}  // namespace hivebase::hive::grammar
