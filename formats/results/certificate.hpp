#pragma once

#include <functional>
#include <ostream>

#include "formats/results/results.hpp"

namespace destrier::formats {

inline constexpr int certificate_version = 1;

/// Writes results with their graphs and evidence, a line each, as docs/certificates.md defines.
class CertificateWriter {
 public:
  explicit CertificateWriter(std::ostream& output) : output_(output) {}

  /// `write_result` gives one result to the writer that it is passed.
  void add(const Graph& graph, const std::function<void(ResultWriter&)>& write_result,
           const std::optional<LaceEvidence>& evidence);
  /// Without this the file counts as cut off.
  void finish();

 private:
  std::ostream& output_;
  std::size_t count_ = 0;
};

}  // namespace destrier::formats
