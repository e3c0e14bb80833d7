destrier_layer(solve
  SOURCES classes.cpp count.cpp describe.cpp engine_choice.cpp lace.cpp pair_classes.cpp pairs.cpp
          tour.cpp trivial.cpp
  HIDES destrier_text destrier_enumerate destrier_verify)
