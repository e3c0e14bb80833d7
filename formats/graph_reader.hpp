#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "formats/graph_format.hpp"
#include "formats/line_reader.hpp"
#include "formats/listed_graph.hpp"

namespace destrier::formats {

struct ReadSettings {
  /// By default the content decides.
  std::optional<GraphFormat> format{};
  std::function<void(const std::string&)> warn{};
};

/// Reads a file's graphs one by one. Its InputErrors name the file and the line.
class GraphReader {
 public:
  GraphReader(std::istream& input, std::string name, ReadSettings settings);

  [[nodiscard]] std::optional<Graph> next();

  /// Where the last graph stands, in a format that has one to a line.
  [[nodiscard]] std::optional<std::size_t> line_number() const;

 private:
  GraphFormat detect_format();
  std::optional<ListedGraph> read_listed();
  Graph simplified(ListedGraph listed);

  LineReader lines_;
  std::string name_;
  ReadSettings settings_;
  std::optional<GraphFormat> format_;
  std::optional<Graph> previous_;
};

}  // namespace destrier::formats
