#include <fstream>

#include <gmock/gmock.h>

#include "destrier/destrier.hpp"
#include "graph/permutation_group.hpp"
#include "graph/random.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_graphs.hpp"
#include "tests/support/scratch_folder.hpp"
#include "verify/propagator.hpp"
#include "verify/recount.hpp"

namespace destrier::testing {
namespace {

using ::testing::HasSubstr;

std::string contents_of(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

std::string proved(const std::string& job, const std::string& input = "") {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "proofs.json";
  const Reply reply = run_program(job + " --with-proofs --certificate " + path.string(), input);
  EXPECT_EQ(reply.code, 0) << job << reply.errors;
  return contents_of(path);
}

void expect_checked_in_full(const std::string& certificates) {
  const Reply reply = run_program("verify - --strict --quiet", certificates);
  EXPECT_EQ(reply.code, 0) << reply.output << reply.errors;
}

void expect_proof_rejected(const std::string& certificates, const std::string& cause) {
  const Reply reply = run_program("verify -", certificates);
  EXPECT_EQ(reply.code, 1);
  EXPECT_THAT(reply.output, HasSubstr(cause));
}

std::string with_replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string random_lines(std::uint64_t seed, unsigned count) {
  Cases cases(seed);
  std::ostringstream lines;
  write_graph(lines, Graph::named("petersen:5,2"), GraphFormat::graph6);
  for (unsigned i = 0; i < count; ++i) write_graph(lines, cases.small_graph(), GraphFormat::graph6);
  return lines.str();
}

TEST(Proofs, ThePlainProgramMatchesBruteForceInAnyOrder) {
  using verify::Sought;
  Cases cases(21);
  for (unsigned round = 0; round < rounds(400); ++round) {
    const Graph graph = cases.small_graph();
    const bool is_induced = round % 2 == 0;
    const Problem problem = is_induced ? cases.ends(graph) : cases.problem(graph);
    SCOPED_TRACE(describe_case(graph, problem));
    std::vector<Vertex> order = graph::identity(graph.vertex_count());
    graph::Random(round).shuffle(order);
    const auto recount = [&](Sought::Kind kind, Sought::Tally tally) {
      return verify::recount(graph, {kind, tally, problem}, order, [](double, std::size_t) {});
    };
    const auto lengths = subtours_by_length(graph, problem, is_induced);
    verify::Counts expected(lengths.begin(), lengths.end());
    const auto kind = is_induced ? Sought::Kind::induced : Sought::Kind::any_length;
    EXPECT_EQ(recount(kind, Sought::Tally::by_length), expected);
    while (expected.size() > 1) expected.erase(expected.begin());
    EXPECT_EQ(recount(kind, Sought::Tally::longest), expected);
    const std::size_t tours = all_tours(graph, problem).size();
    EXPECT_EQ(recount(Sought::Kind::hamiltonian, Sought::Tally::total)[0], tours);
    EXPECT_EQ(recount(Sought::Kind::hamiltonian, Sought::Tally::existence).empty(), tours == 0);
  }
}

TEST(Proofs, PropagationDerivesOnlyWhatEveryAssignmentBearsOut) {
  Cases cases(22);
  constexpr unsigned variables = 6;
  unsigned derived = 0;
  for (unsigned round = 0; round < 200; ++round) {
    verify::Propagator known;
    std::uint64_t models = ~std::uint64_t{0};
    for (unsigned step = 0; step < 30; ++step) {
      verify::Clause clause;
      std::uint64_t satisfying = 0;
      for (unsigned size = 2 + cases.below(2); size > 0; --size) {
        const unsigned variable = cases.below(variables);
        const unsigned sign = cases.below(2);
        clause.push_back(static_cast<int>(variable + 1) * (2 * static_cast<int>(sign) - 1));
        for (unsigned model = 0; model < 64; ++model)
          satisfying |= static_cast<std::uint64_t>((model >> variable & 1U) == sign) << model;
      }
      const bool follows = known.implies(clause);
      derived += follows ? 1 : 0;
      EXPECT_TRUE(!follows || (models & ~satisfying) == 0);
      models &= satisfying;
      known.add(clause);
      if (step % 5 == 0) known.forget(clause);
    }
    EXPECT_TRUE(!known.has_conflict() || models == 0);
  }
  EXPECT_GT(derived, 1000U);
}

TEST(Proofs, EveryKindOfAnswerIsCheckedInFull) {
  const std::string lines = random_lines(23, rounds(40));
  for (const char* job :
       {"tour", "tour --open --engine search", "lace --all-failures --engine sat", "count",
        "count --pairs --orbits", "count --open --by-length --both-directions",
        "count --induced --length 4..6", "trivial --count", "trivial --open",
        "trivial --disjoint --count", "longest --count", "longest --open", "place --count",
        "place --pieces 3"}) {
    SCOPED_TRACE(job);
    expect_checked_in_full(proved(job, lines));
  }
  for (const char* job :
       {"tour petersen:41,2", "lace petersen:10,2 --all-failures",
        "count knight:5x6 --pairs --from 1,1",
        "count grid:4x4 --pairs --orbits --require-edge 1,2 1,3 --forbid-edge 2,2 2,3",
        "count grid:2x3 --pairs --orbits --forbid-edge 1,2 2,2", "count knight:31x31",
        "trivial knight:5x6 --remove 1,1", "prove zebra:5xN"}) {
    SCOPED_TRACE(job);
    expect_checked_in_full(proved(job));
  }
}

TEST(Proofs, ClausesRefuteCyclesAndPaths) {
  Cases cases(24);
  std::ostringstream lines;
  for (unsigned i = 0; i < rounds(60); ++i)
    write_graph(lines, cases.graph(9 + cases.below(8), 18 + cases.below(15)), GraphFormat::graph6);
  for (const std::string job : {"tour", "tour --open", "tour --from 0", "lace"})
    expect_checked_in_full(proved(job + " --engine sat --proof-kind clauses", lines.str()));
  const std::string certificate = proved("lace petersen:10,2 --all-failures --proof-kind clauses");
  EXPECT_THAT(certificate, HasSubstr("[\"derive\","));
  expect_checked_in_full(certificate);
}

TEST(Proofs, AFilterProvesEachVerdict) {
  const std::string lines = "?\n@\nA?\nA_\nB?\nBw\nH?qacha\n" + random_lines(25, rounds(30));
  for (const std::string property :
       {"--hamiltonian --invert", "--traceable", "--laceable", "--hamilton-connected",
        "--hypohamiltonian", "--hypotraceable", "--homogeneously-traceable", "--platypus",
        "--k1-hamiltonian", "--k2-hamiltonian", "--maximally-nonhamiltonian", "--pancyclic",
        "--cycles ..2 --circumference 4..", "--paths 1.. --induced-path 4",
        "--longest-path ..5 --induced-cycle 3..4"}) {
    SCOPED_TRACE(property);
    expect_checked_in_full(proved("filter " + property, lines));
  }
  const ScratchFolder folder;
  const std::string graphs =
      "filter complete:10 petersen:5..7,2 --hamiltonian --remove 9 --require-edge 0 1 "
      "--forbid-edge 2 3";
  EXPECT_EQ(run_program(graphs + " --certificate " + (folder.path() / "c").string()).output,
            run_program(graphs).output);
  expect_checked_in_full(contents_of(folder.path() / "c"));
  expect_proof_rejected(with_replaced(proved("filter petersen:5,2 --hypohamiltonian"),
                                      "\"holds\":true", "\"holds\":false"),
                        "other verdict");
}

TEST(Proofs, DamageToClausesIsRejected) {
  const std::string good = proved("tour petersen:11,2 --proof-kind clauses");
  expect_checked_in_full(good);
  const std::size_t cut = good.find("[\"cut\"");
  const std::string cut_line = good.substr(cut, good.find('\n', cut) + 1 - cut);
  expect_proof_rejected(with_replaced(good, cut_line, ""), "REJECTED");
  expect_proof_rejected(with_replaced(good, cut_line, "[\"cut\",0]\n"), "REJECTED");
  expect_proof_rejected(with_replaced(good, cut_line, "[\"cut\"]\n"), "not a proper part");
  expect_proof_rejected(
      with_replaced(good, cut_line,
                    "[\"cut\",0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21]\n"),
      "not a proper part");
  expect_proof_rejected(with_replaced(good, cut_line, "[\"derive\",1]\n"), "does not follow");
  expect_proof_rejected(with_replaced(good, cut_line, "[\"derive\",999]\n"), "no literal");
  expect_proof_rejected(good.substr(0, cut), "has only");
  expect_proof_rejected(good.substr(0, good.size() - 3), "REJECTED");
  expect_proof_rejected(good + "[\"cut\",0]\n", "more proof");
}

TEST(Proofs, FalseClaimsAreRejected) {
  expect_proof_rejected(
      with_replaced(proved("count knight:5x6"), R"("count":"8")", R"("count":"9")"),
      "the count is 8");
  auto longest = nlohmann::json::parse(proved("longest petersen:5,2"));
  longest["tour"] = {"0", "1", "2", "3", "4"};
  longest["length"] = longest["upper_bound"] = 5;
  expect_proof_rejected(longest.dump(), "the greatest has 9");

  auto table = nlohmann::json::parse(proved("count knight:3x4 --pairs"));
  std::swap(table["proofs"][0]["symmetries"][0][0], table["proofs"][0]["symmetries"][0][1]);
  expect_proof_rejected(table.dump(), "no automorphism");

  const auto good = nlohmann::json::parse(proved("tour petersen:5,2"));
  auto shorter = good;
  shorter["proofs"][0]["order"].erase(0);
  expect_proof_rejected(shorter.dump(), "each vertex once");
  auto bare = good;
  bare["proofs"] = nlohmann::json::array();
  expect_proof_rejected(bare.dump(), "a proof is missing");
}

TEST(Proofs, AClaimCannotHideBehindItsOptionsOrLabels) {
  const auto with_option = [](const std::string& job, const char* option,
                              const nlohmann::json& value) {
    auto certificate = nlohmann::json::parse(proved(job));
    certificate["problem"][option] = value;
    return certificate.dump();
  };
  const auto edges = nlohmann::json::parse(R"([["1", "0"]])");
  expect_proof_rejected(with_option("count complete:5 --forbid-edge 0 1", "required_edges", edges),
                        "both required");
  expect_proof_rejected(with_option("count complete:4 --pairs", "any_length", true),
                        "do not go together");
  expect_proof_rejected(with_option("count path:4 --pairs --from 0", "to", "3"),
                        "do not go together");
  expect_proof_rejected(with_option("count complete:4 --induced", "forbidden_edges", edges),
                        "do not go together");

  auto swapped = nlohmann::json::parse(proved("tour knight:5x5 --from 1,2"));
  std::swap(swapped["labels"][0], swapped["labels"][1]);
  swapped["problem"]["from"] = "1,1";
  EXPECT_EQ(run_program("verify - --strict --graph knight:5x5", swapped.dump()).code, 1);
}

TEST(Proofs, AnAddedEdgeIsCaughtEvenInAGraphWithoutAName) {
  std::vector<Edge> edges = Graph::named("petersen:5,2").edges();
  edges.emplace_back(0, 2);
  std::ostringstream line;
  write_graph(line, Graph::from_edges(10, edges), GraphFormat::sparse6);
  for (const std::string kind : {"order", "clauses"}) {
    const std::string good = proved("tour petersen:5,2 --proof-kind " + kind);
    auto forged = nlohmann::json::parse(good.substr(0, good.find('\n')));
    forged["graph"] = "-";
    forged["sparse6"] = line.str().substr(0, line.str().size() - 1);
    expect_proof_rejected(forged.dump() + good.substr(good.find('\n')), "REJECTED");
  }
}

// What a rule that loses tours would report.
TEST(Proofs, AnUnsoundEngineIsCaught) {
  const Subject subject{Graph::named("complete:4")};
  Report none = report(subject, {}, TourResult{{.method = "search"}, std::nullopt, Obstacle{}});
  Report too_few = report(subject, {}, CountResult{{.method = "search"}, 2});
  for (const ProofKind kind : {ProofKind::order, ProofKind::clauses})
    EXPECT_THROW((void)add_proofs(none, subject.graph, kind), DoubleCheckError);
  EXPECT_THROW((void)add_proofs(too_few, subject.graph), DoubleCheckError);
}

TEST(Proofs, ClausesAreWrittenForOtherCheckers) {
  const ScratchFolder folder;
  const std::string stem = (folder.path() / "petersen").string();
  EXPECT_EQ(
      run_program("verify - --drat " + stem, proved("tour petersen:5,2 --proof-kind clauses")).code,
      0);
  EXPECT_THAT(contents_of(stem + "-1.cnf"),
              HasSubstr("c variable 15 is the edge 7 9\nc clause 41 begins the cut"));
  EXPECT_THAT(contents_of(stem + "-1.drat"), ::testing::EndsWith("\n0\n"));
  EXPECT_EQ(run_program("verify - --drat " + stem, proved("tour petersen:5,2")).code, 2);
}

TEST(Proofs, TheyHaveAUseForAScratchFolder) {
  const ScratchFolder folder;
  const std::string job = "tour petersen:11,2 --scratch " + folder.path().string();
  const std::string certificate = (folder.path() / "c.json").string();
  EXPECT_THAT(run_program(job).errors, HasSubstr("no use for --scratch"));
  EXPECT_EQ(run_program(job + " --with-proofs --certificate " + certificate).errors, "");
}

TEST(Proofs, ALackOfThemIsSaid) {
  const ScratchFolder folder;
  const std::string options = " --with-proofs --certificate " + (folder.path() / "c.json").string();
  for (const auto& [job, cause] : std::vector<std::pair<std::string, std::string>>{
           {"count complete:70", "frontier"}, {"count knight:6x6 --up-to-symmetry", "classes"}}) {
    const Reply reply = run_program(job + options);
    EXPECT_EQ(reply.code, 0);
    EXPECT_THAT(reply.errors, ::testing::AllOf(HasSubstr("gets no proof"), HasSubstr(cause)));
    EXPECT_EQ(run_program("verify --strict " + (folder.path() / "c.json").string()).code, 1);
  }
  EXPECT_EQ(run_program("filter cycle:5 complete:70 cycle:6 --pancyclic" + options).code, 3);
  EXPECT_EQ(run_program("verify --strict " + (folder.path() / "c.json").string()).code, 1);
  expect_refusal(run_program("tour petersen:5,2 --with-proofs"), "needs --certificate");
  auto wide = nlohmann::json::parse(proved("count grid:2x40"));
  wide["proofs"][0]["order"] = graph::identity(80);
  EXPECT_THAT(run_program("verify - --memory-limit 1M", wide.dump()).output,
              HasSubstr("not checked: its proof"));
}

TEST(Proofs, EveryResultNamesTheVersionToCite) {
  EXPECT_EQ(answer_to("count cycle:3 --json")["version"], version);
  EXPECT_THAT(contents_of(DESTRIER_TEST_DATA "/../../CITATION.cff"),
              HasSubstr("\nversion: " + std::string(version) + "\n"));
}

}  // namespace
}  // namespace destrier::testing
