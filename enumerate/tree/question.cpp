#include "enumerate/tree/question.hpp"

namespace destrier::enumerate::tree {

Question tours_question(Vertex vertex_count, std::vector<graph::Link> links, Wanted wanted) {
  using enum graph::StateModel::Pairings;
  using kernels::tree::Role;
  const bool counts = wanted == Wanted::count;
  return {vertex_count,
          std::move(links),
          {.states = {.pairings = counts ? all : representatives}, .counts = counts},
          [](Node /*leaf*/, const graph::Link& link, std::vector<kernels::tree::Choice>& choices) {
            choices.push_back({Role::end, Role::end, true});
            if (!link.is_required) choices.emplace_back();
          }};
}

}  // namespace destrier::enumerate::tree
