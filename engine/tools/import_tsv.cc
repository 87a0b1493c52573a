#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/status_macros.h"
#include "engine/engine.h"
#include "engine/hfile/block_codec.h"
#include "engine/jobs/load_sorter.h"
#include "engine/tools/runners.h"
#include "engine/tools/tsv_input.h"
#include "engine/write/buffered_table.h"
#include "hivebase/admin.h"
#include "hivebase/errors.h"

namespace hivebase::engine {
namespace {

// All the cells carry one explicit timestamp, which no call before or after the job may share.
int64_t TakeWholeMillisecond(const Clock& clock) {
  const auto leave = [&](int64_t millis) {
    while (clock.IsRunning() && clock.NowMillis() == millis) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  };
  leave(clock.NowMillis());
  const int64_t taken = clock.NowMillis();
  leave(taken);
  return taken;
}

absl::Status CheckImportedFamilies(const TableDescriptor& table,
                                   const std::set<std::string>& families) {
  std::vector<std::string> missing;
  for (const std::string& family : families) {
    if (table.FindFamily(family) == nullptr) missing.push_back(family);
  }
  if (missing.empty()) return absl::OkStatus();
  return MakeError(Exception::kNoSuchColumnFamily,
                   absl::StrCat("Column families: [", absl::StrJoin(missing, ", "),
                                "] do not exist in table ", table.name,
                                absl::StartsWith(missing[0], " ")
                                    ? "; importtsv.columns takes no space after a comma"
                                    : "; each of importtsv.columns must be FAMILY:QUALIFIER"));
}

// Only these two are built in. They differ in speed, and not in result.
bool IsBuiltInMapper(absl::string_view java_class) {
  return java_class.empty() ||
         java_class == "org.apache.hadoop.hbase.mapreduce.TsvImporterMapper" ||
         java_class == "org.apache.hadoop.hbase.mapreduce.TsvImporterTextMapper";
}

absl::StatusOr<std::string> ImportByPuts(const ToolContext& context, const std::string& name,
                                         TsvInput& input) {
  BufferedTable table(*context.engine, name);
  const auto write = [&](std::span<const CellView> cells) { return table.Write(cells, 1); };
  ASSIGN_OR_RETURN(std::string counters, input.Read(write, /*needs_cells=*/true));
  RETURN_IF_ERROR(table.Flush());
  return counters;
}

std::string CompressionFor(const ToolContext& context, const FamilyDescriptor* family) {
  if (family == nullptr) return "NONE";
  std::string name = family->AllAttributes()["COMPRESSION"];
  if (BlockCodec::FromName(name).ok()) return name;
  context.Note(absl::StrCat("Hivebase lacks ", name, ", so the HFiles of family ", family->name,
                            " are not compressed"));
  return "NONE";
}

// Writes a file for each family and region, and last the marker of a finished Hadoop job.
absl::Status WriteImportedHFiles(const ToolContext& context, const TableDescriptor& table,
                                 const std::vector<std::string>& split_keys, LoadSorter& cells,
                                 const Path& directory) {
  for (const FamilyLoad& family : cells.Streams()) {
    const HFileOptions options{
        .compression = CompressionFor(context, table.FindFamily(family.family)),
        .now_millis = context.engine->clock().NowMillis()};
    RETURN_IF_ERROR(WriteFamilyHFiles(context.files, directory, family, split_keys, options));
  }
  ASSIGN_OR_RETURN(std::unique_ptr<FileWriter> marker, context.files.Create(directory));
  return context.files.Publish(std::move(marker), directory.Child("_SUCCESS"));
}

absl::StatusOr<std::string> ImportAsHFiles(const ToolContext& context, const TableDescriptor& table,
                                           TsvInput& input, absl::string_view output) {
  ASSIGN_OR_RETURN(const Path directory, Path::Parse(output));
  ASSIGN_OR_RETURN(const std::optional<FileInfo> existing, context.files.Stat(directory));
  if (existing) {
    return absl::AlreadyExistsError(absl::StrCat("FileAlreadyExistsException: Output directory ",
                                                 directory.ToString(), " already exists"));
  }
  LoadSorter cells;
  ASSIGN_OR_RETURN(std::string counters,
                   input.Read(std::bind_front(&LoadSorter::Add, &cells), /*needs_cells=*/false));

  const Admin admin(*context.engine);
  if (!admin.TableExists(table.name)) {
    RETURN_IF_ERROR(admin.CreateTable(table));
    context.Note(absl::StrCat("Created table ", table.name, ", which did not exist"));
  }
  ASSIGN_OR_RETURN(const std::vector<RegionInfo> regions, admin.GetRegions(table.name));
  std::vector<std::string> split_keys;
  split_keys.reserve(regions.size());
  for (const RegionInfo& region : regions) split_keys.push_back(region.start_key);
  if (absl::Status written = WriteImportedHFiles(context, table, split_keys, cells, directory);
      !written.ok()) {
    context.files.Remove(directory).IgnoreError();
    return written;
  }
  return counters;
}

// Returns the table as it is, or as a bulk import will create it.
absl::StatusOr<TableDescriptor> DescribeImportTarget(const ToolContext& context,
                                                     const ToolArguments& arguments,
                                                     const std::set<std::string>& families) {
  const Admin admin(*context.engine);
  const std::string& name = arguments.operands()[0];
  const bool bulk = arguments.Has("importtsv.bulk.output");
  if (bulk && arguments.CreatesTable() && !admin.TableExists(name)) {
    return TableDescriptor(name, {families.begin(), families.end()});
  }
  ASSIGN_OR_RETURN(TableDescriptor table, admin.GetDescriptor(name));
  ASSIGN_OR_RETURN(const bool lenient, arguments.Boolean("no.strict", false));
  if (!bulk || !lenient) RETURN_IF_ERROR(CheckImportedFamilies(table, families));
  return table;
}

}  // namespace

absl::StatusOr<std::string> RunImportTsv(const ToolContext& context,
                                         std::span<const std::string> words) {
  ASSIGN_OR_RETURN(const ToolArguments arguments, ToolArguments::Parse(context, words, {}));
  if (arguments.operands().size() != 2) {
    return ToolUsageError("importtsv",
                          absl::StrCat("Wrong number of arguments: ", arguments.operands().size()));
  }
  RETURN_IF_ERROR(arguments.Refuse({"textinputformat.record.delimiter"}));
  if (!IsBuiltInMapper(arguments.Text("importtsv.mapper.class"))) {
    return absl::UnimplementedError("importtsv.mapper.class: Java mappers are not supported");
  }
  ASSIGN_OR_RETURN(const bool dry_run, arguments.Boolean("importtsv.dry.run", false));
  ASSIGN_OR_RETURN(TsvParser parser,
                   TsvParser::Create(arguments, TakeWholeMillisecond(context.engine->clock())));
  ASSIGN_OR_RETURN(const TableDescriptor table,
                   DescribeImportTarget(context, arguments, parser.families()));
  ASSIGN_OR_RETURN(TsvInput input, TsvInput::Open(context, arguments, std::move(parser)));
  if (dry_run) return input.Read([](auto) { return absl::OkStatus(); }, /*needs_cells=*/false);
  if (!arguments.Has("importtsv.bulk.output")) return ImportByPuts(context, table.name, input);
  return ImportAsHFiles(context, table, input, arguments.Text("importtsv.bulk.output"));
}

}  // namespace hivebase::engine
