#include "kernels/instruction_set.hpp"

#include <cstdlib>
#include <string_view>

namespace destrier::kernels {

InstructionSet best_instruction_set() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): only changing the environment is unsafe.
  const char* const wanted = std::getenv("DESTRIER_KERNELS");
  if (wanted != nullptr && std::string_view(wanted) == "portable") return InstructionSet::portable;
#ifdef __x86_64__
  // clang cannot ask for lzcnt, but every processor with BMI2 has it.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    return InstructionSet::avx2;
  }
#endif
  return InstructionSet::portable;
}

}  // namespace destrier::kernels
