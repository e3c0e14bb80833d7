destrier_layer(verify
  SOURCES witness.cpp
  HIDES destrier_graph fmt::fmt)
