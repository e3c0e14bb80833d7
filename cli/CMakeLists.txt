destrier_layer(cli
  SOURCES command_line.cpp count.cpp graph.cpp interrupts.cpp lace.cpp progress_bar.cpp session.cpp
          tour.cpp tour_flags.cpp trivial.cpp values.cpp
  USES destrier_formats Threads::Threads
  HIDES destrier destrier_text CLI11::CLI11 fmt::fmt)
target_compile_definitions(destrier_cli PRIVATE DESTRIER_VERSION="${PROJECT_VERSION}")

add_executable(destrier_program main.cpp)
target_link_libraries(destrier_program PRIVATE destrier_cli)
destrier_compile_options(destrier_program)
set_target_properties(destrier_program PROPERTIES
  OUTPUT_NAME destrier
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
