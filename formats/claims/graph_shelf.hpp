#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "formats/graphs/graph_reader.hpp"

namespace destrier::formats {

/// Finds graphs again by their source and index. Those of one file, asked for in order, cost one
/// reading of it.
class GraphShelf {
 public:
  /// `board` is the name that a result gives to a board that was drawn in a file. Throws InputError
  /// if there is no such graph.
  [[nodiscard]] Graph find(const std::string& source, std::size_t index,
                           const std::optional<std::string>& board);

 private:
  std::string path_;
  std::optional<std::string> board_;
  std::ifstream file_;
  std::optional<GraphReader> reader_;
  std::size_t graphs_read_ = 0;
};

}  // namespace destrier::formats
