destrier_layer(text
  SOURCES words.cpp
  HIDES fmt::fmt)
