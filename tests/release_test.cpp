// Whatever users stored with a release opens, whole, in every later one, and its JSON fields stay.
// The cases are the rows of the README beside the files.

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace destrier::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

fs::path release_folder() {
  return fs::path(DESTRIER_TEST_DATA) / "release-0.1.0";
}

std::string bytes_of(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<json> objects_of(const fs::path& file) {
  return Reply{0, bytes_of(file), ""}.objects();
}

std::map<fs::path, std::string> files_in(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::directory_iterator(folder))
    files[entry.path()] = bytes_of(entry.path());
  return files;
}

struct StoredRow {
  std::string path;
  std::string job;
  /// The table's third column, if it has one.
  std::string detail;

  [[nodiscard]] std::vector<json> answers() const {
    return objects_of(("answers" / fs::path(path)).replace_extension("json"));
  }

  friend std::ostream& operator<<(std::ostream& output, const StoredRow& row) {
    return output << fs::path(row.path).stem().string();
  }
};

std::vector<StoredRow> rows_of(const std::string& folder) {
  std::vector<StoredRow> rows;
  std::ifstream readme(release_folder() / "README.md");
  for (std::string line; std::getline(readme, line);) {
    if (!line.starts_with("| `" + folder + "/")) continue;
    std::erase(line, '`');
    std::istringstream cells(line.substr(1));
    StoredRow& row = rows.emplace_back();
    for (std::string* cell : {&row.path, &row.job, &row.detail}) {
      if (std::getline(cells >> std::ws, *cell, '|') && !cell->empty()) cell->pop_back();
    }
  }
  return rows;
}

/// Whether another release may give this field of `object` another value.
bool may_vary(const json& object, const std::string& field) {
  static const std::set<std::string> free_fields{
      // How the answer was found, and words for people.
      "stats", "method", "confirmed_by", "theorem", "estimate", "searched", "claim", "checked",
      "unchecked", "fault",
      // Witnesses.
      "tour", "tours", "squares", "reason", "variations", "symmetries", "walks", "failures",
      "cases"};
  if (field == "failing_pairs") return object.at("problem").at("all_failures") == false;
  // A later release may settle more of a strip.
  if (field == "classes" || field == "open")
    return object.contains("classes") && !object.at("open").empty();
  return free_fields.contains(field);
}

/// Leaves out the fields that `now` need not have.
json promised_part(json old, const json& now) {
  // Only `merge` reads it.
  if (old.contains("part")) old["part"] = json::object();
  // The counters depend on the method, and the parts of a reason on its kind.
  if (old.contains("stats") && old["method"] != now.value("method", json()))
    old["stats"] = {{"seconds", old["stats"]["seconds"]}, {"threads", old["stats"]["threads"]}};
  if (old.contains("kind") && old["kind"] != now.value("kind", json()))
    return {{"kind", old["kind"]}};
  return old;
}

void expect_kept(const json& old, const json& now, const std::string& where, bool is_defined) {
  ASSERT_STREQ(now.type_name(), old.type_name()) << where;
  if (old.is_object()) {
    const json promised = promised_part(old, now);
    for (const auto& [field, value] : promised.items()) {
      const std::string inner = (fs::path(where) / field).string();
      ASSERT_TRUE(now.contains(field)) << inner << " is gone";
      expect_kept(value, now.at(field), inner, is_defined && !may_vary(old, field));
    }
  } else if (old.is_array()) {
    ASSERT_TRUE(!is_defined || now.size() == old.size()) << where << " has another size";
    for (std::size_t i = 0; i < std::min(old.size(), now.size()); ++i)
      expect_kept(old[i], now[i], where + "/" + std::to_string(i), is_defined);
  } else {
    EXPECT_TRUE(!old.is_number_integer() || now.is_number_integer()) << where << " is " << now;
    EXPECT_TRUE(!is_defined || now == old) << where << " was " << old << ", and is " << now;
  }
}

void expect_kept(const std::vector<json>& old, const std::vector<json>& now) {
  ASSERT_FALSE(old.empty());
  ASSERT_EQ(now.size(), old.size());
  for (std::size_t i = 0; i < old.size(); ++i) {
    expect_kept(old[i], now[i], "line " + std::to_string(i + 1), true);
    // Unlike the reason for a "no", the reason for a stop is no witness.
    if (old[i].value("status", "") != "stopped") continue;
    EXPECT_EQ(now[i].at("reason").at("kind"), old[i].at("reason").at("kind"));
  }
}

void expect_accepted(const std::string& command, const std::string& input = "") {
  const Reply reply = run_program(command + " --quiet", input);
  EXPECT_EQ(reply.code, 0) << reply.output << reply.errors;
}

/// The witnesses may be others than the release's, so `verify` judges them.
void expect_answers(const Reply& reply, const std::vector<json>& old) {
  ASSERT_EQ(reply.code, 0) << reply.errors;
  expect_kept(old, reply.objects());
  expect_accepted("verify -", reply.output);
}

std::ptrdiff_t snapshots_in(const fs::path& folder) {
  return std::ranges::count_if(
      files_in(folder), [](const auto& file) { return file.first.extension() == ".snapshot"; });
}

int snapshots_loaded(const Reply& reply) {
  return reply.objects().back().at("stats").value("snapshots_loaded", 0);
}

/// Runs in a copy of the folder, since results name their files and runs change their checkpoints.
class Release : public ::testing::Test {
 protected:
  Release() {
    fs::copy(release_folder(), copy_.path(), fs::copy_options::recursive);
    fs::current_path(copy_.path());
  }
  ~Release() override {
    std::error_code ignored;
    fs::current_path(start_, ignored);
  }

 private:
  fs::path start_ = fs::current_path();
  ScratchFolder copy_;
};

TEST_F(Release, EveryStoredFileHasItsRow) {
  for (const char* folder : {"checkpoints", "finished", "shards", "certificates", "results"}) {
    std::vector<std::string> listed;
    for (const StoredRow& row : rows_of(folder)) listed.push_back(row.path);
    const std::vector<fs::path> stored(fs::directory_iterator(folder), {});
    EXPECT_THAT(stored, ::testing::UnorderedElementsAreArray(listed));
  }
}

class ReleaseRow : public Release, public ::testing::WithParamInterface<StoredRow> {};

using StoredCheckpoint = ReleaseRow;
INSTANTIATE_TEST_SUITE_P(Release, StoredCheckpoint, ::testing::ValuesIn(rows_of("checkpoints")));

TEST_P(StoredCheckpoint, IsGoneOnFrom) {
  const StoredRow& row = GetParam();
  const std::ptrdiff_t snapshots = snapshots_in(row.path);
  const std::string command = row.job + " --json --checkpoint " + row.path;
  const Reply reply = run_program(command);
  ASSERT_NO_FATAL_FAILURE(expect_answers(reply, row.answers()));
  EXPECT_GE(snapshots_loaded(reply), snapshots);
  EXPECT_EQ(files_in(row.path).size(), 2) << "only the journal and the lock are left";
  EXPECT_EQ(run_program(command).output, reply.output);
}

using FinishedCheckpoint = ReleaseRow;
INSTANTIATE_TEST_SUITE_P(Release, FinishedCheckpoint, ::testing::ValuesIn(rows_of("finished")));

TEST_P(FinishedCheckpoint, IsPrintedAgain) {
  const StoredRow& row = GetParam();
  const Reply reply = run_program(row.job + " --json --checkpoint " + row.path);
  ASSERT_NO_FATAL_FAILURE(expect_answers(reply, row.answers()));
  EXPECT_EQ(reply.objects().back().at("stats"), row.answers().back().at("stats"))
      << "the work was done again";
}

using StoredShards = ReleaseRow;
INSTANTIATE_TEST_SUITE_P(Release, StoredShards, ::testing::ValuesIn(rows_of("shards")));

TEST_P(StoredShards, AreMerged) {
  expect_answers(run_program("merge --json " + GetParam().path), GetParam().answers());
}

using StoredCertificate = ReleaseRow;
INSTANTIATE_TEST_SUITE_P(Release, StoredCertificate, ::testing::ValuesIn(rows_of("certificates")));

TEST_P(StoredCertificate, IsAcceptedAndKeepsItsFields) {
  const auto& [path, job, verify] = GetParam();
  expect_accepted(verify + " " + path);
  expect_accepted(job + " --threads 1 --certificate new.json");
  expect_kept(objects_of(path), objects_of("new.json"));
}

using StoredResult = ReleaseRow;
INSTANTIATE_TEST_SUITE_P(Release, StoredResult, ::testing::ValuesIn(rows_of("results")));

TEST_P(StoredResult, IsAcceptedAndKeepsItsFields) {
  const auto& [path, job, code] = GetParam();
  const bool is_audit = job.starts_with("verify");
  const bool takes_threads = !is_audit && !job.starts_with("merge");
  const Reply reply = run_program(job + (takes_threads ? " --threads 1 --json" : " --json"));
  EXPECT_EQ(std::to_string(reply.code), code) << reply.errors;
  expect_kept(objects_of(path), reply.objects());
  if (!is_audit) expect_accepted("verify " + path + " -", reply.output);
}

TEST_F(Release, AHalfDoneShardJoinsAFinishedOne) {
  const std::ptrdiff_t snapshots = snapshots_in("shard-checkpoint");
  const Reply shard =
      run_program("count knight:6x8 --engine join --shard 1/2 --checkpoint shard-checkpoint");
  ASSERT_EQ(shard.code, 0) << shard.errors;
  EXPECT_GE(snapshots_loaded(shard), snapshots);
  EXPECT_EQ(snapshots_in("shard-checkpoint"), 0);
  EXPECT_EQ(answer_to("merge shard-checkpoint/shard-0.json -", shard.output)["count"], "55488142");
}

TEST_F(Release, ItsShardOfASweepIsNotAddedToALaterOne) {
  const Reply shard = run_program("count knight:6x8 --engine join --shard 1/2");
  expect_refusal(run_program("merge shard-checkpoint/shard-0.json -", shard.output),
                 "begun by Destrier 0.1.0");
}

TEST_F(Release, NorIsItsShardOfTrivialTours) {
  const Reply shard = run_program("trivial knight:8x8 --count --engine sweep --shard 1/2");
  const std::string first = objects_of("shards/trivial-sweep-count.json").at(0).dump() + '\n';
  expect_refusal(run_program("merge -", first + shard.output), "begun by Destrier 0.1.0");
}

class RefusedCheckpoint : public Release {
 protected:
  RefusedCheckpoint() { write(folder / "whole.lock", ""); }

  static void write(const fs::path& file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
  }

  Reply resume(const std::string& job = "count knight:5x6 grid:6x1000") {
    return run_program(job + " --engine sweep --json --checkpoint " + folder.string());
  }

  fs::path folder = "checkpoints/sweep-strip";
};

TEST_F(RefusedCheckpoint, DamageIsNamedAndLeftAlone) {
  for (const auto& [file, content] : files_in(folder)) {
    if (content.empty()) continue;
    std::vector<std::string> damaged{"", content.substr(0, content.size() / 2),
                                     content.substr(0, content.size() - 1), content + "x"};
    for (std::size_t byte = 0; byte < content.size(); byte += content.size() / 20)
      damaged.emplace_back(content)[byte] ^= 4;
    for (const std::string& bytes : damaged) {
      write(file, bytes);
      const auto before = files_in(folder);
      expect_refusal(resume(), file.string() + " is damaged");
      ASSERT_EQ(files_in(folder), before);
    }
    write(file, content);
  }
}

TEST_F(RefusedCheckpoint, AnotherJobIsNamedAndLeavesItAlone) {
  const auto before = files_in(folder);
  for (const char* job : {"count knight:6x5", "count knight:5x6 --open", "lace knight:5x6",
                          "count knight:5x6 --remove 1,1"})
    expect_refusal(resume(job), "is of another job, begun as: destrier count knight:5x6");
  EXPECT_EQ(resume("count knight:5x6 grid:6x999").code, 2);
  EXPECT_EQ(files_in(folder), before);
}

}  // namespace
}  // namespace destrier::testing
