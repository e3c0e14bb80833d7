destrier_layer(filter
  SOURCES batch_reader.cpp filter.cpp sieve.cpp
  HIDES destrier destrier_formats destrier_kernels destrier_runtime destrier_text fmt::fmt)
