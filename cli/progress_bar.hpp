#pragma once

#include <ostream>
#include <string>

#include "destrier/run.hpp"

namespace destrier::cli {

/// One line of a terminal, redrawn in place. With no columns it shows nothing.
class ProgressBar {
 public:
  ProgressBar(std::ostream& terminal, unsigned columns) : terminal_(terminal), columns_(columns) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const std::string& title, const Progress& progress);
  void clear();

 private:
  std::ostream& terminal_;
  unsigned columns_;
  bool is_shown_ = false;
};

}  // namespace destrier::cli
