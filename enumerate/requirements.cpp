#include "enumerate/requirements.hpp"

#include <algorithm>

#include "destrier/error.hpp"

namespace destrier::enumerate {

void require_engine(const Options& options, std::string_view job,
                    std::initializer_list<Engine> able) {
  if (options.engine == Engine::automatic || std::ranges::count(able, options.engine) != 0) return;
  std::string names(name_of(Engine::automatic));
  for (const Engine engine : able) names.append(", ").append(name_of(engine));
  throw InputError("the " + std::string(name_of(options.engine)) + " engine cannot " +
                   std::string(job) + "; these can: " + names);
}

void require_counting_engine(const Options& options) {
  using enum Engine;
  require_engine(options, "count", {search, sweep, join, tree, dense, cuts});
}

void require_deciding_engine(const Options& options) {
  using enum Engine;
  require_engine(options, "decide",
                 {search, sweep, sat, rotations, harvest, refutation, construct, tree, cuts});
}

}  // namespace destrier::enumerate
