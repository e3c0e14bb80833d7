destrier_layer(enumerate
  SOURCES instance.cpp
          search/count.cpp search/cycle_model.cpp search/engine.cpp search/list.cpp
          search/symmetry_plan.cpp search/trivial.cpp
  USES destrier_graph destrier_runtime
  HIDES destrier_text destrier_kernels fmt::fmt)
