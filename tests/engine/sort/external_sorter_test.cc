#include "engine/sort/external_sorter.h"

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/status_matchers.h"

namespace hivebase::engine {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

// Few distinct keys, on both sides of the eight bytes that the sorter compares first.
Pairs CollidingPairs() {
  std::mt19937 random(1);
  Pairs pairs;
  for (int i = 0; i < 5000; ++i) {
    std::string key(random() % 2 * 7, 'k');
    for (auto n = random() % 4; n > 0; --n) key.push_back("\0a\xFF"[random() % 3]);
    pairs.emplace_back(key, std::to_string(i) + std::string(i % 1000 == 0 ? 200'000 : 0, 'v'));
  }
  return pairs;
}

TEST(ExternalSorterTest, IsAStableSortAtAnyMemoryLimit) {
  const Pairs pairs = CollidingPairs();
  Pairs expected = pairs;
  std::ranges::stable_sort(expected, {}, &Pairs::value_type::first);
  for (const size_t limit : {size_t{0}, size_t{4000}, size_t{300'000}, size_t{1} << 30}) {
    ExternalSorter sorter(limit);
    ASSERT_OK(sorter.Add("cleared", std::string(5000, 'v')));
    ASSERT_OK(sorter.Add("as well", ""));
    sorter.Clear();
    for (const auto& [key, value] : pairs) ASSERT_OK(sorter.Add(key, value));
    ASSERT_OK(sorter.Next());
    for (int pass = 0; pass < 2; ++pass) {
      sorter.Rewind();
      Pairs sorted;
      while (const ExternalSorter::Entry* entry = sorter.Next().value()) {
        sorted.emplace_back(entry->key, entry->value);
      }
      EXPECT_TRUE(sorted == expected) << "limit " << limit << ", pass " << pass;
      EXPECT_EQ(sorter.Next().value(), nullptr);
    }
  }
}

TEST(ExternalSorterTest, SortsNothing) { EXPECT_EQ(ExternalSorter().Next().value(), nullptr); }

}  // namespace
}  // namespace hivebase::engine
