// Results as JSON lines. Programs depend on every field here: add, but never rename or remove.

#include <nlohmann/json.hpp>

#include "formats/results.hpp"

namespace destrier::formats {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema_version = 1;

std::string dumped(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json labels(const Graph& graph, const std::vector<Vertex>& vertices) {
  Json list = Json::array();
  for (const Vertex v : vertices) list.push_back(graph.label(v));
  return list;
}

Json label_pairs(const Graph& graph, const std::vector<Edge>& pairs) {
  Json list = Json::array();
  for (const auto& [u, v] : pairs) list.push_back(labels(graph, {u, v}));
  return list;
}

const char* kind_of(StopReason reason) {
  switch (reason) {
    case StopReason::cancelled: return "interrupted";
    case StopReason::time_limit: return "time-limit";
    case StopReason::too_large: return "too-large";
    case StopReason::none: break;
  }
  return "none";
}

const char* kind_of(Obstacle::Kind kind) {
  switch (kind) {
    case Obstacle::Kind::too_few_vertices: return "too-few-vertices";
    case Obstacle::Kind::disconnected: return "disconnected";
    case Obstacle::Kind::low_degree: return "low-degree";
    case Obstacle::Kind::colour_imbalance: return "colour-imbalance";
    case Obstacle::Kind::not_bipartite: return "not-bipartite";
    case Obstacle::Kind::exhaustion: break;
  }
  return "exhaustion";
}

Json reason_of(const Graph& graph, const Obstacle& obstacle) {
  Json reason = {{"kind", kind_of(obstacle.kind)}};
  if (!obstacle.vertices.empty()) reason["vertices"] = labels(graph, obstacle.vertices);
  return reason;
}

Json heading(const char* command, const Question& question) {
  Json object = {{"schema", schema_version},
                 {"command", command},
                 {"graph", question.subject.source},
                 {"index", question.subject.index}};
  if (question.subject.line) object["line"] = *question.subject.line;
  return object;
}

Json graph_options(const Question& question) {
  Json options = Json::object();
  if (!question.removed.empty()) options["removed"] = question.removed;
  return options;
}

Json tour_options(const Question& question) {
  const Graph& graph = question.graph();
  const Problem& problem = question.problem;
  Json options = graph_options(question);
  options["open"] = problem.asks_for_paths();
  if (problem.from) options["from"] = graph.label(*problem.from);
  if (problem.to) options["to"] = graph.label(*problem.to);
  if (!problem.required.empty()) options["required_edges"] = label_pairs(graph, problem.required);
  if (!problem.forbidden.empty())
    options["forbidden_edges"] = label_pairs(graph, problem.forbidden);
  return options;
}

class JsonWriter final : public ResultWriter {
 public:
  explicit JsonWriter(std::ostream& output) : output_(output) {}

  void count(const Question& question, const CountResult& result) override {
    Json answer = Json::object();
    if (result.count) answer["count"] = result.count->get_str();
    write("count", question, tour_options(question), result, std::move(answer));
  }

  void pairs(const Question& question, const PairsResult& result, PairRows rows) override {
    const bool by_orbit = rows == PairRows::one_an_orbit;
    Json options = tour_options(question);
    options.update({{"open", true}, {"pairs", true}, {"orbits", by_orbit}});
    Json answer = Json::object();
    if (result.count) {
      answer["count"] = result.count->get_str();
      Json& table = answer["pairs"] = Json::array();
      for (const PairRow& row : pair_rows(result, rows)) {
        table.push_back({{"from", question.graph().label(row.pair->from)},
                         {"to", question.graph().label(row.pair->to)},
                         {"count", row.pair->count.get_str()}});
        if (by_orbit) table.back()["orbit_size"] = row.orbit_size;
      }
    }
    write("count", question, std::move(options), result, std::move(answer));
  }

  void tour(const Question& question, const TourResult& result) override {
    Json answer = Json::object();
    if (result.status == Status::done) answer["exists"] = result.tour.has_value();
    if (result.tour) answer["tour"] = labels(question.graph(), *result.tour);
    if (result.obstacle) answer["reason"] = reason_of(question.graph(), *result.obstacle);
    write("tour", question, tour_options(question), result, std::move(answer));
  }

  // Lists run to millions of lines, so each label is escaped once.
  std::function<void(const Tour&)> begin_list(const Question& question) override {
    std::string opening = dumped(heading("tour", question));
    opening.back() = ',';
    opening += R"("tour":[)";
    std::vector<std::string> items;
    for (Vertex v = 0; v < question.graph().vertex_count(); ++v) {
      items.push_back(dumped(question.graph().label(v)) + ',');
    }
    return [this, opening, items = std::move(items)](const Tour& tour) {
      std::string line = opening;
      for (const Vertex v : tour) line += items[v];
      line.back() = ']';
      output_ << line << "}\n";
    };
  }

  void end_list(const Question& question, const ListResult& result,
                std::optional<std::uint64_t> limit) override {
    Json options = tour_options(question);
    options["all"] = true;
    if (limit) options["limit"] = std::to_string(*limit);
    Json answer = {
        {result.status == Status::done ? "count" : "listed", std::to_string(result.visited)},
        {"complete", result.complete}};
    write("tour", question, std::move(options), result, std::move(answer));
  }

  void lace(const Question& question, const LaceResult& result, bool all_failures) override {
    const char* const property =
        result.property == Property::laceable ? "laceable" : "hamilton-connected";
    Json options = graph_options(question);
    options.update({{"property", property}, {"all_failures", all_failures}});
    Json answer = {{"property", property}};
    if (result.holds) {
      answer["holds"] = *result.holds;
      answer["failing_pairs"] = label_pairs(question.graph(), result.failing_pairs);
    }
    if (result.obstacle) answer["reason"] = reason_of(question.graph(), *result.obstacle);
    write("lace", question, std::move(options), result, std::move(answer));
  }

  void trivial(const Question& question, const TrivialResult& result) override {
    write("trivial", question, tour_options(question), result,
          {{"length", result.tour.size()},
           {"tour", labels(question.graph(), result.tour)},
           {"optimal", result.optimal},
           {"upper_bound", result.upper_bound}});
  }

  void description(const Question& question, const Description& description,
                   const std::optional<SymmetryResult>& symmetry) override {
    const Graph& graph = question.graph();
    Json answer = {{"vertices", graph.vertex_count()},     {"edges", graph.edge_count()},
                   {"min_degree", description.min_degree}, {"max_degree", description.max_degree},
                   {"components", description.components}, {"bipartite", description.bipartite}};
    if (description.colours) answer["colours"] = *description.colours;
    if (symmetry && symmetry->group_order) {
      answer["group_order"] = symmetry->group_order->get_str();
      Json& orbits = answer["orbits"] = Json::array();
      for (const auto& orbit : symmetry->orbits) orbits.push_back(labels(graph, orbit));
    }
    const Outcome inspected{.method = "inspection", .stats = {.threads = 1}};
    write("graph", question, graph_options(question), symmetry ? *symmetry : inspected,
          std::move(answer));
  }

 private:
  void write(const char* command, const Question& question, Json options, const Outcome& outcome,
             Json answer) {
    Json object = heading(command, question);
    object["problem"] = std::move(options);
    object["method"] = outcome.method;
    object["status"] = outcome.status == Status::done ? "done" : "stopped";
    if (outcome.status == Status::stopped) {
      object["reason"] = {{"kind", kind_of(outcome.stop_reason)}, {"message", outcome.message}};
    }
    for (const auto& field : answer.items()) object[field.key()] = std::move(field.value());
    Json& stats = object["stats"];
    stats = {{"seconds", outcome.stats.seconds}, {"threads", outcome.stats.threads}};
    for (const auto& [name, amount] : outcome.stats.work) stats[name] = amount;
    output_ << dumped(object) << '\n';
  }

  std::ostream& output_;
};

}  // namespace

std::unique_ptr<ResultWriter> json_writer(std::ostream& output) {
  return std::make_unique<JsonWriter>(output);
}

}  // namespace destrier::formats
