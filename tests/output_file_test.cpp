// A run that fails loses no file.

#include <fstream>

#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace destrier::testing {
namespace {

class EarlierFile : public ::testing::Test {
 protected:
  EarlierFile() { std::ofstream(path) << "earlier"; }

  [[nodiscard]] std::string content() const {
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  }
  [[nodiscard]] std::ptrdiff_t files() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
  }

  ScratchFolder folder;
  std::string path = (folder.path() / "good").string();
};

TEST_F(EarlierFile, SurvivesBadInput) {
  for (const char* job :
       {"tour knight:8 --from z9 --certificate ", "tour knight:8 --from z9 --svg ",
        "filter --hamiltonian no-such-file --undecided "}) {
    EXPECT_EQ(run_program(job + path).code, 2) << job;
    EXPECT_EQ(content(), "earlier") << job;
    EXPECT_EQ(files(), 1) << job;
  }
}

TEST_F(EarlierFile, StaysBesideWhatAFailedRunWrote) {
  EXPECT_EQ(run_program("tour knight:6 knight:5 --from f6 --certificate " + path).code, 2);
  EXPECT_EQ(run_program("tour knight:6 --time-limit 0 --certificate " + path).code, 3);
  EXPECT_EQ(content(), "earlier");
  EXPECT_EQ(files(), 2);
}

TEST_F(EarlierFile, SurvivesAStoppedJob) {
  for (const char* job :
       {"count knight:20 --certificate ", "trivial knight:13 --time-limit-each 0.1 --svg "}) {
    EXPECT_EQ(run_program(job + path).code, 3) << job;
    EXPECT_EQ(content(), "earlier") << job;
  }
}

TEST_F(EarlierFile, IsReplacedByAWholeOne) {
  EXPECT_EQ(run_program("tour knight:6 --certificate " + path).code, 0);
  EXPECT_EQ(run_program("verify --strict " + path).code, 0);
  EXPECT_EQ(files(), 1);
}

TEST_F(EarlierFile, IsNotGivenToTwoOutputs) {
  expect_refusal(run_program("tour knight:6 --svg " + path + " --certificate " +
                             folder.path().string() + "/./good"),
                 "the same file");
  EXPECT_EQ(content(), "earlier");
}

TEST_F(EarlierFile, IsFoundAgainThoughItsNameIsNotUtf8) {
  const std::string latin = (folder.path() / "caf\xe9.g6").string();
  std::ofstream(latin) << "Dhc\n";
  EXPECT_EQ(run_program("tour " + latin + " --certificate " + path).code, 0);
  EXPECT_EQ(run_program("verify --strict " + path).code, 0);
}

TEST(Arguments, ALabelInBracketsStaysWhole) {
  const std::string path = "\"[1,2]\" b\nb \"[3]\"\n";
  EXPECT_EQ(answer_to("count - --from [1,2] --to=[3] --require-edge [1,2] b --json", path)["count"],
            "1");
  EXPECT_EQ(answer_to("count - --open --remove [1,2] --json", path)["problem"]["removed"][0],
            "[1,2]");
}

TEST(Arguments, HelpListsOnlyTheEnginesOfItsCommand) {
  EXPECT_THAT(run_program("count --help").output,
              ::testing::HasSubstr("auto, search, sweep, join, tree, dense, cuts\n"));
  expect_refusal(run_program("count knight:5 --engine sat"), "cannot count");
}

}  // namespace
}  // namespace destrier::testing
