#include "formats/graph_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "destrier/error.hpp"
#include "formats/dimacs.hpp"
#include "formats/edge_list.hpp"
#include "formats/graph6.hpp"

namespace destrier::formats {

GraphReader::GraphReader(std::istream& input, std::string name, ReadSettings settings)
    : lines_(input),
      name_(std::move(name)),
      settings_(std::move(settings)),
      format_(settings_.format) {}

std::optional<Graph> GraphReader::next() {
  try {
    if (!format_) format_ = detect_format();
    auto listed = read_listed();
    if (!listed) return std::nullopt;
    previous_ = simplified(std::move(*listed));
    return previous_;
  } catch (const InputError& fault) {
    throw InputError(fmt::format("{}, line {}: {}", name_, lines_.line_number(), fault.what()));
  }
}

std::optional<std::size_t> GraphReader::line_number() const {
  if (format_ != GraphFormat::graph6 && format_ != GraphFormat::sparse6) return std::nullopt;
  return lines_.line_number();
}

GraphFormat GraphReader::detect_format() {
  // DIMACS comes first, since an empty comment of its own, "c", looks like graph6.
  if (looks_like_dimacs(lines_)) return GraphFormat::dimacs;
  const auto line = lines_.peek();
  return line && looks_like_graph6_or_sparse6(*line) ? GraphFormat::graph6 : GraphFormat::edges;
}

std::optional<ListedGraph> GraphReader::read_listed() {
  if (format_ == GraphFormat::dimacs) return read_dimacs(lines_);
  if (format_ == GraphFormat::edges) {
    return read_edge_list(lines_, settings_.format ? Doubts::take_as_written : Doubts::refuse);
  }
  // As in nauty, one file may mix graph6 and sparse6.
  while (const auto line = lines_.next()) {
    if (auto listed = parse_graph6_or_sparse6(*line, previous_)) return listed;
  }
  return std::nullopt;
}

Graph GraphReader::simplified(ListedGraph listed) {
  Graph graph = Graph::from_edges(listed.vertex_count, listed.edges, std::move(listed.labels));
  const auto loops = static_cast<std::size_t>(
      std::ranges::count_if(listed.edges, [](Edge edge) { return edge.first == edge.second; }));
  const std::size_t repeats = listed.edges.size() - loops - graph.edge_count();
  if (loops + repeats > 0 && settings_.warn) {
    const std::string place = line_number() ? fmt::format(", line {}", *line_number()) : "";
    settings_.warn(fmt::format("{}{}: dropped {} loop{} and {} repeated edge{}", name_, place,
                               loops, loops == 1 ? "" : "s", repeats, repeats == 1 ? "" : "s"));
  }
  return graph;
}

}  // namespace destrier::formats
