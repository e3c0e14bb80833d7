destrier_layer(formats
  SOURCES dimacs.cpp edge_list.cpp graph6.cpp graph_format.cpp graph_reader.cpp graph_source.cpp
          json_results.cpp line_reader.cpp results.cpp text_layout.cpp text_results.cpp
  HIDES destrier_graph destrier_text fmt::fmt nlohmann_json::nlohmann_json)
