#pragma once

// The options that count, or print, things up to symmetry.

#include "destrier/count.hpp"
#include "front/job.hpp"

namespace destrier::front {

inline constexpr const char* no_proof_of_classes = "no kind of proof covers a count of classes";

/// The options that count things up to symmetry.
class SymmetryFlags {
 public:
  void declare(Flags& flags, const std::string& help);
  void check() const;

  [[nodiscard]] bool is_set() const { return up_to_symmetry_; }
  [[nodiscard]] Group group() const { return group_.value_or(Group::automatic); }
  /// None unless it is set.
  [[nodiscard]] std::optional<Group> group_for(const Graph& graph) const;

 private:
  bool up_to_symmetry_ = false;
  std::optional<Group> group_;
};

/// Those, and the options that print each of some sets of vertices.
class ListingFlags : public SymmetryFlags {
 public:
  void declare(Flags& flags, const std::string& things);
  /// Also checks them.
  [[nodiscard]] Mode mode(const Output& output, Counted counted) const;

  bool all = false;
  std::optional<std::uint64_t> limit;
};

}  // namespace destrier::front
