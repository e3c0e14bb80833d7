#include "formats/results/certificate.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/graphs/graph6.hpp"
#include "formats/results/json_fields.hpp"
#include "graph/permutation_group.hpp"

namespace destrier::formats {
namespace {

bool has_own_labels(const Graph& graph) {
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    if (graph.label(v) != std::to_string(v)) return true;
  }
  return false;
}

/// Item by item, since it may hold millions of numbers.
void write_evidence(std::ostream& output, const Graph& graph, const LaceEvidence& evidence) {
  const auto write_list = [&](const char* opening, const auto& items, const auto& text_of) {
    output << opening;
    for (const auto& item : items) output << (&item == items.data() ? "" : ",") << text_of(item);
    output << ']';
  };
  write_list(R"(,"symmetries":[)", evidence.symmetries,
             [](const auto& images) { return fmt::format("[{}]", fmt::join(images, ",")); });
  write_list(R"(,"walks":[)", evidence.walks, [](const PathWalk& walk) {
    return fmt::format(R"({{"path":[{}],"rotations":[{}]}})", fmt::join(walk.first_path, ","),
                       fmt::join(walk.rotations, ","));
  });
  write_list(R"(,"failures":[)", evidence.failures, [&](const PairFailure& failure) {
    return dumped({{"pair", labels(graph, {failure.pair.first, failure.pair.second})},
                   {"reason", reason_of(graph, failure.obstacle)}});
  });
}

}  // namespace

void CertificateWriter::add(const Graph& graph,
                            const std::function<void(ResultWriter&)>& write_result,
                            const std::optional<LaceEvidence>& evidence) {
  std::ostringstream result;
  write_result(*json_writer(result));
  Json object = {{"certificate", certificate_version}, {"number", count_}};
  object.update(Json::parse(result.str()));
  object.erase("stats");
  object["sparse6"] = sparse6_of(graph);
  if (has_own_labels(graph))
    object["labels"] = labels(graph, graph::identity(graph.vertex_count()));

  // Each line is left open until it is known whether another follows.
  if (count_++ > 0) output_ << ",\"last\":false}\n";
  std::string text = dumped(object);
  text.pop_back();
  output_ << text;
  if (evidence) write_evidence(output_, graph, *evidence);
}

void CertificateWriter::finish() {
  if (count_ > 0) output_ << ",\"last\":true}\n";
}

}  // namespace destrier::formats
