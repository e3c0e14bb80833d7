#include "enumerate/count/sweep/counter.hpp"

#include "destrier/text.hpp"

namespace destrier::enumerate {

sweep::Kind kind_for(Engine wanted) {
  if (wanted == Engine::sweep) return sweep::Kind::plain;
  return wanted == Engine::join ? sweep::Kind::join : sweep::Kind::cheaper;
}

EngineChoice choice_from(runtime::Run& run, const sweep::Forecast& forecast) {
  const auto limit = static_cast<double>(run.memory_limit());
  EngineChoice choice{forecast.is_join ? Engine::join : Engine::sweep, forecast.seconds,
                      forecast.states, forecast.bytes, forecast.refusal};
  if (choice.refusal.empty() && !run.is_shared() && run.scratch().empty() &&
      forecast.least_bytes > memory_doubt * limit) {
    choice.refusal = "it needs about " + text::bytes_in_words(forecast.least_bytes) +
                     " of memory even in passes, and the limit is " + text::bytes_in_words(limit);
  }
  return choice;
}

}  // namespace destrier::enumerate
