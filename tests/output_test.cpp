// Tables and pictures.

#include <fstream>
#include <iterator>

#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace destrier::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string content_of(const std::filesystem::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string picture_from(const std::string& command_line, const std::string& standard_input = "") {
  const ScratchFolder folder;
  const std::string path = folder.path() / "picture.svg";
  EXPECT_EQ(run_program(command_line + " --svg " + path, standard_input).code, 0);
  return content_of(path);
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(Tables, ARangeOfBoardsIsAGrid) {
  EXPECT_EQ(run_program("trivial knight:3..4x3..5").output,
            "knight:MxN: vertices of a longest induced cycle\nm \\ "
            "n\t3\t4\t5\n3\t8\t10\t10\n4\t10\t10\t10\n");
  EXPECT_EQ(run_program("count grid:2..4..2x3..4 --format csv").output,
            "m \\ n,3,4\n2,1,1\n4,2,6\n");
  EXPECT_EQ(run_program("tour grid:3x3..4 --format markdown").output,
            "| m \\\\ n | 3 | 4 |\n|--:|--:|--:|\n| 3 | no | yes |\n");
  EXPECT_THAT(run_program("count grid:2x2..3 --list").output,
              HasSubstr("grid:2x3: 1 Hamiltonian cycle"));
}

TEST(Tables, OnATerminalTheGridIsRedrawnInLine) {
  EXPECT_THAT(run_program("count grid:6x4..6..2", "", 80).output,
              ::testing::EndsWith("\x1b[2A\x1b[J  m \\ n   4     6\n      6  37  1072\n"));
}

TEST(Tables, OtherResultsAreLists) {
  EXPECT_EQ(run_program("count complete:3..4 --format csv").output,
            "graph,index,count,status\ncomplete:3,0,1,done\ncomplete:4,1,3,done\n");
  EXPECT_EQ(run_program("count grid:1x3 --pairs --format csv").output,
            "graph,index,from,to,count,status\ngrid:1x3,0,\"1,1\",\"1,3\",1,done\n");
}

TEST(Tables, AnUnprovedCellIsNoNumber) {
  const Reply reply = run_program("count knight:20x20..22 --format csv --time-limit 0");
  EXPECT_EQ(reply.code, 3);
  EXPECT_EQ(reply.output, "m \\ n,20,21,22\n20,?,?,?\n");
}

TEST(Tables, ABFileEndsBeforeItsFirstUnprovedTerm) {
  EXPECT_EQ(run_program("count complete:3..5 --format bfile").output, "3 1\n4 3\n5 12\n");
  EXPECT_EQ(run_program("count knight:3x8..12..2 --format bfile --offset 4").output,
            "4 0\n5 16\n6 176\n");
  const Reply reply = run_program("count cycle:4096..4098 --format bfile --engine search --quiet");
  EXPECT_EQ(reply.output, "4096 1\n");
  EXPECT_EQ(reply.code, 3);
  EXPECT_EQ(reply.errors, "");
  EXPECT_EQ(run_program("count knight:3..4x3..4 --format bfile").code, 2);
}

// OEIS A165134.
TEST(Tables, BothDirectionsDoublesWhatHasTwo) {
  EXPECT_EQ(run_program("count knight:1..5 --open --both-directions --format bfile").output,
            "1 1\n2 0\n3 0\n4 0\n5 1728\n");
  EXPECT_EQ(answer_to("count knight:6 --both-directions")["count"], "19724");
  EXPECT_EQ(answer_to("count knight:5 --from a1 --both-directions")["count"], "304");
  const auto table = answer_to("count grid:1x3 --pairs --both-directions");
  EXPECT_EQ(table["count"], "2");
  EXPECT_EQ(table["pairs"][0]["count"], "1");
}

TEST(Output, LabelsStayText) {
  const std::string edge = "<b>&\"=1+1 =cmd|x\n";
  EXPECT_THAT(run_program("count - --pairs --format csv", edge).output,
              HasSubstr("\"<b>&\"\"=1+1\",\"'=cmd|x\",1"));
  EXPECT_THAT(run_program("count - --pairs --format markdown", edge).output,
              HasSubstr("| \\<b\\>\\&\"=1+1 | =cmd\\|x |"));
  const std::string svg = picture_from("tour - --open", edge);
  EXPECT_THAT(svg, HasSubstr(">&lt;b&gt;&amp;&quot;=1+1</text>"));
  EXPECT_THAT(svg, Not(HasSubstr("<b>")));
}

TEST(Output, AFilesFixedEdgesAreRequired) {
  const std::string file =
      "DIMENSION: 5\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 4 5 -1 2 3 4 5 -1 3 4 5 "
      "-1 4 5 -1 -1\n"
      "FIXED_EDGES :\n4 5\n-1\nEOF\n";
  EXPECT_EQ(answer_to("count -", file)["count"], "6");
  EXPECT_EQ(answer_to("count - --remove 1", file)["count"], "2");
  EXPECT_THAT(run_program("lace -", file).errors, HasSubstr("ignores its fixed edges"));
}

TEST(Pictures, AMoveOverASeamLeavesAndComesBack) {
  constexpr std::size_t sides_of_the_board = 4;
  const std::string svg = picture_from("tour grid:1x4:cylinder");
  EXPECT_EQ(occurrences(svg, "<path"), sides_of_the_board + 3 + 2);
  EXPECT_THAT(svg, ::testing::AnyOf(HasSubstr("M-9.6 24.0"), HasSubstr("L-9.6 24.0")));
}

TEST(Pictures, AMoveOverASquareBends) {
  // Of a rook's three moves on this board, one is long.
  EXPECT_EQ(occurrences(picture_from("tour rook:1x3"), "Q"), 1);
  EXPECT_EQ(occurrences(picture_from("tour knight:6"), "Q"), 0);
  EXPECT_EQ(occurrences(picture_from("trivial queen:4"), "Q"), 0);
}

TEST(Pictures, ABareBoardShowsItsMoves) {
  EXPECT_EQ(occurrences(picture_from("graph knight:4"), "<path"), 4 + 24);
}

TEST(Pictures, ALongLabelStandsClearOfTheEdges) {
  EXPECT_EQ(occurrences(picture_from("graph -", "a Copenhagen\n"), "<rect"), 2);
}

TEST(Pictures, ShowTheirResults) {
  EXPECT_THAT(picture_from("count knight:6 --pairs --from 1,1"), HasSubstr(">83646</text>"));
  EXPECT_EQ(occurrences(picture_from("trivial knight:8"), "<circle"), 32);
  EXPECT_EQ(occurrences(picture_from("lace knight:5x6 --all-failures"), "<path"), 4 + 47);
  for (const char* graph : {"?", "@", "A?", "IheA@GUAo"}) {
    EXPECT_THAT(picture_from("trivial - --open", graph), Not(HasSubstr("nan")));
  }
}

TEST(Pictures, SeveralGraphsNeedAFileEach) {
  const ScratchFolder folder;
  EXPECT_EQ(run_program("tour king:3..4 --svg " + (folder.path() / "one.svg").string()).code, 2);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  EXPECT_EQ(run_program("tour king:3..4 --svg " + (folder.path() / "{graph}.svg").string()).code,
            0);
  EXPECT_THAT(content_of(folder.path() / "king-4x4.svg"), HasSubstr("<title>king:4x4</title>"));
}

}  // namespace
}  // namespace destrier::testing
