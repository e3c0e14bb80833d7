destrier_layer(enumerate
  SOURCES instance.cpp
          search/count.cpp search/cycle_model.cpp search/engine.cpp search/list.cpp
          search/symmetry_plan.cpp search/trivial.cpp
          sweep/cost.cpp sweep/count.cpp sweep/fixed_tours.cpp sweep/layout.cpp sweep/meeting.cpp
          sweep/model.cpp sweep/pairs.cpp sweep/plan.cpp sweep/program.cpp sweep/sample.cpp
          sweep/sifting.cpp sweep/sweeper.cpp
  USES destrier_graph destrier_runtime
  HIDES destrier_text destrier_kernels fmt::fmt)
