#include "enumerate/tree/workshop.hpp"

namespace destrier::enumerate::tree {

using kernels::tree::Table;

Workshop::Workshop(runtime::Run& run, std::size_t bytes, Threads threads)
    : budget_(bytes, threads == Threads::all ? run.threads() : 1) {
  if (threads == Threads::all && run.threads() > 1) team_.emplace(run);
  while (builders_.size() < this->threads()) builders_.emplace_back(budget_);
}

void Workshop::for_each(std::size_t count, const runtime::Team::Body& body) {
  if (team_) return team_->for_each(count, body);
  for (std::size_t item = 0; item < count; ++item) body(item, 0);
}

Table Workshop::make(kernels::tree::Join& join, unsigned member,
                     const kernels::tree::Spend& spend) {
  const auto make_parts = [&] {
    if (join.parts() == 1) return join.make_part(0, builders_[member], spend);
    std::vector<Table> parts(join.parts());
    for_each(parts.size(), [&](std::size_t part, unsigned own) {
      parts[part] = join.make_part(part, builders_[own], spend);
    });
    return Table(std::move(parts), budget_);
  };
  Table table = make_parts();
  if (!join.has_overlaps()) return table;
  join.begin_adding_up(table.blocks());
  return make_parts();
}

}  // namespace destrier::enumerate::tree
