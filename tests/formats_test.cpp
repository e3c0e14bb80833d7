#include <sstream>

#include <gmock/gmock.h>

#include "destrier/error.hpp"
#include "formats/graph_reader.hpp"
#include "tests/support/random_graphs.hpp"

namespace destrier::testing {
namespace {

using formats::GraphFormat;

std::vector<Graph> read_all(const std::string& content,
                            const formats::ReadSettings& settings = {}) {
  std::istringstream input(content);
  formats::GraphReader reader(input, "file", settings);
  std::vector<Graph> graphs;
  while (const auto graph = reader.next()) graphs.push_back(*graph);
  return graphs;
}

std::string written(const Graph& graph, GraphFormat format) {
  std::ostringstream output;
  formats::write_graph(output, graph, format);
  return output.str();
}

TEST(Formats, WhatIsWrittenReadsBack) {
  Cases cases(61);
  for (int i = 0; i < 600; ++i) {
    const Graph graph = cases.graph(cases.below(i % 10 == 0 ? 80 : 18), cases.below(60));
    for (const auto format : {GraphFormat::graph6, GraphFormat::sparse6, GraphFormat::dimacs}) {
      const Graph read =
          read_all(written(graph, format), {.warn = [](const auto& text) { FAIL() << text; }})
              .at(0);
      EXPECT_EQ(read.vertex_count(), graph.vertex_count());
      EXPECT_EQ(read.edges(), graph.edges());
    }
  }
  const Graph large = Graph::named("cycle:300000");
  EXPECT_EQ(read_all(written(large, GraphFormat::sparse6)).at(0).edges(), large.edges());
}

// The examples of nauty's formats.txt.
TEST(Formats, AgreeWithNauty) {
  const Graph dense = Graph::from_edges(5, {{0, 2}, {0, 4}, {1, 3}, {3, 4}});
  const Graph sparse = Graph::from_edges(7, {{0, 1}, {0, 2}, {1, 2}, {5, 6}});
  EXPECT_EQ(written(dense, GraphFormat::graph6), "DQc\n");
  EXPECT_EQ(written(sparse, GraphFormat::sparse6), ":Fa@x^\n");
}

TEST(Formats, OneSquareInManySpellings) {
  for (const char* content :
       {"Cl", ">>graph6<<Cl\r\n", "\n:Cda\n\n", ">>sparse6<<\n:Cda", "0 1\n1 2\n2 3\n3 0",
        "\xef\xbb\xbf# a square\r\n40\t10\r\n10 20 # top\r\n\r\n30 20\r\n30 40\r\n",
        "c d\nd p\np q\nq c\n", "c\nc a square\np edge 4 4\ne 1 2\ne 2 3\nc half\ne 3 4\ne 4 1\n",
        "p 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3\ne 4 1\ne 1 4\n"}) {
    const auto graphs = read_all(content);
    ASSERT_EQ(graphs.size(), 1) << content;
    EXPECT_EQ(graphs[0].edges(), Graph::named("cycle:4").edges()) << content;
  }
}

TEST(Formats, LabelsAreTheFilesOwn) {
  EXPECT_EQ(read_all("p edge 3 1\ne 1 2\n").at(0).label(2), "3");
  EXPECT_EQ(read_all("Oslo Bergen\n").at(0).vertex("Bergen"), 1);
  EXPECT_EQ(read_all("10 9\n").at(0).label(0), "9");
}

TEST(Formats, AnIncrementTogglesEdges) {
  const auto graphs = read_all(":Cda\n;f\n;\n");
  ASSERT_EQ(graphs.size(), 3);
  EXPECT_EQ(graphs[1].edges(), (std::vector<Edge>{{0, 3}, {1, 2}, {2, 3}}));
  EXPECT_EQ(graphs[2].edges(), graphs[1].edges());
}

TEST(Formats, LoopsAndRepeatsAreDroppedWithAWarning) {
  std::string warning;
  const auto graphs =
      read_all("a b\nb a\nb b\nc c\n", {.warn = [&](const auto& text) { warning = text; }});
  EXPECT_EQ(graphs.at(0).vertex_count(), 3);
  EXPECT_EQ(warning, "file: dropped 2 loops and 1 repeated edge");
}

TEST(Formats, FaultsNameTheLineAndCause) {
  const std::map<std::string, std::string> table{
      {"Cl\n\nDQ\n", "line 3: the line is cut short"},
      {"Cl\nCll\n", "line 2: the line is too long"},
      {"Cl\nD c\n", "line 2: ' ' cannot occur"},
      {"A`\n", "line 1: the last character"},
      {":~~~~~~~~\n", "line 1: the graph is past the limit"},
      {":D~~~\n", "line 1: it names a vertex"},
      {";f\n", "line 1: incremental"},
      {"p edge 3 1\ne 0 1\n", "line 2: vertex 0 is outside 1..3"},
      {"c cut\np edge 3 2\ne 1 2\n", "line 2: the p line declares 2 edges, but 1"},
      {"p edge 99999999999 1\n", "line 1: the graph is past the limit"},
      {"p sp 2 1\na 1 2 5\n", "line 1: DIMACS of the kind 'sp'"},
      {"0 1\n1 2 3\n", "line 2: '1 2 3' is not two labels"},
      {"3 2\n0 1\n1 2\n", "line 1: this may be the numbers of vertices and edges"},
      {"4 4\na b\nb c\nc d\nd a\n", "line 1: this may be the numbers"},
      {"3 2\n0 1\n1 0\n1 2\n2 1\n", "line 1: this may be the numbers"},
      {"source target\na b\n", "line 1: this may be a title"},
      {"1, 2\n", "line 1: the label '1,' has stray"},
      {"(a b)\n", "line 1: the label '(a' has stray"},
      {"01 2\n2 1\n", "line 2: 1 is also spelled 01"},
      {"1 2\n-1 -1\n", "line 2: this may end the list"},
      {"from to\n0 1\n", "line 1: this may be a title"},
      {"0 1\n\x01\x02", "line 2: it holds a control character"}};
  for (const auto& row : table) {
    EXPECT_THAT([&] { read_all(row.first); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("file, " + row.second)));
  }
  EXPECT_EQ(read_all("3 2\n0 1\n1 2\n", {.format = GraphFormat::edges}).at(0).edge_count(), 3);
}

}  // namespace
}  // namespace destrier::testing
