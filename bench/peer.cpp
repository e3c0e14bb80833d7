#include "bench/peer.hpp"

#include <cstdio>
#include <filesystem>
#include <fstream>

#include <unistd.h>

#include "formats/graphs/graph_format.hpp"

namespace destrier::bench {

std::string run_peer(const std::string& command, const Graph& graph, const Problem& problem) {
  std::string path = std::filesystem::temp_directory_path() / "destrier-peer-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) throw std::runtime_error("cannot make " + path);
  close(descriptor);
  std::ofstream file(path);
  formats::write_graph(file, graph, formats::GraphFormat::dimacs);
  file.close();

  std::string line = command + " '" + path + "'";
  for (const auto end : {problem.from, problem.to}) {
    if (end) line.append(" ").append(std::to_string(*end + 1));
  }
  std::string output;
  if (FILE* const peer = popen(line.c_str(), "r")) {
    for (int letter = std::fgetc(peer); letter != EOF; letter = std::fgetc(peer)) {
      output += static_cast<char>(letter);
    }
    pclose(peer);
  }
  std::filesystem::remove(path);
  return output;
}

}  // namespace destrier::bench
