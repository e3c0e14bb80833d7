destrier_layer(kernels
  SOURCES induced_search.cpp instruction_set.cpp subproblem.cpp subproblem_table.cpp
          tour_counter.cpp tour_lister.cpp
  USES destrier_graph PkgConfig::XXHASH)
