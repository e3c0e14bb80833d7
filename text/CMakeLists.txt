destrier_layer(text
  SOURCES unicode.cpp words.cpp
  HIDES fmt::fmt)
