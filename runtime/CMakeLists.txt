destrier_layer(runtime
  SOURCES machine.cpp pipeline.cpp run.cpp scheduler.cpp team.cpp
  HIDES TBB::tbb fmt::fmt)
