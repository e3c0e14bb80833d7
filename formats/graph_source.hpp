#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/graph_reader.hpp"

namespace destrier::formats {

/// A graph, and where it came from.
struct SourcedGraph {
  Graph graph;
  /// Its standard name, or the path of its file.
  std::string source;
  /// Its place in its range or file, from 0.
  std::size_t index = 0;
  std::optional<std::size_t> line{};

  /// What messages and text results call it.
  [[nodiscard]] std::string title() const;
};

/// Throws InputError for a faulty name or a missing file, and reads nothing.
void check_source(const std::string& source);

/// Visits the graphs of a name, a range, a file, or `standard_input` for "-". Returns false as soon
/// as `visit` does.
bool for_each_graph(const std::string& source, std::istream& standard_input,
                    const ReadSettings& settings,
                    const std::function<bool(const SourcedGraph&)>& visit);

}  // namespace destrier::formats
