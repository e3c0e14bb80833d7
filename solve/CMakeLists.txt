destrier_layer(solve
  SOURCES count.cpp describe.cpp lace.cpp pair_classes.cpp tour.cpp trivial.cpp
  HIDES destrier_enumerate destrier_verify)
